// Stands for a native node in JavaScript.
//
// It is a proxy, because that is the one cheap object that notices reads and can still be spread. What it holds
// is plain data, so edits inside a field are found by comparing it, after each callback that has reached it.
import { createCompoundExpression, NodeTypes } from '../ast'
import { Grammar } from './expression-ast'
import { type NodeReply, Part } from './node-reply'
import { type LooseNode, type NodeRecord, type Recorder, refuseEdit } from './records'
import type { Session } from './session'
import { Snapshot } from './snapshot'

/** The key under which a proxy gives its mirror. */
export const MIRROR = Symbol('mirror')

/** The fields of a type of node, each with the part that it comes from. */
type Fields = ReadonlyMap<string | symbol, Part>

const fields = (head: string[], others: Record<string, Part> = {}): Fields =>
  new Map([...['loc', ...head].map(name => [name, Part.Head] as const), ...Object.entries(others)])

const children = Part.Children
const FIELDS: Partial<Record<NodeTypes, Fields>> = {
  [NodeTypes.ROOT]: fields([], { children }),
  [NodeTypes.ELEMENT]: fields(['tag', 'tagType', 'ns', 'isSelfClosing'], { props: Part.Props, children }),
  [NodeTypes.TEXT]: fields(['content']),
  [NodeTypes.COMMENT]: fields(['content']),
  [NodeTypes.INTERPOLATION]: fields([], { content: Part.Value }),
  [NodeTypes.COMPOUND_EXPRESSION]: fields([], { children }),
  [NodeTypes.IF]: fields([], { branches: children }),
  [NodeTypes.IF_BRANCH]: fields(['condition', 'isTemplateIf'], { children }),
  [NodeTypes.FOR]: fields(['source', 'valueAlias', 'keyAlias', 'objectIndexAlias', 'parseResult'], { children }),
  [NodeTypes.TEXT_CALL]: fields([], { content: children }),
}

/** Most nodes that are looked into are elements, which start with all their fields and so keep one shape. */
function blank(type: NodeTypes, source: string): LooseNode {
  if (type !== NodeTypes.ELEMENT) return type === NodeTypes.ROOT ? { type, source } : { type }
  const none = undefined
  return { type, loc: none, tag: '', tagType: 0, ns: 0, isSelfClosing: none, props: none, children: none }
}

/** A field that a callback has set, or may have edited inside. */
class WatchedField {
  /** What it held when it last agreed with the native side. */
  agreed: Snapshot | undefined = undefined
  /** The native side's last answer, unless an edit has made that stale. */
  reply = ''
  /** The session's step at which that was current. */
  step = -1

  constructor(
    readonly name: string,
    readonly part: Part,
    readonly next: WatchedField | undefined,
  ) {}

  /** A look-up by a name that varies is slow, and nearly all fields are these two. */
  valueIn(data: LooseNode): any {
    return this.part === Part.Props ? data.props : this.name === 'children' ? data.children : data[this.name]
  }

  snapshot(data: LooseNode): Snapshot {
    return new Snapshot(this.part, this.valueIn(data))
  }

  isEdited(data: LooseNode): boolean {
    return this.agreed !== undefined && !this.agreed.matches(this.valueIn(data))
  }
}

const isCodegenField = (key: string | symbol): boolean => key === 'codegenNode' || key === 'ssrCodegenNode'

export class Mirror implements ProxyHandler<LooseNode> {
  /** What callbacks get: a proxy, or the very object if a callback made the node. */
  readonly node: LooseNode
  /** Whether the running callback has reached a field that it could edit. */
  isTouched = false
  private readonly data: LooseNode
  /** The place, which is -1 until the head has been read. */
  private start = -1
  private end = -1
  private watched: WatchedField | undefined = undefined

  constructor(
    private readonly session: Session,
    readonly handle: number,
    readonly type: NodeTypes,
    own?: LooseNode,
  ) {
    this.data = own ?? blank(type, session.source)
    this.node = own ?? new Proxy(this.data, this)
    if (!own) return
    // Reads of a plain object cannot be seen, so it counts as read in full.
    this.needHead()
    own.loc ??= session.places.between(this.start, this.end)
    for (const [name, part] of FIELDS[type]!) if (name !== 'loc') this.agree(this.watch(name as string, part))
  }

  get(data: LooseNode, key: string | symbol): unknown {
    if (key === 'type') return this.type
    if (this.start >= 0 && key === 'tag') return data.tag
    if (this.start >= 0 && key === 'tagType') return data.tagType
    if (key === 'children' && this.type === NodeTypes.ELEMENT) return this.fetch(this.watch(key, Part.Children))
    if (key === 'props' && this.type === NodeTypes.ELEMENT) return this.fetch(this.watch(key, Part.Props))
    if (key === MIRROR) return this
    const part = FIELDS[this.type]!.get(key)
    if (part === Part.Head) return this.headField(key as string)
    if (part !== undefined) return this.fetch(this.watch(key as string, part))
    if (isCodegenField(key) && this.session.read(Part.IsFinished, this.handle).number()) {
      throw new Error(`olivine does not show \`${String(key)}\` to transforms: the code is built natively.`)
    }
    return data[key as string]
  }

