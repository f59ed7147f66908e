// Turns nodes of the official shape into the flat records that the native side builds nodes from.
import { ConstantTypes, type ElementNode, NodeTypes, type RootNode, type SourceLocation } from '../ast'
import type { Backend } from '../backend'
import { helperName } from '../helpers'
import { isSimpleIdentifier } from '../queries'

/** Hand-built nodes are checked field by field, so nothing is assumed of them here. */
export type LooseNode = Record<string, any>
export type NodeRecord = Record<string, unknown>

interface ExpressionRecord {
  text: string
  place?: [number, number]
  isStatic?: boolean
  constType: number
  pieces?: [number, number][]
}

/** Far past the limit that the native side enforces. It only keeps a tree that holds itself from looping. */
const MOST_LEVELS = 1000

/** A transform may write any number, as Vue Macros writes `Infinity`. */
const within = (offset: number, most: number): number => Math.min(Math.max(0, Math.trunc(offset) || 0), most)

function place(loc?: SourceLocation): [number, number] | undefined {
  if (!loc?.start || !loc.end) return undefined
  const end = within(loc.end.offset, 2 ** 30)
  return [within(loc.start.offset, end), end]
}

export function refuseEdit(what: string): never {
  throw new Error(`olivine cannot honour this edit to the template: ${what}.`)
}

const typeName = (node: LooseNode): string => NodeTypes[node?.type] ?? 'unknown'

export function expressionRecord(node: LooseNode | string, backend: Backend): ExpressionRecord {
  if (typeof node === 'string') return { text: node, constType: ConstantTypes.NOT_CONSTANT }
  if (node.type === NodeTypes.SIMPLE_EXPRESSION) {
    const constType = node.constType ?? (node.isStatic ? ConstantTypes.CAN_STRINGIFY : ConstantTypes.NOT_CONSTANT)
    return { text: node.content, place: place(node.loc), isStatic: !!node.isStatic, constType }
  }
  const isCompound = node.type === NodeTypes.COMPOUND_EXPRESSION
  const record = { text: '', place: place(node.loc), constType: isCompound ? 3 : 0, pieces: [] }
  appendCode(record, node, backend)
  return record
}

/** Writes a part of a compound expression, or a call, an object or an array, on one line. */
function appendCode(
  record: Required<Pick<ExpressionRecord, 'text' | 'constType' | 'pieces'>>,
  node: LooseNode | string | symbol,
  backend: Backend,
): void {
  const append = (...parts: (LooseNode | string | symbol)[]): void =>
    parts.forEach(part => appendCode(record, part, backend))
  const separated = (items: unknown[][]): any[] => items.flatMap((item, index) => (index ? [', ', ...item] : item))
  if (typeof node !== 'object') {
    record.text += typeof node === 'symbol' ? `_${helperName(node, backend)}` : node
    return
  }
  switch (node.type) {
    case NodeTypes.SIMPLE_EXPRESSION:
      if (!node.isStatic) record.pieces.push([record.text.length, record.text.length + node.content.length])
      record.constType = Math.min(record.constType, expressionRecord(node, backend).constType)
      return append(node.isStatic ? JSON.stringify(node.content) : node.content)
    case NodeTypes.COMPOUND_EXPRESSION:
      return append(...node.children)
    case NodeTypes.TEXT:
      return append(JSON.stringify(node.content))
    case NodeTypes.INTERPOLATION:
      return append('_toDisplayString(', node.content, ')')
    case NodeTypes.JS_CALL_EXPRESSION:
      return append(node.callee, '(', ...separated(node.arguments.map((argument: unknown) => [argument])), ')')
    case NodeTypes.JS_ARRAY_EXPRESSION:
      return append('[', ...separated(node.elements.map((element: unknown) => [element])), ']')
    case NodeTypes.JS_OBJECT_EXPRESSION: {
      const keyParts = (key: LooseNode): unknown[] =>
        !key.isStatic ? ['[', key, ']'] : [isSimpleIdentifier(key.content) ? key.content : key]
      const properties = node.properties.map(({ key, value }: LooseNode) => [...keyParts(key), ': ', value])
      return properties.length ? append('{ ', ...separated(properties), ' }') : append('{}')
    }
    default:
      refuseEdit(`an expression holds a node of type ${typeName(node)}`)
  }
}

