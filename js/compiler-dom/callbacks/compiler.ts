import type { Backend } from '../backend'
import type { NodeReply, Part } from './node-reply'

/** The native compiler, while it waits for a callback. */
export interface WaitingCompiler {
  readonly backend: Backend
  read(part: Part, handle?: number): NodeReply
  request(request: unknown): string
}
