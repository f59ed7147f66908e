// The official compiler's node types, and builders for the nodes that transforms commonly make.
//
// These types and the official ones can each be passed for the other. A field that only the official compiler fills
// in is `any`, which alone goes both ways.
import type { LikeOfficial } from '../official-signature'

export enum NodeTypes {
  ROOT,
  ELEMENT,
  TEXT,
  COMMENT,
  SIMPLE_EXPRESSION,
  INTERPOLATION,
  ATTRIBUTE,
  DIRECTIVE,
  COMPOUND_EXPRESSION,
  IF,
  IF_BRANCH,
  FOR,
  TEXT_CALL,
  VNODE_CALL,
  JS_CALL_EXPRESSION,
  JS_OBJECT_EXPRESSION,
  JS_PROPERTY,
  JS_ARRAY_EXPRESSION,
  JS_FUNCTION_EXPRESSION,
  JS_CONDITIONAL_EXPRESSION,
  JS_CACHE_EXPRESSION,
  JS_BLOCK_STATEMENT,
  JS_TEMPLATE_LITERAL,
  JS_IF_STATEMENT,
  JS_ASSIGNMENT_EXPRESSION,
  JS_SEQUENCE_EXPRESSION,
  JS_RETURN_STATEMENT,
}

export enum ElementTypes {
  ELEMENT,
  COMPONENT,
  SLOT,
  TEMPLATE,
}

export enum ConstantTypes {
  NOT_CONSTANT,
  CAN_SKIP_PATCH,
  CAN_CACHE,
  CAN_STRINGIFY,
}

export enum Namespaces {
  HTML,
  SVG,
  MATH_ML,
}

/** Offsets and columns are in UTF-16 units. Lines and columns count from 1. */
export interface Position {
  offset: number
  line: number
  column: number
}

export interface SourceLocation {
  start: Position
  end: Position
  source: string
}

interface Located<Type extends NodeTypes> {
  type: Type
  loc: SourceLocation
}

/** Any node, also of a type that only the official compiler makes. */
export type AnyNode = Located<NodeTypes>

export interface ImportItem {
  /** A string or an expression. The official type differs between releases. */
  exp: any
  path: string
}

export interface RootNode extends Located<NodeTypes.ROOT> {
  source: string
  get children(): Children
  set children(nodes: TemplateChildNode[])
  helpers: Set<symbol>
  components: string[]
  directives: string[]
  imports: ImportItem[]
  hoists: any[]
  cached: any[]
  temps: number
  codegenNode?: any
  transformed?: boolean
}

export interface ElementNode extends Located<NodeTypes.ELEMENT> {
  tag: string
  tagType: ElementTypes
  ns: number
  props: (AttributeNode | DirectiveNode)[]
  children: TemplateChildNode[]
  isSelfClosing?: boolean
  innerLoc?: SourceLocation
}

/** An element in a tree. The official type requires `codegenNode`, which an element built by hand may leave out. */
export interface TreeElement extends ElementNode {
  codegenNode: any
  get children(): Children
  set children(nodes: TemplateChildNode[])
}

/** It takes any child, and gives ones that the official types take. */
type Children = TemplateChildNode[] & (TreeElement | Exclude<TemplateChildNode, ElementNode>)[]

export interface TextNode extends Located<NodeTypes.TEXT> {
  content: string
}

export interface CommentNode extends Located<NodeTypes.COMMENT> {
  content: string
}

export interface InterpolationNode extends Located<NodeTypes.INTERPOLATION> {
  content: ExpressionNode
}

export interface AttributeNode extends Located<NodeTypes.ATTRIBUTE> {
  name: string
  nameLoc: SourceLocation
  value: TextNode | undefined
}

export interface DirectiveNode extends Located<NodeTypes.DIRECTIVE> {
  name: string
  rawName?: string
  exp: ExpressionNode | undefined
  arg: ExpressionNode | undefined
  modifiers: SimpleExpressionNode[]
  forParseResult?: ForParseResult
}

export interface ForParseResult {
  source: ExpressionNode
  value: ExpressionNode | undefined
  key: ExpressionNode | undefined
  index: ExpressionNode | undefined
  finalized: boolean
}

export interface SimpleExpressionNode extends Located<NodeTypes.SIMPLE_EXPRESSION> {
  content: string
  isStatic: boolean
  constType: ConstantTypes
  /** For transforms: Babel's tree, `null` for a lone identifier, or `false` if it does not parse. */
  ast?: any
}

export interface CompoundExpressionNode extends Located<NodeTypes.COMPOUND_EXPRESSION> {
  children: (string | symbol | ExpressionNode | InterpolationNode | TextNode)[]
  /** As on a simple expression. */
  ast?: any
}

