// Builds vue-template-compiler's AST from the elements that the native compiler sends.
import type { ListChange, WireElement } from './native'
import type { ASTElement } from './types'

function changed<Sent, Item>(list: Item[], change: ListChange<Sent>, convert: (sent: Sent) => Item): Item[] {
  list.length = change[0]
  for (let at = 1; at < change.length; at++) list.push(convert(change[at] as Sent))
  return list
}

/** Brings `element` up to date. `elementAt` gives the object that stands for an id. */
export function update(element: ASTElement, wire: WireElement, elementAt: (id: number) => ASTElement): void {
  const { fields, children, ifConditions, scopedSlots } = wire
  if (fields) {
    const { parent, wrapData, wrapListeners } = fields
    Object.assign(element, fields)
    element.parent = parent === undefined ? undefined : elementAt(parent as number)
    element.children ??= []
    if (wrapData !== undefined) element.wrapData = code => `_b(${code},${wrapData})`
    if (wrapListeners !== undefined) element.wrapListeners = code => `_g(${code},${wrapListeners})`
  }
  if (children) changed(element.children, children, child => (typeof child === 'number' ? elementAt(child) : child))
  if (ifConditions) {
    changed((element.ifConditions ??= []), ifConditions, ({ exp, block }) => ({ exp, block: elementAt(block) }))
  }
  if (scopedSlots) {
    // The compiler only ever adds slots.
    const [, ...added] = scopedSlots
    for (const [name, id] of added.flatMap(slot => Object.entries(slot)))
      (element.scopedSlots ??= {})[name] = elementAt(id)
  }
}

export interface WireTree {
  root: number
  elements: WireElement[]
  /** The elements as callbacks left them, by id, for the fields of their own that they added. */
  edited?: object[]
}

const INSPECT = Symbol.for('nodejs.util.inspect.custom')
const TRAPS = [
  'get',
  'set',
  'has',
  'ownKeys',
  'getOwnPropertyDescriptor',
  'defineProperty',
  'deleteProperty',
  'preventExtensions',
] as const

/**
 * A root element that calls `load` when it is first looked into. A getter would not do: Vue's own tools
 * read `ast` from every result, only to pass it on.
 */
export function lazyRoot(load: () => WireTree): ASTElement {
  const target: ASTElement & { [INSPECT]?: () => unknown } = { [INSPECT]: () => ({ ...root }) } as never
  const handler: ProxyHandler<ASTElement> = {}
  const root = new Proxy(target, handler)
  const fill = (): void => {
    const tree = load()
    for (const trap of TRAPS) delete handler[trap]
    delete target[INSPECT]
    const elements = tree.elements.map(({ id }) => (id === tree.root ? root : ({} as ASTElement)))
    for (const wire of tree.elements) {
      const { children: _, ifConditions: __, scopedSlots: ___, ...own } = (tree.edited?.[wire.id] ?? {}) as ASTElement
      update(Object.assign(elements[wire.id], own), wire, id => elements[id])
    }
  }
  for (const trap of TRAPS) {
    handler[trap] = (...args: unknown[]) => {
      fill()
      return Reflect.apply(Reflect[trap], undefined, args)
    }
  }
  return root
}
