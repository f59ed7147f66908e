// Errors and warnings: underlined in the source, and listed below it.
import { setDiagnostics } from '@codemirror/lint'
import type { EditorView } from '@codemirror/view'
import type { Problem } from '../analysis/types'
import { byId, make } from '../dom'
import { type GoTo, listOf, placeOf } from './rows'

export function showProblems(problems: Problem[], view: EditorView, goTo: GoTo): void {
  const { doc } = view.state
  const underlines = problems.flatMap(({ range, severity, message }) => {
    if (!range) return []
    const from = Math.min(range.from, doc.length)
    // Many errors point between two characters, where an underline would be invisible.
    const to = range.to > from ? range.to : (view.state.wordAt(from + Number(from < doc.length))?.to ?? from + 1)
    return [{ from, to: Math.min(to, doc.length), severity, message }]
  })
  view.dispatch(setDiagnostics(view.state, underlines))

  const row = ({ range, severity, message }: Problem): HTMLElement =>
    make(
      'li',
      { className: severity },
      make('button', { onclick: () => goTo(range?.from ?? 0) }, range ? placeOf(doc, range.from) : '', message),
    )
  byId('problems').replaceChildren(
    listOf(
      problems.toSorted((a, b) => (a.range?.from ?? 0) - (b.range?.from ?? 0)),
      row,
    ),
  )
}
