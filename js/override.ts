// A package override can only put this package's main entry point in the place of @vue/compiler-sfc, so
// that has all of olivine/compiler-sfc too. It loads on first use: `compileSfc` needs none of it.
import type * as Sfc from './compiler-sfc'
import { lazily, standIn } from './lazy'

export type * from './compiler-sfc/types'
export type { SFCAsyncStyleCompileOptions, SFCStyleCompileOptions, SFCStyleCompileResults } from './compiler-sfc/style'
export { version } from './version'

const sfc = (): typeof Sfc => require('./compiler-sfc')
const later = <Name extends keyof typeof Sfc>(name: Name) => standIn<(typeof Sfc)[Name]>(() => sfc()[name])

export const MagicString: typeof Sfc.MagicString = later('MagicString')
export const babelParse: typeof Sfc.babelParse = later('babelParse')
export const compileScript: typeof Sfc.compileScript = later('compileScript')
export const compileStyle: typeof Sfc.compileStyle = later('compileStyle')
export const compileStyleAsync: typeof Sfc.compileStyleAsync = later('compileStyleAsync')
export const compileTemplate: typeof Sfc.compileTemplate = later('compileTemplate')
export const extractIdentifiers: typeof Sfc.extractIdentifiers = later('extractIdentifiers')
export const extractRuntimeEmits: typeof Sfc.extractRuntimeEmits = later('extractRuntimeEmits')
export const extractRuntimeProps: typeof Sfc.extractRuntimeProps = later('extractRuntimeProps')
export const generateCodeFrame: typeof Sfc.generateCodeFrame = later('generateCodeFrame')
export const inferRuntimeType: typeof Sfc.inferRuntimeType = later('inferRuntimeType')
export const isInDestructureAssignment: typeof Sfc.isInDestructureAssignment = later('isInDestructureAssignment')
export const isStaticProperty: typeof Sfc.isStaticProperty = later('isStaticProperty')
export const parse: typeof Sfc.parse = later('parse')
export const registerTS: typeof Sfc.registerTS = later('registerTS')
export const resolveTypeElements: typeof Sfc.resolveTypeElements = later('resolveTypeElements')
export const rewriteDefault: typeof Sfc.rewriteDefault = later('rewriteDefault')
export const rewriteDefaultAST: typeof Sfc.rewriteDefaultAST = later('rewriteDefaultAST')
export const shouldTransformRef: typeof Sfc.shouldTransformRef = later('shouldTransformRef')
export const walk: typeof Sfc.walk = later('walk')
export const walkIdentifiers: typeof Sfc.walkIdentifiers = later('walkIdentifiers')

export const errorMessages: typeof Sfc.errorMessages = lazily({}, () => sfc().errorMessages)
export { parseCache } from './compiler-sfc/parse-cache'
export declare const ScriptCompileContext: typeof Sfc.ScriptCompileContext
