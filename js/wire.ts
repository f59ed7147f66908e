// Written by `npm run build:dev` from the `options!` tables of crates/olivine_bridge. Edit those, and not this file.

/** The options of a call that are not flags. */
export type Values = Record<string, unknown>

export const enum TemplateFlag {
  Production = 1 << 0,
  PreserveWhitespace = 1 << 1,
  KeepComments = 1 << 2,
  DropComments = 1 << 3,
  Jsx = 1 << 4,
  BaseMode = 1 << 5,
  SfcMode = 1 << 6,
  TagQuestions = 31 << 7,
  CustomElementsAfterParsing = 1 << 12,
  PrefixIdentifiers = 1 << 13,
  HoistStatic = 1 << 14,
  CacheHandlers = 1 << 15,
  Module = 1 << 16,
  Inline = 1 << 17,
  Typescript = 1 << 18,
  Ssr = 1 << 19,
  SourceMap = 1 << 20,
  NotSlotted = 1 << 21,
  OptimizeImports = 1 << 22,
  AssetUrls = 1 << 23,
  IncludeAbsolute = 1 << 24,
  TemplateOfFile = 1 << 25,
  NodeTransforms = 1 << 26,
  Summary = 1 << 27,
  Vapor = 1 << 28,
  Optimize = 1 << 29,
  AssumesBindings = 1 << 30,
}

export function templateFlags(options: {
  isCustomElement?: unknown
  prefixIdentifiers?: unknown
  hoistStatic?: unknown
  cacheHandlers?: unknown
  inline?: unknown
  isTS?: unknown
  sourceMap?: unknown
  optimizeImports?: unknown
}): number {
  let flags = 0
  if (options.isCustomElement) flags |= TemplateFlag.CustomElementsAfterParsing
  if (options.prefixIdentifiers) flags |= TemplateFlag.PrefixIdentifiers
  if (options.hoistStatic) flags |= TemplateFlag.HoistStatic
  if (options.cacheHandlers) flags |= TemplateFlag.CacheHandlers
  if (options.inline) flags |= TemplateFlag.Inline
  if (options.isTS) flags |= TemplateFlag.Typescript
  if (options.sourceMap) flags |= TemplateFlag.SourceMap
  if (options.optimizeImports) flags |= TemplateFlag.OptimizeImports
  return flags
}

export function templateValues(options: {
  runtimeGlobalName?: unknown
  runtimeModuleName?: unknown
  ssrRuntimeModuleName?: unknown
}, values?: Values): Values | undefined {
  if (options.runtimeGlobalName != null) (values ??= {}).runtimeGlobalName = options.runtimeGlobalName
  if (options.runtimeModuleName != null) (values ??= {}).runtimeModuleName = options.runtimeModuleName
  if (options.ssrRuntimeModuleName != null) (values ??= {}).ssrRuntimeModuleName = options.ssrRuntimeModuleName
  return values
}

export const enum ScriptFlag {
  IsProd = 1 << 0,
  Ssr = 1 << 1,
  InlineTemplate = 1 << 2,
  KeepConstants = 1 << 3,
  CustomElement = 1 << 4,
  SourceMap = 1 << 5,
  DefineModel = 1 << 6,
  ReactivityTransform = 1 << 7,
  ReactiveDestructure = 1 << 8,
  PlainDestructure = 1 << 9,
  NoDestructure = 1 << 10,
  Typescript = 1 << 11,
  Jsx = 1 << 12,
  WrittenTemplate = 1 << 13,
  ExternalTemplate = 1 << 14,
  ReadableTemplate = 1 << 15,
  MixedLanguages = 1 << 16,
  ImportAssertions = 1 << 17,
  Vapor = 1 << 18,
  DropsComments = 1 << 19,
  OfficialTypesOnly = 1 << 20,
}

