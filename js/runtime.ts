// compileToFunction, on the native addon and the project's own Vue.
import { createCompileToFunction } from './compile-to-function'
import { native } from './compiler-dom/native'

/** Compiles a template to a render function, and keeps it. It suits Vue's `registerRuntimeCompiler`. */
export const compileToFunction = createCompileToFunction(native, () => require('vue'))
