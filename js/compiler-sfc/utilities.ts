// What the official package passes on from other packages. None of it is used to compile.
//
// Importing a CommonJS module from an ES module reads every export, so each of these is a stand-in that
// loads its package when it is first used.
import path from 'node:path'
import type { Node, ObjectProperty } from '@babel/types'
import type MagicStringClass from 'magic-string' with { 'resolution-mode': 'import' }
import { refuse } from '../compiler-dom/options'
import { type AnyFunction, lazily, standIn } from '../lazy'
import { requireFromProject } from './style/packages'

/** The template package that the project's Vue depends on. It is not always hoisted. */
function vuePackage(): any {
  let beside = path.resolve('package.json')
  try {
    beside = require.resolve('vue/package.json', { paths: [process.cwd(), __dirname] })
  } catch {
    // Then the package itself may be installed.
  }
  return requireFromProject('@vue/compiler-dom', beside, 'A utility that olivine/compiler-sfc passes on')
}

export const MagicString = standIn<typeof MagicStringClass>(() => require('magic-string'))
export const babelParse = standIn<typeof import('@babel/parser').parse>(() => require('@babel/parser').parse)
export const walk = standIn(() => require('estree-walker').walk)

export const walkIdentifiers = standIn(() => vuePackage().walkIdentifiers)
export const extractIdentifiers = standIn(() => vuePackage().extractIdentifiers)
export const isInDestructureAssignment = standIn(() => vuePackage().isInDestructureAssignment)
export const isStaticProperty = standIn<(node?: Node) => node is ObjectProperty>(() => vuePackage().isStaticProperty)
export const errorMessages = lazily<Record<number, string>>({}, () => ({
  ...vuePackage().errorMessages,
  ...vuePackage().DOMErrorMessages,
}))

const onBabelTrees =
  (name: string): AnyFunction =>
  () =>
    refuse(`\`${name}\``, "It resolves types natively, and not on Babel's trees.")

export const resolveTypeElements = onBabelTrees('resolveTypeElements')
export const inferRuntimeType = onBabelTrees('inferRuntimeType')
