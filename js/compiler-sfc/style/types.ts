import type { BugForBugOption } from '../../bug-for-bug'

export interface RawSourceMap {
  /** It is the number 3, which the official type calls a string. */
  version: any
  file?: string
  sourceRoot?: string
  sources: string[]
  sourcesContent?: string[]
  names: string[]
  mappings: string
}

export type PreprocessLang = 'less' | 'sass' | 'scss' | 'styl' | 'stylus'

export interface SFCStyleCompileOptions extends BugForBugOption {
  source: string
  filename: string
  /** The component's scope id, with or without `data-v-`. */
  id: string
  scoped?: boolean
  /** Reduce the white space around rules to one line break. On by default. */
  trim?: boolean
  isProd?: boolean
  /** The map of `source`. The result has a map when this is given. */
  inMap?: RawSourceMap
  /** @deprecated Use `inMap`. */
  map?: RawSourceMap
  preprocessLang?: PreprocessLang
  preprocessOptions?: any
  /** Loads the preprocessor's package, in place of `require`. */
  preprocessCustomRequire?: (id: string) => any
  postcssOptions?: any
  postcssPlugins?: any[]
  /** The version of Vue to compile for, such as `3.5.13`. By default it is the project's. */
  vueVersion?: string
}

export interface SFCAsyncStyleCompileOptions extends SFCStyleCompileOptions {
  isAsync?: boolean
  modules?: boolean
  /** The options of `postcss-modules`. */
  modulesOptions?: Record<string, any>
}

export interface SFCStyleCompileResults {
  code: string
  map: RawSourceMap | undefined
  /** PostCSS's view of the result. Reading it loads `postcss`. */
  readonly rawResult: any
  errors: Error[]
  modules?: Record<string, string>
  dependencies: Set<string>
}

/** CSS on its way through the stages, with its map back to the author's file if one is wanted. */
export interface Sheet {
  code: string
  map: RawSourceMap | undefined
}
