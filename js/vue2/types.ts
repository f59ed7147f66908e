// The public types. They are those of vue-template-compiler, with the options that it leaves undeclared.
import type { BugForBugOption } from '../bug-for-bug'

export interface CompilerOptions extends BugForBugOption {
  /** The release of Vue 2 that the code will run on, in place of the one that is installed. */
  vueVersion?: string
  /** The template's file, from which the installed Vue is looked for. vue-loader passes it. */
  filename?: string
  modules?: ModuleOptions[]
  directives?: Record<string, DirectiveFunction>
  whitespace?: 'preserve' | 'condense'
  /** With `false` and no `whitespace`, white space between tags is dropped. */
  preserveWhitespace?: boolean
  /** Gives errors, tips and nodes a `start` and an `end`, outside production. */
  outputSourceRange?: boolean
  delimiters?: [string, string]
  comments?: boolean
  /** The attribute that scoped CSS selects, which the server variant writes into its strings. */
  scopeId?: string | null
  /** The bindings of `<script setup>`, for tags that refer to them. */
  bindings?: Record<string, string | boolean | undefined>
  optimize?: boolean
  expectHTML?: boolean
  shouldDecodeNewlines?: boolean
  shouldDecodeNewlinesForHref?: boolean
  isReservedTag?: (tag: string) => boolean | undefined
  isUnaryTag?: (tag: string) => boolean | undefined
  isPreTag?: (tag: string) => boolean | undefined
  canBeLeftOpenTag?: (tag: string) => boolean | undefined
  getTagNamespace?: (tag: string) => string | undefined
  mustUseProp?: (tag: string, type: string | undefined, attribute: string) => boolean
}

export interface Range {
  start?: number
  end?: number
}

export interface ErrorWithRange extends Range {
  msg: string
}

export type Warn = (message: string, range?: Range, isTip?: boolean) => void

/** What a module's callbacks receive: the caller's options, and a way to report. */
export type ModuleContext = CompilerOptions & { warn: Warn }

export interface ModuleOptions {
  preTransformNode?: (element: ASTElement, options: ModuleContext) => ASTElement | null | void
  transformNode?: (element: ASTElement, options: ModuleContext) => ASTElement | null | void
  postTransformNode?: (element: ASTElement, options: ModuleContext) => void
  genData?: (element: ASTElement) => string
  transformCode?: (element: ASTElement, code: string) => string
  staticKeys?: string[]
}

/** Returns true if the directive is needed at run time as well. */
export type DirectiveFunction = (element: ASTElement, directive: ASTDirective, warn: Warn) => boolean | void

export interface CompiledResult<Message> {
  /** Built when it is first looked into. */
  ast: ASTElement | undefined
  render: string
  staticRenderFns: string[]
  errors: Message[]
  tips: Message[]
}

export interface Compile {
  (template: string, options: CompilerOptions & { outputSourceRange: true }): CompiledResult<ErrorWithRange>
  (template: string, options?: CompilerOptions): CompiledResult<string>
}

export interface CompiledResultFunctions {
  render: () => any
  staticRenderFns: (() => any)[]
}

export type CompileToFunctions = (
  template: string,
  options?: CompilerOptions & { warn?: (message: string, vm?: unknown) => void },
  vm?: unknown,
) => CompiledResultFunctions

export type ASTNode = ASTElement | ASTText | ASTExpression
export type ASTModifiers = Record<string, boolean>

export interface ASTAttribute extends Range {
  name: string
  value: any
  dynamic?: boolean
}

export interface ASTIfCondition {
  exp?: string
  block: ASTElement
}

export interface ASTElementHandler extends Range {
  value: string
  dynamic?: boolean
  modifiers?: ASTModifiers
}

export type ASTElementHandlers = Record<string, ASTElementHandler | ASTElementHandler[]>

export interface ASTDirective extends Range {
  name: string
  rawName: string
  value: string
  arg?: string
  isDynamicArg?: boolean
  modifiers?: ASTModifiers
}

interface ASTNodeBase extends Range {
  static?: boolean
  ssrOptimizability?: 0 | 1 | 2 | 3 | 4
}

export interface ASTElement extends ASTNodeBase {
  type: 1
  tag: string
  attrsList: ASTAttribute[]
  attrsMap: Record<string, any>
  rawAttrsMap?: Record<string, ASTAttribute>
  parent?: ASTElement
  children: ASTNode[]
  ns?: string
  plain?: boolean
  pre?: true
  once?: true
  forbidden?: true
  processed?: true
  hasBindings?: boolean
  staticRoot?: boolean
  staticInFor?: boolean
  attrs?: ASTAttribute[]
  dynamicAttrs?: ASTAttribute[]
  props?: ASTAttribute[]
  events?: ASTElementHandlers
  nativeEvents?: ASTElementHandlers
  directives?: ASTDirective[]
  component?: string
  inlineTemplate?: true
  slotName?: string
  slotTarget?: string
  slotTargetDynamic?: boolean
  slotScope?: string
  scopedSlots?: Record<string, ASTElement>
  key?: string
  ref?: string
  refInFor?: boolean
  if?: string
  elseif?: string
  else?: true
  ifConditions?: ASTIfCondition[]
  for?: string
  alias?: string
  iterator1?: string
  iterator2?: string
  staticClass?: string
  classBinding?: string
  staticStyle?: string
  styleBinding?: string
  model?: { value: string; callback: string; expression: string }
  wrapData?: (code: string) => string
  wrapListeners?: (code: string) => string
}

export interface ASTExpression extends ASTNodeBase {
  type: 2
  expression: string
  text: string
  tokens: (string | { '@binding': string })[]
}

export interface ASTText extends ASTNodeBase {
  type: 3
  text: string
  isComment?: boolean
}

export interface SFCParserOptions {
  pad?: boolean | 'line' | 'space'
  deindent?: boolean
  outputSourceRange?: boolean
}

export interface SFCBlock {
  type: string
  content: string
  attrs: Record<string, string | true>
  start: number
  end: number
  lang?: string
  src?: string
  scoped?: boolean
  module?: string | boolean
  setup?: string | boolean
}

export interface SFCDescriptor {
  source: string
  filename: string
  template: SFCBlock | null
  script: SFCBlock | null
  scriptSetup: SFCBlock | null
  styles: SFCBlock[]
  customBlocks: SFCBlock[]
  cssVars: string[]
  errors: (string | ErrorWithRange)[]
  shouldForceReload: null
}
