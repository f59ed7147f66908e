// Reads the parts of nodes, which crates/olivine_bridge/src/template/node_reply.rs writes.
import { Reply } from '../../reply'
import {
  type AttributeNode,
  type DirectiveNode,
  type ExpressionNode,
  type ForParseResult,
  NodeTypes,
  type SimpleExpressionNode,
  type SourceLocation,
} from '../ast'
import { Grammar, Parsable, type ParseExpression } from './expression-ast'
import type { Places } from './places'
import type { LooseNode } from './records'

/** What can be read of a node, or of the context. */
export const enum Part {
  Head,
  Props,
  Children,
  Value,
  IsFinished,
  Position,
  NewAssets,
  Helpers,
  Bindings,
}

const enum ExpressionBit {
  Static = 2,
  Identifier = 4,
  Compound = 8,
}

/** An expression's constancy comes above its bits. */
const CONSTANCY_SHIFT = 4

const enum PropKind {
  Attribute,
  AttributeWithValue,
  Directive,
  Loop,
}

const enum KnownPropBit {
  NewValue = 1,
  NewArgument = 2,
}

/** A known prop's index, counted from 1, comes above its bits. */
const INDEX_SHIFT = 2

type Prop = AttributeNode | DirectiveNode

const grammarOf = (directive: string): Grammar => {
  if (directive === 'on') return Grammar.Handler
  return directive === 'slot' ? Grammar.Parameters : directive === 'for' ? Grammar.None : Grammar.Expression
}

export class NodeReply extends Reply {
  constructor(
    reply: string,
    private readonly places: Places,
    private readonly parse: ParseExpression | undefined,
  ) {
    super(reply, 0)
  }

  private place(likely?: SourceLocation): SourceLocation {
    const start = this.number()
    const end = this.number()
    return likely?.start?.offset === start && likely.end?.offset === end ? likely : this.places.between(start, end)
  }

  /** Sets the fields that follow a node's place. */
  head(node: LooseNode, type: NodeTypes): void {
    if (type === NodeTypes.ELEMENT) {
      const bits = this.number()
      node.tag = this.text()
      node.tagType = bits & 3
      node.ns = (bits >> 2) & 3
      node.isSelfClosing = bits >> 4 ? true : undefined
    } else if (type === NodeTypes.TEXT || type === NodeTypes.COMMENT) {
      node.content = this.text()
    } else if (type === NodeTypes.IF_BRANCH) {
      node.condition = this.expression(Grammar.Expression)
      node.isTemplateIf = this.number() === 1
    } else if (type === NodeTypes.FOR) {
      const parseResult = { ...this.loopHead(), finalized: true }
      const { source, value, key, index } = parseResult
      Object.assign(node, { source, valueAlias: value, keyAlias: key, objectIndexAlias: index, parseResult })
    }
  }

  /** A list of props, which may refer to those that were `known` before. See sent_props.rs in the bridge. */
  props(known: Prop[]): Prop[] {
    const props: Prop[] = []
    for (let count = this.number(); count > 0; count--) {
      const bits = this.number()
      const prop = bits === 0 ? this.prop() : known[(bits >> INDEX_SHIFT) - 1]
      if (prop.type === NodeTypes.DIRECTIVE) {
        if (bits & KnownPropBit.NewValue) prop.exp = this.expression(grammarOf(prop.name), prop.exp?.loc)
        if (bits & KnownPropBit.NewArgument) prop.arg = this.expression(Grammar.Expression, prop.arg?.loc)
      }
      props.push(prop)
    }
    return props
  }

  prop(): Prop {
    const kind = this.number()
    const loc = this.place()
    const name = this.text()
    if (kind < PropKind.Directive) {
      const nameLoc = this.place()
      const value =
        kind === PropKind.AttributeWithValue
          ? { type: NodeTypes.TEXT as const, content: this.text(), loc: this.place() }
          : undefined
      return { type: NodeTypes.ATTRIBUTE, name, nameLoc, value, loc }
    }
    const directive: DirectiveNode = {
      type: NodeTypes.DIRECTIVE,
      name,
      rawName: this.text() || undefined,
      exp: this.expression(grammarOf(name)),
      arg: this.expression(Grammar.Expression),
      modifiers: [],
      loc,
    }
    for (let count = this.number(); count > 0; count--)
      directive.modifiers.push(this.expression(Grammar.None) as SimpleExpressionNode)
    if (kind === PropKind.Loop) directive.forParseResult = this.loopHead()
    return directive
  }

  private loopHead(): ForParseResult {
    return {
      source: this.expression(Grammar.Expression)!,
      value: this.expression(Grammar.Parameters),
      key: this.expression(Grammar.Parameters),
      index: this.expression(Grammar.Parameters),
      finalized: false,
    }
  }

  /** `oldPlace` is that of the expression which this one replaces. */
  expression(grammar: Grammar, oldPlace?: SourceLocation): ExpressionNode | undefined {
    const bits = this.number()
    if (bits === 0) return undefined
    const loc = this.place(oldPlace)
    const content = this.text()
    const isStatic = (bits & ExpressionBit.Static) !== 0
    const constType = bits >> CONSTANCY_SHIFT
    const parse = grammar === Grammar.None || isStatic ? undefined : this.parse
    let node: LooseNode
    if (bits & ExpressionBit.Compound) {
      node = parse ? new Parsable(parse, grammar, content) : {}
      node.type = NodeTypes.COMPOUND_EXPRESSION
      node.loc = loc
      node.children = []
      for (let count = this.number(); count > 0; count--)
        node.children.push(this.expression(Grammar.None) ?? this.text())
    } else if (bits & ExpressionBit.Identifier) {
      node = { type: NodeTypes.SIMPLE_EXPRESSION, loc, content, isStatic, constType, ast: null }
    } else if (!parse) {
      node = { type: NodeTypes.SIMPLE_EXPRESSION, loc, content, isStatic, constType }
    } else {
      node = new Parsable(parse, grammar, undefined)
      node.type = NodeTypes.SIMPLE_EXPRESSION
      node.loc = loc
      node.content = content
      node.isStatic = false
      node.constType = constType
    }
    return node as ExpressionNode
  }
}
