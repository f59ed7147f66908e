// compileToFunction, on the native addon and the project's own Vue. It loads on first use: `compileSfc` needs none of it.
import type { CompileToFunction } from './compile-to-function'

let loaded: CompileToFunction | undefined

function load(): CompileToFunction {
  const { createCompileToFunction }: typeof import('./compile-to-function') = require('./compile-to-function')
  const { native }: typeof import('./compiler-dom/native') = require('./compiler-dom/native')
  return createCompileToFunction(native, () => require('vue'))
}

/** Compiles a template to a render function, and keeps it. It suits Vue's `registerRuntimeCompiler`. */
export const compileToFunction: CompileToFunction = (template, options) => (loaded ??= load())(template, options)
