// The official package's tests and searches that transforms commonly use.
import {
  type AttributeNode,
  type DirectiveNode,
  type ElementNode,
  ElementTypes,
  type InterpolationNode,
  NodeTypes,
  type SimpleExpressionNode,
  type TextNode,
  type TreeElement,
} from './ast'

interface AnyNode {
  type: NodeTypes
}

export const isStaticExp = (node: AnyNode): node is SimpleExpressionNode =>
  node.type === NodeTypes.SIMPLE_EXPRESSION && (node as SimpleExpressionNode).isStatic

export const isStaticArgOf = (arg: DirectiveNode['arg'], name: string): boolean =>
  !!arg && isStaticExp(arg) && arg.content === name

export const isSimpleIdentifier = (name: string): boolean => /^(?!\d)[\w$\xA0-\uFFFF]+$/.test(name)

export const isText = (node: AnyNode): node is TextNode | InterpolationNode =>
  node.type === NodeTypes.TEXT || node.type === NodeTypes.INTERPOLATION

const hasTagType =
  <Type extends ElementTypes>(tagType: Type) =>
  (node: AnyNode): node is TreeElement & { tagType: Type } =>
    node.type === NodeTypes.ELEMENT && (node as ElementNode).tagType === tagType

export const isTemplateNode = hasTagType(ElementTypes.TEMPLATE)
export const isSlotOutlet = hasTagType(ElementTypes.SLOT)

/** The first directive of this name. Unless `allowEmpty` is set, it must have a value. */
export function findDir(node: ElementNode, name: string | RegExp, allowEmpty = false): DirectiveNode | undefined {
  const hasName = (other: string): boolean => (typeof name === 'string' ? other === name : name.test(other))
  return node.props.find(
    (prop): prop is DirectiveNode =>
      prop.type === NodeTypes.DIRECTIVE && (allowEmpty || !!prop.exp) && hasName(prop.name),
  )
}

/** The first attribute or binding of this name. Unless `allowEmpty` is set, it must have a value. */
export function findProp(
  node: ElementNode,
  name: string,
  dynamicOnly = false,
  allowEmpty = false,
): AttributeNode | DirectiveNode | undefined {
  return node.props.find(prop =>
    prop.type === NodeTypes.ATTRIBUTE
      ? !dynamicOnly && prop.name === name && (allowEmpty || prop.value)
      : prop.name === 'bind' && isStaticArgOf(prop.arg, name) && (allowEmpty || prop.exp),
  )
}