export interface IfNode extends Located<NodeTypes.IF> {
  readonly branches: IfBranchNode[]
}

export interface IfBranchNode extends Located<NodeTypes.IF_BRANCH> {
  readonly condition: ExpressionNode | undefined
  readonly isTemplateIf?: boolean
  get children(): Children
  set children(nodes: TemplateChildNode[])
}

export interface ForNode extends Located<NodeTypes.FOR> {
  readonly source: ExpressionNode
  readonly valueAlias: ExpressionNode | undefined
  readonly keyAlias: ExpressionNode | undefined
  readonly objectIndexAlias: ExpressionNode | undefined
  readonly parseResult: ForParseResult
  get children(): Children
  set children(nodes: TemplateChildNode[])
}

export interface TextCallNode extends Located<NodeTypes.TEXT_CALL> {
  readonly content: TextNode | InterpolationNode | CompoundExpressionNode
  readonly codegenNode: any
}

export interface CallExpression extends Located<NodeTypes.JS_CALL_EXPRESSION> {
  callee: string | symbol
  arguments: (string | symbol | JSChildNode)[]
}

export interface Property extends Located<NodeTypes.JS_PROPERTY> {
  key: ExpressionNode
  value: JSChildNode
}

export interface ObjectExpression extends Located<NodeTypes.JS_OBJECT_EXPRESSION> {
  properties: Property[]
}

export interface ArrayExpression extends Located<NodeTypes.JS_ARRAY_EXPRESSION> {
  elements: (string | JSChildNode)[]
}

export type ExpressionNode = SimpleExpressionNode | CompoundExpressionNode
export type JSChildNode = ExpressionNode | CallExpression | ObjectExpression | ArrayExpression
export type ParentNode = RootNode | ElementNode | IfBranchNode | ForNode
export type TemplateChildNode =
  | ElementNode
  | TextNode
  | CommentNode
  | InterpolationNode
  | CompoundExpressionNode
  | IfNode
  | IfBranchNode
  | ForNode
  | TextCallNode

/** The place of a node that is in no source. */
export const locStub: SourceLocation = {
  start: { line: 1, column: 1, offset: 0 },
  end: { line: 1, column: 1, offset: 0 },
  source: '',
}

export function createRoot(children: TemplateChildNode[], source = ''): RootNode {
  const lists = { components: [], directives: [], hoists: [], imports: [], cached: [] }
  return {
    type: NodeTypes.ROOT,
    source,
    children: children as Children,
    helpers: new Set(),
    ...lists,
    temps: 0,
    codegenNode: undefined,
    loc: locStub,
  }
}

export function createSimpleExpression(
  content: string,
  isStatic = false,
  loc = locStub,
  constType = ConstantTypes.NOT_CONSTANT,
): SimpleExpressionNode {
  return {
    type: NodeTypes.SIMPLE_EXPRESSION,
    loc,
    content,
    isStatic,
    constType: isStatic ? ConstantTypes.CAN_STRINGIFY : constType,
  }
}

export function createCompoundExpression(
  children: CompoundExpressionNode['children'],
  loc = locStub,
): CompoundExpressionNode {
  return { type: NodeTypes.COMPOUND_EXPRESSION, loc, children }
}

export function createInterpolation(content: string | ExpressionNode, loc = locStub): InterpolationNode {
  return {
    type: NodeTypes.INTERPOLATION,
    loc,
    content: typeof content === 'string' ? createSimpleExpression(content, false, loc) : content,
  }
}

export function createObjectProperty(key: string | ExpressionNode, value: JSChildNode | AnyNode): Property {
  return {
    type: NodeTypes.JS_PROPERTY,
    loc: locStub,
    key: typeof key === 'string' ? createSimpleExpression(key, true) : key,
    value: value as JSChildNode,
  }
}

export function createObjectExpression(properties: (Property | AnyNode)[], loc = locStub): ObjectExpression {
  return { type: NodeTypes.JS_OBJECT_EXPRESSION, loc, properties: properties as Property[] }
}

export function createArrayExpression(elements: (string | JSChildNode | AnyNode)[], loc = locStub): ArrayExpression {
  return { type: NodeTypes.JS_ARRAY_EXPRESSION, loc, elements: elements as JSChildNode[] }
}

function callExpression(
  callee: string | symbol,
  args: (string | symbol | JSChildNode | AnyNode | AnyNode[])[] = [],
  loc = locStub,
): CallExpression {
  return { type: NodeTypes.JS_CALL_EXPRESSION, loc, callee, arguments: args as JSChildNode[] }
}

export const createCallExpression: LikeOfficial<typeof callExpression> = callExpression
