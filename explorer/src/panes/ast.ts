// The syntax tree as an outline. A branch is built when it is opened.
import { NodeTypes } from '../../../js/compiler-dom/ast'
import { make } from '../dom'

type Branch = Record<string, any>

const VUE2_TYPES = ['', 'Element', 'Expression', 'Text']
/** The outline starts open down to this depth, along the lists of children. */
const OPEN_DEPTH = 5

function summaryOf(node: Branch, isVue2: boolean): (Node | string)[] {
  if (Array.isArray(node)) return [`[${node.length}]`]
  if (node.start?.line) return [`${node.start.line}:${node.start.column}–${node.end.line}:${node.end.column}`]
  if (typeof node.type !== 'number') return ['{…}']
  const detail = [node.tag, node.rawName, node.name, node.text, node.content, node.content?.content].find(
    it => typeof it === 'string',
  )
  const type = make('span', { className: 'tok-name' }, (isVue2 ? VUE2_TYPES : NodeTypes)[node.type])
  return detail === undefined
    ? [type]
    : [type, ' ', make('span', { className: 'tok-string' }, JSON.stringify(detail.slice(0, 40)))]
}

export function astPane(root: unknown, isVue2: boolean): HTMLElement {
  const entry = (key: string, value: unknown, depth: number, startsOpen: boolean): HTMLElement => {
    const label = key && make('span', { className: 'key' }, `${key}: `)
    if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) {
      return make(
        'div',
        {},
        label,
        make('span', { className: typeof value === 'string' ? 'tok-string' : 'tok-number' }, JSON.stringify(value)),
      )
    }
    const branch = make('details', { open: startsOpen }, make('summary', {}, label, ...summaryOf(value, isVue2)))
    const fill = (): void => {
      if (!branch.open || branch.childElementCount > 1) return
      for (const [name, field] of Object.entries(value)) {
        if (field === undefined || typeof field === 'function' || name === 'parent') continue
        // The summary names the type.
        if (name === 'type' && typeof field === 'number') continue
        const isOnPath =
          name === 'children' ||
          (key === 'children' && field.children?.length > 0 && !/^(script|style)$/.test(field.tag))
        branch.append(entry(name, field, depth + 1, isOnPath && depth < OPEN_DEPTH))
      }
    }
    branch.ontoggle = fill
    fill()
    return branch
  }
  return root ? entry('', root, 0, true) : make('p', { className: 'note' }, 'There is no tree.')
}
