// olivine/vue2: stands in for vue-template-compiler.
import { addon } from '../addon'
import { findTarget } from '../vue-version'
import { createCompiler } from './compiler'
import type { NativeFunctions } from './native'

export type * from './types'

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
