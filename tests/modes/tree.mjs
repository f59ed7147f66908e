// Templates as plain data, so that they can be shrunk and searched. A node is a string of markup, or an element.

/** `props` are attributes and directives as they are written. Falsy ones are left out. */
export const element = (tag, props = [], children = []) => ({ tag, props: props.filter(Boolean), children })

const VOID_TAGS = new Set(['br', 'hr', 'img', 'input', 'col'])

export const print = nodes => nodes.map(node => (typeof node === 'string' ? node : printElement(node))).join('')

function printElement({ tag, props, children }) {
  const start = `<${[tag, ...props].join(' ')}>`
  return VOID_TAGS.has(tag) ? start : `${start}${print(children)}</${tag}>`
}

/** Every element among `nodes` and below them, each with its `ancestors`, the nearest first. */
export const elementsOf = (nodes, ancestors = []) =>
  nodes
    .filter(node => typeof node !== 'string')
    .flatMap(node => [{ ...node, ancestors }, ...elementsOf(node.children, [node, ...ancestors])])
