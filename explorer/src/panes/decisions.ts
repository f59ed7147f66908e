// The optimiser's decisions, node by node.
import type { Text } from '@codemirror/state'
import { countErrors } from '../analysis'
import type { Analysis, Decision, DecisionKind } from '../analysis/types'
import { make } from '../dom'
import type { State } from '../state'
import { listOf, placeOf } from './rows'

const MEANINGS: Record<DecisionKind, [badge: string, meaning: string]> = {
  static: ['static', 'It never changes, so it is made once and cached.'],
  stringified: ['stringified', 'This static run is written as HTML.'],
  hoistedProps: ['hoisted props', 'Its props are made once, outside the render function.'],
  cachedHandler: ['cached', 'The handler is made once.'],
  once: ['once', 'It is rendered once, and then reused.'],
  memoized: ['memoized', 'It is rendered again only when its v-memo changes.'],
  block: ['block', 'It keeps a flat list of the dynamic nodes inside it.'],
  patchFlags: ['', 'Its patch flags say what an update has to compare.'],
  staticRoot: ['static root', 'It is rendered once, by a function of its own.'],
  staticInFor: ['in v-for', 'Each turn of the loop gets its own copy.'],
  staticNode: ['static', 'It never changes, but is too small to get a function of its own.'],
}

function describe({ kind, names }: Decision): HTMLElement {
  const [badge, meaning] = MEANINGS[kind]
  const badges = (kind === 'patchFlags' ? names : [[badge, ...names].join(' ')]).map(text =>
    make('span', { className: `badge ${kind}` }, text),
  )
  return make('span', { className: 'decision' }, ...badges, meaning)
}

const note = (text: string): HTMLElement => make('p', { className: 'note' }, text)

export function decisionsPane(
  analysis: Analysis,
  source: Text,
  target: State['target'],
  goTo: (offset: number) => void,
): HTMLElement {
  if (target === 'server')
    return note('The server renders once and writes strings, so there is nothing to cache or patch.')
  if (target === 'vapor')
    return note(
      'Vapor has no nodes to cache or patch. In its code, what is static is a template, and the rest is an effect.',
    )
  const decisions = analysis.decisions()
  if (decisions.length === 0)
    return note(
      countErrors(analysis) > 0 ? 'The source has errors, so it was not optimised.' : 'The optimiser decided nothing.',
    )
  const byNode = Map.groupBy(decisions, ({ start, end }) => `${start} ${end}`)
  return listOf([...byNode.values()], ofNode => {
    const [{ start, end }] = ofNode
    const text = source
      .sliceString(start, Math.min(end, start + 200))
      .trim()
      .replace(/\s+/g, ' ')
    const heading = make('code', {}, placeOf(source, start), text)
    return make('li', {}, make('button', { onclick: () => goTo(start) }, heading, ...ofNode.map(describe)))
  })
}
