import { targetName } from '../bug-for-bug'
import { Vue2Flag as Flag, vue2Flags } from '../wire'
import type { Native } from './native'
import type { CompilerOptions } from './types'

export { Flag }

export const TAG_PREDICATES = [
  'isReservedTag',
  'isUnaryTag',
  'isPreTag',
  'canBeLeftOpenTag',
  'getTagNamespace',
] as const
const MODULE_CALLBACKS = ['preTransformNode', 'transformNode', 'postTransformNode', 'genData', 'transformCode'] as const

/** Options in the form that the native compiler takes. */
export interface NativeOptions {
  flags: number
  rare?: string
  hasCallbacks: boolean
}

/** A browser has no environment, and gets the development checks. */
const environment = (): Record<string, string | undefined> => globalThis.process?.env ?? {}

export const isProduction = (native: Native): boolean => native.isProduction ?? environment().NODE_ENV === 'production'

function flagsOf(native: Native, options: CompilerOptions): number {
  let flags = vue2Flags(options)
  if (!isProduction(native)) flags |= options.outputSourceRange ? Flag.Checks | Flag.Ranges : Flag.Checks
  // vue-server-renderer sets this when it loads.
  if (environment().VUE_ENV === 'server') flags |= Flag.SideEffectTags
  if (options.whitespace === 'condense') flags |= Flag.Condense
  if (!options.whitespace && options.preserveWhitespace === false) flags |= Flag.Strip
  if (options.optimize === false) flags |= Flag.NoOptimize
  if ('expectHTML' in options && !options.expectHTML) flags |= Flag.NoImpliedEndTags
  return flags
}

export function toNativeOptions(native: Native, options: CompilerOptions, ssr: boolean): NativeOptions {
  if ((options as { staticKeys?: unknown }).staticKeys !== undefined) {
    throw new Error('olivine does not support the `staticKeys` option of the Vue 2 compiler.')
  }
  const { modules, delimiters, scopeId } = options
  const hooks: string[] = modules ? MODULE_CALLBACKS.filter(kind => modules.some(module => module[kind])) : []
  if (TAG_PREDICATES.some(name => options[name])) hooks.push('tagFacts')
  if (options.mustUseProp) hooks.push('mustUseProp')
  const directives: string[] = []
  for (const name in options.directives) directives.push(name)
  const bindings = options.bindings?.__isScriptSetup === false ? undefined : options.bindings

  const flags = flagsOf(native, options) | (ssr ? Flag.Ssr : 0)
  const hasCallbacks = hooks.length + directives.length > 0
  const target = native.vue2Target(options.vueVersion, options.filename ?? undefined)
  // The one release of Vue 2 that is matched exactly is the default.
  const vueVersion =
    targetName(!target || target.isMatchedExactly ? '' : target.matched, options.bugForBug) || undefined
  if (!(hasCallbacks || delimiters || scopeId || bindings || vueVersion)) return { flags, hasCallbacks }
  const rare = {
    hooks,
    directives,
    delimiters: delimiters || null,
    scopeId: scopeId || null,
    bindings: bindings || {},
    vueVersion,
  }
  return { flags, rare: JSON.stringify(rare), hasCallbacks }
}
