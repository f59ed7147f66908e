// Stands in for @vue/compiler-ssr.
import type { RootNode } from '../compiler-dom/ast'
import { compileWith } from '../compiler-dom/compile'
import { native } from '../compiler-dom/native'
import type { CodegenResult, CompilerOptions } from '../compiler-dom/types'

/** Compiles a template, or its tree, to a render function for the server. */
export function compile(template: string | RootNode, options: CompilerOptions = {}): CodegenResult {
  return compileWith(native, template, options, { ssr: true })
}
