// The editor of the source. Each kind of input has a document of its own, with its own cursor and undo history.
import { html } from '@codemirror/lang-html'
import { vue } from '@codemirror/lang-vue'
import type { EditorState, Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { byId } from './dom'
import { createDocument, editable, setText } from './editor'
import { sourceOf, type State } from './state'

export class SourceEditor {
  readonly view: EditorView
  private readonly parked: Partial<Record<State['kind'], EditorState>> = {}
  private kind: State['kind']

  constructor(
    state: State,
    private readonly listener: Extension,
  ) {
    this.kind = state.kind
    this.view = new EditorView({ parent: byId('source'), state: this.newDocument(sourceOf(state)) })
  }

  private newDocument(text: string): EditorState {
    return createDocument('Source', text, editable, vue({ base: html({ autoCloseTags: false }) }), this.listener)
  }

  /** Text that takes the place of typed text can be undone. One sample in the place of another cannot. */
  show(state: State, before: State): void {
    const { view } = this
    if (state.kind !== this.kind) {
      this.parked[this.kind] = view.state
      this.kind = state.kind
      view.setState(this.parked[state.kind] ?? this.newDocument(sourceOf({ ...before, kind: state.kind })))
    }
    const [text, isSample] = [sourceOf(state), [state, before].every(it => it.sources[state.kind] === undefined)]
    if (isSample && view.state.doc.toString() !== text) view.setState(this.newDocument(text))
    else setText(view, text)
  }
}
