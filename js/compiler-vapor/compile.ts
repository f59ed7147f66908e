import type { RootNode } from '../compiler-dom/ast'
import type { Backend } from '../compiler-dom/backend'
import { compileWith } from '../compiler-dom/compile'
import { refuse } from '../compiler-dom/options'
import type { CodegenResult, CompilerOptions } from '../compiler-dom/types'

export interface VaporCodegenResult extends CodegenResult {
  /** The names that the code imports from Vue. */
  readonly helpers: Set<string>
}

/** The first Vue with Vapor mode. */
const FIRST_VERSION = '3.6'

/** Whoever calls this wants Vapor's code, so an older Vue that happens to be installed does not count. */
export function compileVaporWith(
  backend: Backend,
  template: string | RootNode,
  options: CompilerOptions,
): VaporCodegenResult {
  if (options.mode === 'function') refuse("`mode: 'function'` in Vapor mode", 'Its code is always a module.')
  const vueVersion = options.vueVersion ?? (backend.hasVapor(undefined, options.filename) ? undefined : FIRST_VERSION)
  const result = compileWith(backend, template, { ...options, mode: 'module', vueVersion }, { vapor: true })
  const get = (): Set<string> => new Set(Array.from(result.ast.helpers, helper => helper.description!))
  return Object.defineProperty(result, 'helpers', { get, enumerable: true }) as VaporCodegenResult
}
