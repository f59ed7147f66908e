// Stands for a native node in JavaScript. Its fields are fetched in groups when they are first read, and
// compared with what was fetched after each callback that may have changed them.
import { createCompoundExpression, NodeTypes } from '../ast'
import { hydrate } from '../parse'
import { type LooseNode, type NodeRecord, type Recorder, refuseEdit } from './records'
import type { Session } from './session'

type Group = 'head' | 'props' | 'children'
type Fields = Readonly<Record<string | symbol, Group | undefined>>

function fields(head: string[], others: Record<string, Group> = {}): Fields {
  return Object.assign(Object.create(null), Object.fromEntries(['loc', ...head].map(name => [name, 'head'])), others)
}

const children = 'children'
const FIELDS: Partial<Record<NodeTypes, Fields>> = {
  [NodeTypes.ROOT]: fields([], { children }),
  [NodeTypes.ELEMENT]: fields(['tag', 'tagType', 'ns', 'isSelfClosing'], { props: 'props', children }),
  [NodeTypes.TEXT]: fields(['content']),
  [NodeTypes.COMMENT]: fields(['content']),
  [NodeTypes.INTERPOLATION]: fields(['content']),
  [NodeTypes.COMPOUND_EXPRESSION]: fields([], { children }),
  [NodeTypes.IF]: fields([], { branches: children }),
  [NodeTypes.IF_BRANCH]: fields(['condition', 'isTemplateIf'], { children }),
  [NodeTypes.FOR]: fields(['source', 'valueAlias', 'keyAlias', 'objectIndexAlias'], { children }),
  [NodeTypes.TEXT_CALL]: fields([], { content: children }),
}

interface Fetched {
  /** The native side's last answer, or nothing if an edit has made it stale. */
  reply: string | undefined
  /** The session's step at which that was current. */
  step: number
}

const isCodegenField = (key: string | symbol): boolean => key === 'codegenNode' || key === 'ssrCodegenNode'
const withoutPlaces = (key: string, value: unknown): unknown => (key === 'loc' || key === 'nameLoc' ? undefined : value)

export class Mirror implements ProxyHandler<LooseNode> {
  /** What callbacks get: a proxy, or the very object if a callback made the node. */
  readonly node: LooseNode
  private readonly data: LooseNode
  private readonly fields: Fields
  private fetched: Map<Group, Fetched> | undefined = undefined
  /** What each fetched field held when it last agreed with the native side. */
  private agreed: Map<string, unknown> | undefined = undefined

  constructor(
    private readonly session: Session,
    readonly handle: number,
    readonly type: NodeTypes,
    own?: LooseNode,
  ) {
    this.fields = FIELDS[type]!
    this.data = own ?? (type === NodeTypes.ROOT ? { type, source: session.source } : { type })
    this.node = own ?? new Proxy(this.data, this)
    // Reads of a plain object cannot be seen, so it counts as read in full.
    if (own) for (const name in this.fields) this.markFetched(this.fields[name]!, undefined)
  }

  get(data: LooseNode, key: string | symbol): unknown {
    if (key === MIRROR) return this
    const group = this.fields[key]
    if (group) this.fetch(group)
    else if (isCodegenField(key) && this.session.access({ isFinished: this.handle })) {
      throw new Error(`olivine does not show \`${String(key)}\` to transforms: the code is built natively.`)
    }
    return data[key as string]
  }

  set(data: LooseNode, key: string | symbol, value: unknown): boolean {
    if (isCodegenField(key) || (key === 'type' && value !== this.type)) refuseEdit(`setting \`${String(key)}\``)
    this.get(data, key)
    data[key as string] = value
    return true
  }

  has(data: LooseNode, key: string | symbol): boolean {
    return key in this.fields || key in data
  }

  ownKeys(data: LooseNode): (string | symbol)[] {
    for (const name in this.fields) this.get(data, name)
    return Reflect.ownKeys(data)
  }

  getOwnPropertyDescriptor(data: LooseNode, key: string | symbol): PropertyDescriptor | undefined {
    this.get(data, key)
    return Reflect.getOwnPropertyDescriptor(data, key)
  }

  private namesIn(group: Group): string[] {
    return Object.keys(this.fields).filter(name => this.fields[name] === group)
  }

  private markFetched(group: Group, reply: string | undefined): void {
    if (!this.fetched) this.session.fetched.push(this)
    ;(this.fetched ??= new Map()).set(group, { reply, step: this.session.step })
    for (const name of this.namesIn(group)) (this.agreed ??= new Map()).set(name, this.snapshot(name))
  }

  private fetch(group: Group): void {
    const { session, data } = this
    const last = this.fetched?.get(group)
    if (last && !session.isRunning) return
    session.touched.add(this)
    if (last?.step === session.step) return
    // Edits made through a reference that was kept from an earlier callback must not be overwritten.
    if (last) session.flush()
    const reply = session.request({ [group]: this.handle })
    if (reply !== this.fetched?.get(group)?.reply) {
      const fresh =
        group === 'children' ? this.childFields(JSON.parse(reply)) : hydrate(JSON.parse(reply), session.source)
      for (const name of this.namesIn(group)) {
        // A callback may still hold the array.
        const isKept = last && Array.isArray(data[name])
        if (isKept) Object.assign(data[name], fresh[name]).length = fresh[name].length
        else data[name] = fresh[name]
      }
    }
    this.markFetched(group, reply)
  }

  private childFields(references: number[]): LooseNode {
    const nodes: any[] = references.map(reference => this.session.mirror(reference).node)
    const sum = (): any[] => nodes.flatMap((node, index) => (index ? [' + ', node] : [node]))
    if (this.type === NodeTypes.TEXT_CALL)
      return { content: nodes.length > 1 ? createCompoundExpression(sum(), nodes[0].loc) : nodes[0] }
    return { branches: nodes, children: this.type === NodeTypes.COMPOUND_EXPRESSION ? sum() : nodes }
  }

  /** Brings up to date the fields that have been read before. */
  refresh(): void {
    if (this.fetched) for (const group of this.fetched.keys()) this.fetch(group)
  }

  /** Child nodes are compared by identity, and all else by value. */
  private snapshot(name: string): unknown {
    const value = this.data[name]
    if (name === 'loc') return undefined
    if (this.fields[name] === 'children') return [value].flat()
    return typeof value === 'object'
      ? JSON.stringify(value, (key, part) => (typeof part === 'symbol' ? String(part) : withoutPlaces(key, part)))
      : value
  }

  /** The fields that have been edited. */
  editedFields(): string[] {
    const isSame = (a: unknown, b: unknown): boolean =>
      Array.isArray(a) && Array.isArray(b)
        ? a.length === b.length && a.every((item, index) => item === b[index])
        : a === b
    return [...(this.agreed ?? [])]
      .filter(([name, agreed]) => !isSame(agreed, this.snapshot(name)))
      .map(([name]) => name)
  }

  /** Adds a record of the edits, if there are any. */
  recordEdits(recorder: Recorder): void {
    const edited = this.editedFields()
    if (!edited.length) return
    const record: NodeRecord = { handle: this.handle, type: this.type }
    for (const name of edited) {
      Object.assign(
        record,
        recorder.field(this.data, name) ?? refuseEdit(`changing \`${name}\` of a node of type ${NodeTypes[this.type]}`),
      )
      this.markFetched(this.fields[name]!, undefined)
    }
    recorder.records.push(record)
  }
}

/** The key under which a proxy gives its mirror. */
export const MIRROR = Symbol('mirror')
