// olivine/vue2: stands in for vue-template-compiler.
import { addon } from '../addon'
import { findTarget } from '../vue-version'
import { createCompiler } from './compiler'
import type { NativeFunctions } from './native'

export type * from './types'
/** @vitejs/plugin-vue2 calls this first if it is given this module as its `compiler`. */
export { refuseVue2Sfc as parse } from '../vue2-api'

const { vue2Compile, vue2SplitBlocks } = addon as NativeFunctions

export const {
  compile,
  compileToFunctions,
  ssrCompile,
  ssrCompileToFunctions,
  parseComponent,
  generateCodeFrame,
  install,
} = createCompiler({
  vue2Compile,
  vue2SplitBlocks,
  vue2Target: (version, filename) => findTarget(2, version, filename),
})
