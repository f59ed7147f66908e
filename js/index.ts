export type { CompileSfcOptions, CompileSfcResult, SfcCustomBlock, SfcFile, SfcSourceMap, SfcStyle } from './compile-sfc'
export type { SfcDiagnostic, SfcPosition } from './diagnostic'
export { compileSfc, compileSfcBatch, invalidateTypeCache } from './sfc'
