import type { Range } from './types'

/** The items that a cursor at `offset` is in, innermost first. Between two, it is in the later one. */
export function atCursor<T>(items: T[], offset: number, rangeOf: (item: T) => Range): T[] {
  const touched = items.filter(item => rangeOf(item).from <= offset && offset <= rangeOf(item).to)
  const startsOne = touched.some(item => rangeOf(item).from === offset && rangeOf(item).to > offset)
  const size = (item: T): number => rangeOf(item).to - rangeOf(item).from
  return touched.filter(item => !startsOne || rangeOf(item).to > offset).sort((a, b) => size(a) - size(b))
}
