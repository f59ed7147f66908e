// Lists what the native side would be sent of a field, so that an edit deep inside it can be noticed.
import { NodeTypes } from '../ast'
import { Part } from './node-reply'
import type { LooseNode } from './records'

const withoutPlaces = (key: string, value: unknown): unknown =>
  key === 'loc' || key === 'ast' ? undefined : typeof value === 'symbol' ? String(value) : value

/** One walk both makes the list and checks a field against it. The check is far more common, and allocates nothing. */
export class Snapshot {
  private readonly values: unknown[] = []
  /** How far a check has got. It is -1 while the list is made. */
  private at = -1
  private differs = false

  constructor(
    private readonly part: Part,
    field: unknown,
  ) {
    this.walk(field)
  }

  matches(field: unknown): boolean {
    this.at = 0
    this.differs = false
    this.walk(field)
    return !this.differs && this.at === this.values.length
  }

  private add(value: unknown): void {
    if (this.at < 0) this.values.push(value)
    else if (this.values[this.at++] !== value) this.differs = true
  }

  /** Child nodes are compared by identity, and all else by value. */
  private walk(field: any): void {
    if (this.part === Part.Props) {
      if (field) for (const prop of field) this.addProp(prop)
    } else if (this.part !== Part.Children) {
      this.addValue(field)
    } else if (Array.isArray(field)) {
      for (const child of field) this.add(child)
    } else {
      this.add(field)
    }
  }

  private addValue(value: any): void {
    if (typeof value !== 'object' || value === null) {
      this.add(value)
    } else if (value.type === NodeTypes.SIMPLE_EXPRESSION) {
      this.add(value.content)
      this.add(value.isStatic)
      this.add(value.constType)
    } else if (value.type === NodeTypes.COMPOUND_EXPRESSION) {
      this.addValues(value.children)
    } else {
      // Only a transform makes these.
      this.add(JSON.stringify(value, withoutPlaces))
    }
  }

  private addValues(values: unknown[] | undefined): void {
    this.add(values?.length)
    if (values) for (const value of values) this.addValue(value)
  }

  private addProp(prop: LooseNode): void {
    this.add(prop.type)
    this.add(prop.name)
    if (prop.type === NodeTypes.ATTRIBUTE) return this.add(prop.value?.content ?? prop.value)
    this.add(prop.rawName)
    this.addValue(prop.exp)
    this.addValue(prop.arg)
    this.addValues(prop.modifiers)
    const loop = prop.forParseResult
    if (loop) this.addValues([loop.source, loop.value, loop.key, loop.index])
  }
}
