// What olivine/wasm offers on every platform, once `init` has resolved.
import {
  checkFile,
  type CompileSfcOptions,
  type CompileSfcResult,
  decodeResult,
  DEFAULT_FILENAME,
  encodeOptions,
} from '../compile-sfc'
import { createCompileToFunction } from '../compile-to-function'
import type { RootNode } from '../compiler-dom/ast'
import { compileWith } from '../compiler-dom/compile'
import { parseWith } from '../compiler-dom/parse'
import type { CodegenResult, CompilerOptions, ParserOptions } from '../compiler-dom/types'
import { compileVaporWith } from '../compiler-vapor/compile'
import { createCompiler } from '../vue2/compiler'
import { backend, compileComponent, current } from './backend'
import { getVue } from './init'

export type { CompileSfcOptions, CompileSfcResult } from '../compile-sfc'
export type { RenderFunction } from '../compile-to-function'
export type { CompilerError } from '../compiler-dom/errors'
export type { CodegenResult, CompilerOptions, ParserOptions } from '../compiler-dom/types'
export type { SfcDiagnostic } from '../diagnostic'
export type { FileSystem } from './files'
export type { InitOptions } from './init'

/** Compiles a Vue 3 template, or its tree, for the client or, with `ssr` or `vapor`, for the server or Vapor mode. */
export function compile(
  template: string | RootNode,
  options: CompilerOptions & { ssr?: boolean; vapor?: boolean } = {},
): CodegenResult {
  if (options.vapor && !options.ssr) return compileVaporWith(backend, template, options)
  return compileWith(backend, template, options, { ssr: options.ssr })
}

/** Parses a Vue 3 template into a tree of the official shape. */
export function parse(template: string, options: ParserOptions = {}): RootNode {
  return parseWith(backend, template, options)
}

/** Compiles a Vue 3 template to a render function, and keeps it. It suits Vue's `registerRuntimeCompiler`. */
export const compileToFunction = createCompileToFunction(backend, getVue)

/** Compiles a whole .vue file. Errors in it are returned in `errors`, and not thrown. */
export function compileSfc(source: string, options: CompileSfcOptions = {}): CompileSfcResult {
  const { filename = DEFAULT_FILENAME } = options
  checkFile(source, filename)
  const { flags, json } = encodeOptions(options, backend.vueVersion(options.vueVersion))
  return decodeResult(compileComponent(source, filename, flags, json), source, filename)
}

/** Forgets the types that were read from a file. Call it when the file is changed, added or removed. */
export function invalidateTypeCache(filename: string): void {
  if (typeof filename !== 'string') throw new TypeError('The name of a file must be a string.')
  current().invalidateTypeCache(filename)
}

/** The Vue 2 compiler, with the exports of `olivine/vue2`. */
export const vue2 = createCompiler(backend)
