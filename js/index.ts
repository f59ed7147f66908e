export type { CompileToFunction, RenderFunction } from './compile-to-function'
export type {
  CompileSfcOptions,
  CompileSfcResult,
  SfcCustomBlock,
  SfcFile,
  SfcSourceMap,
  SfcStyle,
} from './compile-sfc'
export type { SfcDiagnostic, SfcPosition } from './diagnostic'
export { compileSfc, compileSfcBatch, invalidateTypeCache } from './sfc'
export { compileToFunction } from './runtime'
export * from './override'
