// The explorer: one state, an analysis of it, and the panes that show that.
import { css } from '@codemirror/lang-css'
import { html } from '@codemirror/lang-html'
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript'
import { vue } from '@codemirror/lang-vue'
import type { Extension } from '@codemirror/state'
import { EditorView, placeholder } from '@codemirror/view'
import { init } from '../../js/wasm/browser.mjs'
import { analyse } from './analysis'
import { createOptions, onChoice, showControls } from './controls'
import { byId, debounced } from './dom'
import { createEditor, editable, highlight, readOnly, reveal, setText, wholeCall } from './editor'
import { astPane } from './panes/ast'
import { decisionsPane } from './panes/decisions'
import { showProblems } from './panes/problems'
import { preview, suspendPreview } from './preview/host'
import { type Choices, fromFragment, sampleFor, type State, toFragment } from './state'

let state = fromFragment(location.hash)
showControls(state)
try {
  await init()
} catch (error) {
  Object.assign(byId('status'), { className: 'error', textContent: `The compiler did not load. ${error}` })
  throw error
}

let analysis = analyse(state)
/** Until the source is first focused, its cursor is not one that the user has put there. */
let hasCursor = false
/** What was typed under the other kind of input, for when the switch comes back. */
const drafts: Partial<Record<State['kind'], string>> = {}

/** An editor cannot be updated from inside its own update, so what follows from one waits. */
const onEdit = (field: 'source' | 'data'): Extension =>
  EditorView.updateListener.of(({ view, docChanged, selectionSet }) => {
    if (!docChanged && !selectionSet) return
    queueMicrotask(() => {
      const text = view.state.doc.toString()
      if (text !== state[field]) update({ [field]: text })
      else if (field === 'source') showLink()
    })
  })

const source = createEditor(byId('source'), 'Source', state.source, editable, vue({ base: html() }), onEdit('source'))
const data = createEditor(
  byId('data'),
  'Data',
  state.data,
  editable,
  javascriptLanguage.configure({ top: 'SingleExpression' }),
  onEdit('data'),
)
const code = createEditor(
  byId('code'),
  'Generated code',
  '',
  readOnly,
  javascript({ typescript: true }),
  placeholder('No code: the source has errors.'),
)
const styles = createEditor(
  byId('css'),
  'Generated CSS',
  '',
  readOnly,
  css(),
  placeholder('No CSS: it comes from the <style> blocks of a .vue file.'),
)

function goTo(offset: number): void {
  source.dispatch({ selection: { anchor: Math.min(offset, source.state.doc.length) }, scrollIntoView: true })
  source.focus()
}

function showLink(): void {
  const link = hasCursor ? analysis.linkAt(source.state.selection.main.head) : undefined
  highlight(source, link ? [link.source] : [])
  highlight(code, link?.generated.map(range => wholeCall(code, range)) ?? [])
  if (link) reveal(code, link.generated.at(-1)!.from)
}

function showPane(): void {
  if (state.pane === 'ast') byId('ast').replaceChildren(astPane(analysis.ast, state.target === 'vue2'))
  if (state.pane === 'decisions') {
    byId('decisions').replaceChildren(
      decisionsPane(analysis.decisions, source.state.doc, state.target === 'server', goTo),
    )
  }
}

function showPreview(): void {
  if (analysis.problems.some(({ severity }) => severity === 'error')) return suspendPreview('The source has errors.')
  try {
    preview(analysis.program())
  } catch (error) {
    suspendPreview((error as Error).message)
  }
}

function showAnalysis(): void {
  setText(code, analysis.code)
  setText(styles, analysis.css)
  showProblems(analysis.problems, source, goTo)
  const errors = analysis.problems.filter(({ severity }) => severity === 'error').length
  const summary = errors ? `${errors} error${errors > 1 ? 's' : ''}` : 'The cursor highlights its code.'
  Object.assign(byId('status'), { className: errors ? 'error' : '', textContent: summary })
  showPane()
  showLink()
}

const previewSoon = debounced(250, showPreview)
// Browsers limit how often the URL can change.
const saveSoon = debounced(250, () => history.replaceState(null, '', toFragment(state)))

function update(change: Partial<State>): void {
  state = { ...state, ...change }
  showControls(state)
  saveSoon()
  if (Object.keys(change).every(name => name === 'pane')) return showPane()
  setText(source, state.source)
  setText(data, state.data)
  analysis = analyse(state)
  showAnalysis()
  previewSoon()
}

/** A sample gives way to the sample for the new choice. What was typed is never lost. */
function choose(change: Partial<Choices>): void {
  if (change.pane) return update(change)
  drafts[state.kind] = state.source === sampleFor(state) ? undefined : state.source
  const next = { ...state, ...change }
  update({ ...change, source: drafts[next.kind] ?? sampleFor(next) })
}

createOptions(change => update({ options: { ...state.options, ...change } }))
onChoice(choose)
source.contentDOM.addEventListener('focus', () => (hasCursor = true))
addEventListener('hashchange', () => update(fromFragment(location.hash)))
showControls(state)
showAnalysis()
showPreview()
