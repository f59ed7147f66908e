import type { Callbacks } from './callbacks'
import { type Details, type Native, toMessage } from './native'
import { Flag, toNativeOptions } from './options'
import { lazyRoot } from './tree'
import type { CompiledResult, CompilerOptions, ErrorWithRange } from './types'

export type Result = CompiledResult<string | ErrorWithRange>

export function compile(native: Native, template: string, options: CompilerOptions, ssr: boolean): Result {
  if (typeof template !== 'string') throw new TypeError(`A template must be a string, not ${typeof template}.`)
  const { flags, rare, hasCallbacks } = toNativeOptions(native, options, ssr)
  const callbacks: Callbacks | undefined = hasCallbacks ? new (require('./callbacks').Callbacks)(options) : undefined
  const parts = native.vue2Compile(template, flags, rare, callbacks?.host)
  callbacks?.rethrow()

  const details: Details | undefined = parts[0] ? JSON.parse(parts[0]) : undefined
  // Compiling again for the few callers that look costs less than sending every tree to JavaScript.
  const loadTree = () => {
    const [json] = native.vue2Compile(template, flags | Flag.Ast, rare, callbacks?.replay())
    return { ...JSON.parse(json), edited: callbacks?.mirror.elements }
  }
  const ast = details?.root === null ? undefined : lazyRoot(loadTree)
  const result: Result = { ast, render: parts[1], staticRenderFns: parts.slice(2), errors: [], tips: [] }
  for (const message of details?.messages ?? []) {
    result[message.isTip ? 'tips' : 'errors'].push(toMessage(message, (flags & Flag.Ranges) !== 0))
  }
  return result
}
