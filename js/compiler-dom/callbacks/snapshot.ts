// Lists what the native side would be sent of a field, so that an edit deep inside it can be noticed.
import { NodeTypes } from '../ast'
import { Part } from './node-reply'
import type { LooseNode } from './records'

/** Above every real one. The negative numbers stand for absent values and for the lengths of lists. */
const NO_CONST_TYPE = 4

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

  // V8 compares more quickly where it always meets one type, so these are copies of `add`.
  private addNumber(value: number): void {
    if (this.at < 0) this.values.push(value)
    else if (this.values[this.at++] !== value) this.differs = true
  }

  private addText(value: string): void {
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
    if (typeof value === 'string') {
      this.addText(value)
    } else if (value === undefined) {
      this.addNumber(-1)
    } else if (typeof value !== 'object' || value === null) {
      this.add(value)
    } else if (value.type === NodeTypes.SIMPLE_EXPRESSION) {
      this.addNumber((value.constType ?? NO_CONST_TYPE) * 2 + (value.isStatic ? 1 : 0))
      this.addText(value.content)
    } else if (value.type === NodeTypes.COMPOUND_EXPRESSION) {
      this.addValues(value.children)
    } else {
      // Only a transform makes these.
      this.addText(JSON.stringify(value, withoutPlaces))
    }
  }

  private addValues(values: unknown[] | undefined): void {
    this.addNumber(values ? -3 - values.length : -2)
    if (values) for (let index = 0; index < values.length; index++) this.addValue(values[index])
  }

  private addProp(prop: LooseNode): void {
    this.addNumber(prop.type)
    this.addText(prop.name)
    if (prop.type === NodeTypes.ATTRIBUTE) return this.addValue(prop.value?.content ?? prop.value)
    this.addText(prop.rawName ?? '')
    this.addValue(prop.exp)
    this.addValue(prop.arg)
    this.addValues(prop.modifiers)
    const loop = prop.forParseResult
    if (loop) this.addValues([loop.source, loop.value, loop.key, loop.index])
  }
}
