// olivine/vue2: stands in for vue-template-compiler.
import { addon } from '../addon'
import { createCompiler } from './compiler'
import type { Native } from './native'

export type * from './types'

export const {
  compile,
  compileToFunctions,
  ssrCompile,
  ssrCompileToFunctions,
  parseComponent,
  generateCodeFrame,
  install,
} = createCompiler(addon as Native)
