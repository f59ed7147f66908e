// Stands in for @vue/compiler-vapor.
import type { RootNode } from '../compiler-dom/ast'
import { native } from '../compiler-dom/native'
import type { CompilerOptions } from '../compiler-dom/types'
import { compileVaporWith, type VaporCodegenResult } from './compile'

export { parse } from '../compiler-dom'
export type { CompilerOptions, VaporCodegenResult }

/** Compiles a template, or its tree, to a render function for Vapor mode. */
export function compile(template: string | RootNode, options: CompilerOptions = {}): VaporCodegenResult {
  return compileVaporWith(native, template, options)
}
