// Stands in for @vue/compiler-sfc.
import type { LikeOfficial } from '../official-signature'
import * as defaultExport from './default-export'
import * as descriptor from './parse'
import * as script from './script'
import * as style from './style'
import * as template from './template'

export { generateCodeFrame } from '../compiler-dom/code-frame'
export { invalidateTypeCache } from '../sfc'
export { version } from '../version'
export { parseCache } from './parse-cache'
export { extractRuntimeEmits, extractRuntimeProps, type SimpleTypeResolveContext } from './resolve-type'
export type * from './style'
export type * from './types'
export * from './utilities'

// A host's option has the type of the project's own compiler, whose trees are those of any Vue and any Babel.
export const parse: LikeOfficial<typeof descriptor.parse> = descriptor.parse
export const compileScript: LikeOfficial<typeof script.compileScript> = script.compileScript
export const compileTemplate: LikeOfficial<typeof template.compileTemplate> = template.compileTemplate
export const compileStyle: LikeOfficial<typeof style.compileStyle> = style.compileStyle
export const compileStyleAsync: LikeOfficial<typeof style.compileStyleAsync> = style.compileStyleAsync
export const rewriteDefault: LikeOfficial<typeof defaultExport.rewriteDefault> = defaultExport.rewriteDefault
export const rewriteDefaultAST: LikeOfficial<typeof defaultExport.rewriteDefaultAST> = defaultExport.rewriteDefaultAST

/** `vue/compiler-sfc` calls this when it loads. Types are resolved natively, so TypeScript is never asked for. */
export function registerTS(_load: () => unknown): void {}

/** Old versions of Vite's plugin ask this. Olivine has no reactivity transform, which Vue 3.4 dropped. */
export const shouldTransformRef = (): boolean => false
/** So these are never called. Only the type of those plugins' option asks for them. */
export declare const transformRef: any, transformRefAST: any

/** The official types declare this class, and plugin-vue's option asks for it. Neither package has it at run time. */
export declare const ScriptCompileContext: any
