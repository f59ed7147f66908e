// The options and results of the official package.
import type { BugForBugOption } from '../bug-for-bug'
import type { RootNode, SourceLocation } from '../compiler-dom/ast'
import type { CompilerError, ReportedError } from '../compiler-dom/errors'
import type { AssetUrlOptions, BindingMetadata, CompilerOptions, ParserOptions } from '../compiler-dom/types'
import type { RawSourceMap } from './style/types'

export type { AssetUrlOptions as AssetURLOptions, BindingMetadata, CompilerError, CompilerOptions, RawSourceMap }

/** For each tag, the attributes that hold the URL of an asset. */
export type AssetURLTagConfig = Record<string, string[]>

/** A Babel plugin, by name or with its options. */
export type ParserPlugin = NonNullable<ParserOptions['expressionPlugins']>[number]

/** Only `olivine/compiler-dom` and `olivine/compiler-ssr` are accepted. */
export interface TemplateCompiler {
  compile: unknown
  parse?: unknown
}

export interface SFCParseOptions {
  filename?: string
  /** Give each block a map to the file. On by default. */
  sourceMap?: boolean
  sourceRoot?: string
  /** Start each block but the template with blank lines or spaces, so that it keeps its place in the file. */
  pad?: boolean | 'line' | 'space'
  /** Leave out blocks that have no content. On by default. */
  ignoreEmpty?: boolean
  compiler?: TemplateCompiler
  templateParseOptions?: ParserOptions
  /** The version of Vue to compile for, such as `3.5.13`. By default it is the project's. */
  vueVersion?: string
}

export interface SFCBlock {
  type: string
  content: string
  attrs: Record<string, string | true>
  loc: SourceLocation
  map?: RawSourceMap
  lang?: string
  src?: string
}

export interface SFCTemplateBlock extends SFCBlock {
  type: 'template'
  /** It is built when something looks into it. */
  ast?: RootNode
}

export interface ImportBinding {
  isType: boolean
  imported: string
  local: string
  source: string
  isFromSetup: boolean
  isUsedInTemplate: boolean
}

export interface SFCScriptBlock extends SFCBlock {
  type: 'script'
  setup?: string | boolean
  bindings?: BindingMetadata
  imports?: Record<string, ImportBinding>
  /** Babel's statements for `<script>`, parsed when they are read. */
  scriptAst?: import('@babel/types').Statement[]
  /** The same for `<script setup>`. */
  scriptSetupAst?: import('@babel/types').Statement[]
  /** The files that types were read from. */
  deps?: string[]
}

export interface SFCStyleBlock extends SFCBlock {
  type: 'style'
  scoped?: boolean
  module?: string | boolean
}

export interface SFCDescriptor {
  filename: string
  source: string
  template: SFCTemplateBlock | null
  script: SFCScriptBlock | null
  scriptSetup: SFCScriptBlock | null
  styles: SFCStyleBlock[]
  customBlocks: SFCBlock[]
  /** The expressions of `v-bind()` in the styles. */
  cssVars: string[]
  /** Whether a scoped style uses `:slotted`. */
  slotted: boolean
  /** From Vue 3.6 on: whether the template or a script has the attribute `vapor`. */
  vapor?: boolean
  /** Whether the template now uses an import that the previous script did not expose to it. */
  shouldForceReload: (previousImports: Record<string, ImportBinding>) => boolean
}

export interface SFCParseResult {
  descriptor: SFCDescriptor
  errors: CompilerError[]
}

export interface SFCTemplateCompileOptions extends BugForBugOption {
  source: string
  /** The descriptor's `template.ast`. It is compiled in place of `source`, and places are then in the file. */
  ast?: RootNode
  filename: string
  id: string
  scoped?: boolean
  slotted?: boolean
  isProd?: boolean
  ssr?: boolean
  /** Compile for Vapor mode, which needs Vue 3.6. */
  vapor?: boolean
  ssrCssVars?: string[]
  inMap?: RawSourceMap
  compiler?: TemplateCompiler
  compilerOptions?: CompilerOptions
  preprocessLang?: string
  preprocessOptions?: any
  /** Loads a preprocessor, which has the method `render(source, options, callback)`. */
  preprocessCustomRequire?: (id: string) => any
  transformAssetUrls?: AssetUrlOptions | AssetURLTagConfig | boolean
  /** The version of Vue to compile for, such as `3.5.13`. By default it is the project's. */
  vueVersion?: string
}

export interface SFCTemplateCompileResults {
  code: string
  ast?: RootNode
  preamble?: string
  /** In Vapor mode: whether the template has several roots. */
  multiRoot?: boolean
  source: string
  tips: string[]
  errors: (string | ReportedError)[]
  map?: RawSourceMap
}

export interface FileSystem {
  fileExists(file: string): boolean
  readFile(file: string): string | undefined
  realpath?(file: string): string
}

export interface SFCScriptCompileOptions extends BugForBugOption {
  id: string
  isProd?: boolean
  /** On by default. */
  sourceMap?: boolean
  babelParserPlugins?: ParserPlugin[]
  globalTypeFiles?: string[]
  /** Refuse the types that the official compiler refuses. */
  officialTypesOnly?: boolean
  inlineTemplate?: boolean
  /** Assign the component to a constant of this name, instead of exporting it. */
  genDefaultAs?: string
  templateOptions?: Partial<SFCTemplateCompileOptions>
  /** Move constants out of `setup()`. On by default. */
  hoistStatic?: boolean
  /** Make destructured props reactive. On by default since Vue 3.5. */
  propsDestructure?: boolean | 'error'
  /** Turn on `defineModel()` in Vue 3.3. Later releases always have it. */
  defineModel?: boolean
  /** It is an error before Vue 3.4, as Olivine lacks it. Later releases have dropped it. */
  reactivityTransform?: boolean
  /** Where imported types are read from, if not from the disk. */
  fs?: FileSystem
  /** Compile for Vapor mode, even without the attribute `vapor`. It needs Vue 3.6. */
  vapor?: boolean
  customElement?: boolean | ((filename: string) => boolean)
  /** The version of Vue to compile for, such as `3.5.13`. By default it is the project's. */
  vueVersion?: string
}
