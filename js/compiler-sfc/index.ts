// Stands in for @vue/compiler-sfc.
export { generateCodeFrame } from '../compiler-dom/code-frame'
export { invalidateTypeCache } from '../sfc'
export { version } from '../version'
export { rewriteDefault, rewriteDefaultAST } from './default-export'
export { parse } from './parse'
export { parseCache } from './parse-cache'
export { extractRuntimeEmits, extractRuntimeProps, type SimpleTypeResolveContext } from './resolve-type'
export { compileScript } from './script'
export * from './style'
export { compileTemplate } from './template'
export type * from './types'
export * from './utilities'

/** `vue/compiler-sfc` calls this when it loads. Types are resolved natively, so TypeScript is never asked for. */
export function registerTS(_load: () => unknown): void {}

/** Old versions of Vite's plugin ask this. Vue no longer has the reactivity transform. */
export const shouldTransformRef = (): boolean => false

/** The official types declare this class, and plugin-vue's option asks for it. Neither package has it at run time. */
export declare const ScriptCompileContext: any
