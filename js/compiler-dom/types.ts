// The options and results of the official compiler.
import type { BugForBugOption } from '../bug-for-bug'
import type { OptimizeOption } from '../optimize'
import type {
  DirectiveNode,
  ElementNode,
  ImportItem,
  JSChildNode,
  ParentNode,
  Property,
  RootNode,
  SimpleExpressionNode,
  TemplateChildNode,
} from './ast'
import type { CompilerError, ErrorHandlingOptions } from './errors'

export enum BindingTypes {
  DATA = 'data',
  PROPS = 'props',
  PROPS_ALIASED = 'props-aliased',
  SETUP_LET = 'setup-let',
  SETUP_CONST = 'setup-const',
  SETUP_REACTIVE_CONST = 'setup-reactive-const',
  SETUP_MAYBE_REF = 'setup-maybe-ref',
  SETUP_REF = 'setup-ref',
  OPTIONS = 'options',
  LITERAL_CONST = 'literal-const',
}

/** Each value is one of `BindingTypes`, as that enum, as the official one or as a string. */
export type BindingMetadata = { [name: string]: any } & {
  __isScriptSetup?: boolean
  __propsAliases?: Record<string, string>
}

type TagPredicate = (tag: string) => boolean | void

/** Which features of Vue 2 to keep, for `@vue/compat`. */
export type CompatConfig = { MODE?: 2 | 3 } & {
  [feature: `COMPILER_${string}`]: boolean | 'suppress-warning' | undefined
}

export interface ParserOptions extends ErrorHandlingOptions, BugForBugOption {
  /** The version of Vue to compile for, such as `3.5.13`. By default it is the project's. */
  vueVersion?: string
  compatConfig?: CompatConfig
  parseMode?: 'base' | 'html' | 'sfc'
  ns?: number
  delimiters?: [string, string]
  whitespace?: 'preserve' | 'condense'
  comments?: boolean
  prefixIdentifiers?: boolean
  /** Babel's plugins. `jsx`, `typescript` and those for standard syntax are accepted. */
  expressionPlugins?: readonly (string | readonly [string, ...unknown[]])[]
  isCustomElement?: TagPredicate
  isNativeTag?: TagPredicate
  isVoidTag?: TagPredicate
  isPreTag?: TagPredicate
  isIgnoreNewlineTag?: TagPredicate
}

export interface CompilerOptions extends ParserOptions, OptimizeOption {
  mode?: 'function' | 'module'
  hoistStatic?: boolean
  cacheHandlers?: boolean
  scopeId?: string | null
  slotted?: boolean
  bindingMetadata?: BindingMetadata
  inline?: boolean
  isTS?: boolean
  filename?: string
  /** Only transforms read it: the output is the same either way, as upstream. */
  hmr?: boolean
  ssrCssVars?: string
  sourceMap?: boolean
  optimizeImports?: boolean
  runtimeGlobalName?: string
  runtimeModuleName?: string
  ssrRuntimeModuleName?: string
  nodeTransforms?: NodeTransform[]
  directiveTransforms?: Record<string, DirectiveTransform | undefined>
}

export interface AssetUrlOptions {
  base?: string | null
  includeAbsolute?: boolean
  tags?: Record<string, string | string[]>
}

export interface RawSourceMap {
  /** It is the number 3, which the official type calls a string. */
  version: any
  sources: string[]
  names: string[]
  mappings: string
  sourcesContent?: string[]
}

export interface CodegenResult {
  code: string
  preamble: string
  /** In Vapor mode: whether the template has several roots. */
  multiRoot?: boolean
  /** The parsed tree, with the helpers and assets that the code uses. It is built when it is read. */
  ast: RootNode
  map?: RawSourceMap
}

export interface TransformContext extends Readonly<Omit<CompilerOptions, keyof ErrorHandlingOptions>> {
  readonly ssr: boolean
  readonly inSSR: boolean
  readonly root: RootNode
  readonly parent: ParentNode | null
  readonly grandParent: ParentNode | null
  readonly childIndex: number
  readonly currentNode: RootNode | TemplateChildNode | null
  readonly identifiers: Readonly<Record<string, number | undefined>>
  /** The component's own name, from its file's. */
  readonly selfName: string | null
  /** The helpers in use, in the order of their imports, each with its count. */
  readonly helpers: Map<symbol, number>
  components: Set<string>
  directives: Set<string>
  imports: ImportItem[]
  onError(error: CompilerError): void
  onWarn(warning: CompilerError): void
  isBuiltInComponent(tag: string): symbol | void
  helper<T extends symbol>(name: T): T
  removeHelper(name: symbol): void
  helperString(name: symbol): string
  replaceNode(node: TemplateChildNode): void
  removeNode(node?: TemplateChildNode): void
  hoist(value: string | JSChildNode): SimpleExpressionNode
}

/** As methods, these also take a function whose parameters have the official types, which promise more. */
interface Transforms {
  node(node: RootNode | TemplateChildNode, context: TransformContext): void | (() => void) | (() => void)[]
  directive(directive: DirectiveNode, node: ElementNode, context: TransformContext): DirectiveTransformResult
}

export type NodeTransform = Transforms['node']

export interface DirectiveTransformResult {
  props: (Omit<Property, 'value'> & { value: any })[]
  needRuntime?: boolean | symbol
  /** Fixed strings and expressions. */
  ssrTagParts?: any[]
}

export type DirectiveTransform = Transforms['directive']
