import { type Fault, toPosition } from '../diagnostic'
import { isLeftOut } from '../optimize'
import type { SourceLocation } from './ast'

export type { Fault }

/** A fault in a template. */
export interface CompilerError extends SyntaxError {
  /** The official compiler's number for the fault, if it has one. */
  code?: any
  loc?: SourceLocation
}

/** One that the compiler has made. The official type requires `code`, which is `undefined` if there is none. */
export interface ReportedError extends CompilerError {
  code: any
}

export function toCompilerError([message, code, start, end]: Fault, source: string): ReportedError {
  const loc =
    start && end
      ? { start: toPosition(start), end: toPosition(end), source: source.slice(start[0], end[0]) }
      : undefined
  return Object.assign(new SyntaxError(message), { code: code ?? undefined, loc })
}

/** Makes an error for `context.onError`. Olivine's own messages are native, so `messages` should name the code. */
export function createCompilerError(
  code: number,
  loc?: SourceLocation,
  messages?: Record<number, string>,
  detail = '',
): ReportedError {
  return Object.assign(new SyntaxError((messages?.[code] ?? `Template error ${code}. `) + detail), { code, loc })
}

export interface ErrorHandlingOptions {
  /** Gets each error. By default, the first one is thrown. */
  onError?(error: CompilerError): void
  /** Gets each warning. By default, they are printed except in production. */
  onWarn?(warning: CompilerError): void
}

export function throwError(error: CompilerError): never {
  throw error
}

export function printWarning(warning: CompilerError): void {
  console.warn(`[olivine] ${warning.message}`)
}

/** Hands faults, each with whether it is an error, to their handlers. */
export function report(faults: [boolean, Fault][], source: string, handlers: ErrorHandlingOptions): void {
  for (const [isError, fault] of faults) {
    if (isLeftOut(fault[1], fault[0])) continue
    const handle = isError ? (handlers.onError ?? throwError) : (handlers.onWarn ?? printWarning)
    handle(toCompilerError(fault, source))
  }
}
