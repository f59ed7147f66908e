// What the lists that lead back to the source share.
import type { Text } from '@codemirror/state'
import { make } from '../dom'

/** More rows than this would slow down typing, and nobody reads them. */
const MOST_ROWS = 500

export function listOf<T>(items: T[], row: (item: T) => HTMLElement): HTMLElement {
  const list = make('ul', {}, ...items.slice(0, MOST_ROWS).map(row))
  if (items.length > MOST_ROWS) list.append(make('li', { className: 'note' }, `And ${items.length - MOST_ROWS} more.`))
  return list
}

/** `line:column` */
export function placeOf(source: Text, offset: number): HTMLElement {
  const line = source.lineAt(Math.min(offset, source.length))
  return make('span', { className: 'place' }, `${line.number}:${offset - line.from + 1}`)
}