function propRecord(prop: LooseNode, backend: Backend): NodeRecord {
  const common = { name: prop.name, place: place(prop.loc) }
  const expression = (node?: LooseNode): ExpressionRecord | undefined =>
    node ? expressionRecord(node, backend) : undefined
  const fixed = (node: LooseNode | string): ExpressionRecord =>
    typeof node === 'string'
      ? { text: node, isStatic: true, constType: 3 }
      : { ...fixed(String(node.content)), place: place(node.loc) }
  if (prop.type === NodeTypes.ATTRIBUTE)
    return { ...common, namePlace: place(prop.nameLoc), value: prop.value ? fixed(prop.value) : undefined }
  if (prop.type !== NodeTypes.DIRECTIVE) refuseEdit(`\`props\` holds a node of type ${typeName(prop)}`)
  const loop = prop.forParseResult
  return {
    ...common,
    rawName: prop.rawName,
    argument: expression(prop.arg),
    value: expression(prop.exp),
    modifiers: (prop.modifiers ?? []).map((modifier: LooseNode | string) =>
      typeof modifier === 'string' ? fixed(modifier) : expression(modifier),
    ),
    loopHead: loop && [expression(loop.source), [loop.value, loop.key, loop.index].map(expression)],
  }
}

/** Collects the records of one request. */
export class Recorder {
  readonly records: NodeRecord[] = []
  /** The nodes that the records make, by the index of the record. */
  readonly created = new Map<number, LooseNode>()
  private level = 0

  constructor(
    private readonly backend: Backend,
    /** The handle of a node that the native side has. */
    private readonly handleOf: (node: LooseNode) => number | undefined = () => undefined,
  ) {}

  /** The part of a record for one field of a node, or `undefined` if that field cannot be set. */
  field(node: LooseNode, name: string): NodeRecord | undefined {
    const value = node[name]
    if (name === 'tag' || name === 'tagType') return { [name]: value }
    if (name === 'props') return { props: (value ?? []).map((prop: LooseNode) => propRecord(prop, this.backend)) }
    if (name === 'children' && node.type !== NodeTypes.COMPOUND_EXPRESSION)
      return { children: (value ?? []).map((child: LooseNode) => this.reference(child)) }
    if (name !== 'content' || node.type === NodeTypes.TEXT_CALL) return undefined
    return node.type === NodeTypes.INTERPOLATION
      ? { value: expressionRecord(value, this.backend) }
      : { text: String(value) }
  }

  /** The number that stands for a child. A new node gets a record. */
  reference(node: LooseNode): number {
    const handle = this.handleOf(node)
    if (handle !== undefined) return handle
    const isElement = node?.type === NodeTypes.ELEMENT
    const isLeaf = [NodeTypes.TEXT, NodeTypes.COMMENT, NodeTypes.INTERPOLATION].includes(node?.type)
    if (!isElement && !isLeaf)
      refuseEdit(`a new child is of type ${typeName(node)}, and not an element, a text, a comment or an interpolation`)
    if (isElement && !(node as ElementNode).tag) refuseEdit('a new element has no `tag`')
    if (++this.level > MOST_LEVELS) refuseEdit('elements nest deeper than the limit, or one holds itself')
    const fields = (isElement ? ['tag', 'tagType', 'props', 'children'] : ['content']).map(name =>
      this.field(node, name),
    )
    this.level--
    this.created.set(this.records.length, node)
    return -this.records.push(Object.assign({ type: node.type, place: place(node.loc), ns: node.ns }, ...fields))
  }
}

/** The records of a whole tree that has not been transformed. The root comes last. */
export function recordsOfTree(root: RootNode, backend: Backend): NodeRecord[] {
  const recorder = new Recorder(backend)
  const children = recorder.field(root, 'children')
  return [...recorder.records, { handle: 0, type: NodeTypes.ROOT, ...children }]
}