  set(data: LooseNode, key: string | symbol, value: unknown): boolean {
    if (isCodegenField(key) || (key === 'type' && value !== this.type)) refuseEdit(`setting \`${String(key)}\``)
    this.get(data, key)
    if (key !== 'loc' && FIELDS[this.type]!.get(key) === Part.Head) this.watchHeadField(key as string)
    data[key as string] = value
    return true
  }

  has(data: LooseNode, key: string | symbol): boolean {
    return FIELDS[this.type]!.has(key) || key in data
  }

  ownKeys(data: LooseNode): (string | symbol)[] {
    for (const name of FIELDS[this.type]!.keys()) this.get(data, name)
    return Reflect.ownKeys(data)
  }

  getOwnPropertyDescriptor(data: LooseNode, key: string | symbol): PropertyDescriptor | undefined {
    this.get(data, key)
    return Reflect.getOwnPropertyDescriptor(data, key)
  }

  /** Takes the fields that the compiler never changes. They are sent once. */
  takeHead(reply: NodeReply): void {
    this.start = reply.number()
    this.end = reply.number()
    reply.head(this.data, this.type)
  }

  private needHead(): void {
    if (this.start < 0) this.takeHead(this.session.read(Part.Head, this.handle))
  }

  private headField(name: string): unknown {
    this.needHead()
    if (name === 'loc') return (this.data.loc ??= this.session.places.between(this.start, this.end))
    const value = this.data[name]
    if (typeof value === 'object') this.watchHeadField(name)
    return value
  }

  private watchHeadField(name: string): void {
    const field = this.watch(name, Part.Head)
    field.agreed ??= field.snapshot(this.data)
    this.session.touch(this)
  }

  private watch(name: string, part: Part): WatchedField {
    for (let field = this.watched; field; field = field.next) if (field.name === name) return field
    if (!this.watched) this.session.watched.push(this)
    return (this.watched = new WatchedField(name, part, this.watched))
  }

  private agree(field: WatchedField): void {
    field.agreed = field.snapshot(this.data)
    field.reply = ''
    field.step = this.session.step
  }

  private fetch(field: WatchedField): unknown {
    if (!field.agreed || this.session.isRunning) {
      this.session.touch(this)
      if (field.step !== this.session.step && field.part !== Part.Head) this.update(field)
    }
    return field.valueIn(this.data)
  }

  private update(field: WatchedField): void {
    const { session, data } = this
    // Edits made through a reference that was kept from an earlier callback must not be overwritten.
    if (field.isEdited(data)) session.flush()
    const reply = session.readText(field.part, this.handle)
    field.step = session.step
    // Props come as their changes, so the same answer twice can mean two changes.
    if (reply === (field.part === Part.Props ? '' : field.reply)) return
    const held = field.valueIn(data)
    const fresh = this.decode(field.part, session.replyOf(reply), held)
    if (field.agreed && Array.isArray(held)) {
      // A callback may still hold the array.
      for (let index = 0; index < fresh.length; index++) held[index] = fresh[index]
      if (held.length > fresh.length) held.length = fresh.length
    } else {
      data[field.name] = fresh
    }
    field.agreed = field.snapshot(data)
    field.reply = reply
  }

  private decode(part: Part, reply: NodeReply, held: any): any {
    if (part === Part.Props) return reply.props(this.unshared(held))
    if (part === Part.Value) {
      // So that the place can be read once the compilation is over.
      this.needHead()
      return reply.expression(Grammar.Expression)
    }
    const nodes: any[] = this.session.nodesIn(reply)
    if (this.type !== NodeTypes.TEXT_CALL && this.type !== NodeTypes.COMPOUND_EXPRESSION) return nodes
    const sum = nodes.flatMap((node, index) => (index ? [' + ', node] : [node]))
    if (this.type === NodeTypes.COMPOUND_EXPRESSION) return sum
    return nodes.length > 1 ? createCompoundExpression(sum, nodes[0].loc) : nodes[0]
  }

  /** `props`, with a copy of each that a callback has also given to another element, where it must not change. */
  private unshared(props: any[]): any[] {
    const written = this.session.writtenProps
    return written && props ? props.map(prop => (written.has(prop) ? { ...prop } : prop)) : props
  }

  /** Brings up to date the fields that have been read before. */
  refresh(): void {
    for (let field = this.watched; field; field = field.next) this.fetch(field)
  }

  /** The name of a field that has been edited, if any has. */
  editedField(): string | undefined {
    for (let field = this.watched; field; field = field.next) if (field.isEdited(this.data)) return field.name
    return undefined
  }

  /** Adds a record of the edits. */
  recordEdits(recorder: Recorder): void {
    const record: NodeRecord = { handle: this.handle, type: this.type }
    for (let field = this.watched; field; field = field.next) {
      if (!field.isEdited(this.data)) continue
      Object.assign(
        record,
        recorder.field(this.data, field.name) ??
          refuseEdit(`changing \`${field.name}\` of a node of type ${NodeTypes[this.type]}`),
      )
      if (field.part === Part.Props)
        for (const prop of this.data.props ?? []) (this.session.writtenProps ??= new Set()).add(prop)
      this.agree(field)
    }
    recorder.records.push(record)
  }
}
