// Lists what the native side would be sent of a field, so that an edit deep inside it can be noticed.
import { NodeTypes } from '../ast'
import type { LooseNode } from './records'

export type Snapshot = unknown[]

const withoutPlaces = (key: string, value: unknown): unknown =>
  key === 'loc' || key === 'ast' ? undefined : typeof value === 'symbol' ? String(value) : value

function listValue(list: Snapshot, value: any): void {
  if (typeof value !== 'object' || value === null) {
    list.push(value)
  } else if (value.type === NodeTypes.SIMPLE_EXPRESSION) {
    list.push(value.content, value.isStatic, value.constType)
  } else if (value.type === NodeTypes.COMPOUND_EXPRESSION) {
    listValues(list, value.children)
  } else {
    // Only a transform makes these.
    list.push(JSON.stringify(value, withoutPlaces))
  }
}

function listValues(list: Snapshot, values: unknown[] | undefined): void {
  list.push(values?.length)
  if (values) for (const value of values) listValue(list, value)
}

function listProp(list: Snapshot, prop: LooseNode): void {
  list.push(prop.type, prop.name)
  if (prop.type === NodeTypes.ATTRIBUTE) {
    list.push(prop.value?.content ?? prop.value)
    return
  }
  list.push(prop.rawName)
  listValue(list, prop.exp)
  listValue(list, prop.arg)
  listValues(list, prop.modifiers)
  const loop = prop.forParseResult
  if (loop) listValues(list, [loop.source, loop.value, loop.key, loop.index])
}

export function snapshotOfValue(value: unknown): Snapshot {
  const list: Snapshot = []
  listValue(list, value)
  return list
}

export function snapshotOfProps(props: LooseNode[] | undefined): Snapshot {
  const list: Snapshot = []
  if (props) for (const prop of props) listProp(list, prop)
  return list
}

export function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false
  return true
}
