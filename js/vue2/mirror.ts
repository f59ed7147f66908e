// The copy of the native tree that `modules` and `directives` work on. It notes which fields they touch,
// so that only those have to be compared afterwards, and only the changed ones sent back.
import type { WireElement } from './native'
import { update } from './tree'
import type { ASTElement, ASTIfCondition, ASTNode } from './types'

/** The element, the field, and the JSON of its new value. */
export type Edit = [id: number, field: string, json: string]

/** The fields that can be changed in place. */
const OBJECT_FIELDS: ReadonlySet<string> = new Set(
  'attrsList attrsMap attrs dynamicAttrs props events nativeEvents directives model children ifConditions scopedSlots'.split(
    ' ',
  ),
)

export class Mirror {
  /** The elements themselves, by id. Callbacks get them through proxies. */
  readonly elements: ASTElement[] = []
  private readonly proxies: ASTElement[] = []
  private readonly ids = new Map<object, number>()
  /** For each touched element, the JSON that each field had before it was read, or '' if it was assigned. */
  private readonly touched = new Map<ASTElement, Map<string, string>>()
  private knownToNative = 0

  private readonly handler: ProxyHandler<ASTElement> = {
    get: (element, field) => {
      if (OBJECT_FIELDS.has(field as string) && field in element) {
        const fields = this.touchedFields(element)
        if (!fields.has(field as string)) fields.set(field as string, this.encode(element, field as string))
      }
      return element[field as keyof ASTElement]
    },
    defineProperty: (element, field, descriptor) => {
      if (typeof field === 'string') this.touchedFields(element).set(field, '')
      return Reflect.defineProperty(element, field, descriptor)
    },
    deleteProperty: (element, field) => {
      if (typeof field === 'string' && field in element) this.touchedFields(element).set(field, '')
      return Reflect.deleteProperty(element, field)
    },
  }

  readonly at = (id: number): ASTElement => this.proxies[id]

  receive(changes: WireElement[]): void {
    for (const { id } of changes) if (id === this.elements.length) this.register({} as ASTElement)
    for (const wire of changes) update(this.elements[wire.id], wire, this.at)
    this.knownToNative = this.elements.length
  }

  /** The id of an element. One that a callback made gets the next free id, and is sent whole. */
  idOf(element: ASTElement): number {
    let id = this.ids.get(element)
    if (id === undefined) {
      id = this.register(element)
      for (const field of Object.keys(element)) this.touchedFields(element).set(field, '')
    }
    return id
  }

  /** What callbacks have done since `receive`. */
  takeEdits(): { created: number; edits: Edit[] } {
    const edits: Edit[] = []
    // Encoding a link to a new element adds that element to the map, and so to this loop.
    for (const [element, fields] of this.touched) {
      for (const [field, before] of fields) {
        const json = this.encode(element, field)
        if (json !== before) edits.push([this.idOf(element), field, json])
      }
    }
    this.touched.clear()
    return { created: this.elements.length - this.knownToNative, edits }
  }

  private register(element: ASTElement): number {
    const id = this.elements.push(element) - 1
    this.proxies.push(new Proxy(element, this.handler))
    this.ids.set(element, id).set(this.proxies[id], id)
    return id
  }

  private touchedFields(element: ASTElement): Map<string, string> {
    let fields = this.touched.get(element)
    if (!fields) this.touched.set(element, (fields = new Map()))
    return fields
  }

  private encode(element: ASTElement, field: string): string {
    const value: any = element[field as keyof ASTElement]
    if (value === undefined || value === null) return 'null'
    switch (field) {
      case 'parent':
        return String(this.idOf(value))
      case 'children':
        return JSON.stringify(
          value.map((node: ASTNode) => (node.type === 1 ? this.idOf(node) : { ...node, parent: undefined })),
        )
      case 'ifConditions':
        return JSON.stringify(value.map(({ exp, block }: ASTIfCondition) => ({ exp, block: this.idOf(block) })))
      case 'scopedSlots':
        return JSON.stringify(Object.fromEntries(Object.keys(value).map(name => [name, this.idOf(value[name])])))
      default:
        // Of a function, or of a module's own data, the compiler needs to know only that it is there.
        if (typeof value === 'function' || (typeof value === 'object' && !OBJECT_FIELDS.has(field))) return 'true'
        return JSON.stringify(value)
    }
  }
}
