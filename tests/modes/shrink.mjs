// Cuts a case down to what its difference needs.
import { elementsOf } from './tree.mjs'

const NEEDS_PARENT = /^(g|circle|text|foreignObject|mi|tbody|tr|td|option|optgroup|template)$/

const without = (items, index) => items.toSpliced(index, 1)

/** Each list of nodes that is one cut smaller, the large cuts first. */
function* smallerNodes(nodes) {
  for (const index of nodes.keys()) yield without(nodes, index)
  for (const [index, node] of nodes.entries()) {
    if (typeof node === 'string') continue
    if (!/^(svg|foreignObject|math|table|tbody|tr|td|ul|li|dl|dd|dt|select|option)$/.test(node.tag))
      yield nodes.toSpliced(index, 1, ...node.children)
    for (const children of smallerNodes(node.children)) yield nodes.with(index, { ...node, children })
    // A transition that waits for CSS would depend on the clock, and a bare `<template>` is an element.
    for (const [at, prop] of node.props.entries())
      if (!prop.startsWith(':css') && !(node.tag === 'template' && node.props.length === 1))
        yield nodes.with(index, { ...node, props: without(node.props, at) })
  }
}

const smallerRecords = record =>
  Object.keys(record).map((_, index) => Object.fromEntries(without(Object.entries(record), index)))

function* smallerCases(app) {
  for (const [name, nodes] of Object.entries(app.templates))
    for (const { ancestors, ...inner } of elementsOf(nodes))
      if (ancestors.length && !NEEDS_PARENT.test(inner.tag))
        yield { ...app, templates: { ...app.templates, [name]: [inner] } }
  for (const [name, nodes] of Object.entries(app.templates))
    for (const smaller of smallerNodes(nodes))
      if (smaller.length) yield { ...app, templates: { ...app.templates, [name]: smaller } }
  if (app.isScoped) yield { ...app, isScoped: false }
  for (const start of smallerRecords(app.start)) yield { ...app, start }
  for (const index of app.steps.keys()) yield { ...app, steps: without(app.steps, index) }
  for (const [index, step] of app.steps.entries())
    for (const smaller of typeof step === 'string' ? [] : smallerRecords(step))
      yield { ...app, steps: app.steps.with(index, smaller) }
}

/** A case from which nothing can be cut so that `stillFails`. */
export async function shrink(app, stillFails) {
  for (let skipped = 0, hasShrunk = false; ;) {
    const candidate = [...smallerCases(app)][skipped]
    if (!candidate && !hasShrunk) return app
    if (!candidate) [skipped, hasShrunk] = [0, false]
    else if (await stillFails(candidate)) [app, hasShrunk] = [candidate, true]
    else skipped++
  }
}