export function scriptFlags(options: {
  isProd?: unknown
  inlineTemplate?: unknown
  defineModel?: unknown
  reactivityTransform?: unknown
  officialTypesOnly?: unknown
}): number {
  let flags = 0
  if (options.isProd) flags |= ScriptFlag.IsProd
  if (options.inlineTemplate) flags |= ScriptFlag.InlineTemplate
  if (options.defineModel) flags |= ScriptFlag.DefineModel
  if (options.reactivityTransform) flags |= ScriptFlag.ReactivityTransform
  if (options.officialTypesOnly) flags |= ScriptFlag.OfficialTypesOnly
  return flags
}

export function scriptValues(options: {
  globalTypeFiles?: unknown
}, values?: Values): Values | undefined {
  if (options.globalTypeFiles != null) (values ??= {}).globalTypeFiles = options.globalTypeFiles
  return values
}

export const enum ComponentFlag {
  IsProd = 1 << 0,
  Ssr = 1 << 1,
  SourceMap = 1 << 2,
  StripTypes = 1 << 3,
  CustomElement = 1 << 4,
  Vapor = 1 << 5,
  Optimize = 1 << 6,
  Explain = 1 << 7,
  OfficialTypesOnly = 1 << 8,
}

export function componentFlags(options: {
  isProd?: unknown
  ssr?: unknown
  sourceMap?: unknown
  stripTypes?: unknown
  customElement?: unknown
  vapor?: unknown
  optimize?: unknown
  officialTypesOnly?: unknown
}): number {
  let flags = 0
  if (options.isProd) flags |= ComponentFlag.IsProd
  if (options.ssr) flags |= ComponentFlag.Ssr
  if (options.sourceMap) flags |= ComponentFlag.SourceMap
  if (options.stripTypes) flags |= ComponentFlag.StripTypes
  if (options.customElement) flags |= ComponentFlag.CustomElement
  if (options.vapor) flags |= ComponentFlag.Vapor
  if (options.optimize) flags |= ComponentFlag.Optimize
  if (options.officialTypesOnly) flags |= ComponentFlag.OfficialTypesOnly
  return flags
}

export function componentValues(options: {
  root?: unknown
  id?: unknown
  globalTypeFiles?: unknown
}, values?: Values): Values | undefined {
  if (options.root != null) (values ??= {}).root = options.root
  if (options.id != null) (values ??= {}).id = options.id
  if (options.globalTypeFiles != null) (values ??= {}).globalTypeFiles = options.globalTypeFiles
  return values
}

export const enum StyleFlag {
  Scoped = 1 << 0,
  Trim = 1 << 1,
  IsProd = 1 << 2,
  SourceMap = 1 << 3,
  IsModule = 1 << 4,
  FindsTraps = 1 << 5,
}

export function styleFlags(options: {
  scoped?: unknown
  isProd?: unknown
}): number {
  let flags = 0
  if (options.scoped) flags |= StyleFlag.Scoped
  if (options.isProd) flags |= StyleFlag.IsProd
  return flags
}

export const enum Vue2Flag {
  Ssr = 1 << 0,
  Checks = 1 << 1,
  Ranges = 1 << 2,
  Comments = 1 << 3,
  Condense = 1 << 4,
  Strip = 1 << 5,
  NoOptimize = 1 << 6,
  NoImpliedEndTags = 1 << 7,
  DecodeNewlines = 1 << 8,
  DecodeNewlinesInHref = 1 << 9,
  SideEffectTags = 1 << 10,
  Ast = 1 << 11,
  Regions = 1 << 12,
}

export function vue2Flags(options: {
  comments?: unknown
  shouldDecodeNewlines?: unknown
  shouldDecodeNewlinesForHref?: unknown
}): number {
  let flags = 0
  if (options.comments) flags |= Vue2Flag.Comments
  if (options.shouldDecodeNewlines) flags |= Vue2Flag.DecodeNewlines
  if (options.shouldDecodeNewlinesForHref) flags |= Vue2Flag.DecodeNewlinesInHref
  return flags
}

export const COMPONENT_OPTIONS = new Set([
  'isProd',
  'ssr',
  'sourceMap',
  'stripTypes',
  'customElement',
  'vapor',
  'optimize',
  'officialTypesOnly',
  'root',
  'id',
  'globalTypeFiles',
])
