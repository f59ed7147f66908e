// Server output, rendered by the real server renderer and hydrated by the client output.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import test from 'node:test'
import { compile } from 'olivine/compiler-ssr'
import { render, ssrRender, Vue, warnings, withWarnings } from './page.mjs'

const { renderToString } = createRequire(import.meta.url)('vue/server-renderer')

const CARD = '<section><slot :size="2" /><slot name="foot">no foot</slot></section>'

/** Returns the page after hydration, having checked that it found no mismatch and changed nothing. */
async function hydrated(t, template, data) {
  const logged = t.mock.method(console, 'error', () => {})
  const state = Vue.reactive(data)
  const app = compiled => {
    // Wrapper has no template, so it takes the vnode form of its slot.
    const components = { Card: compiled(CARD), Wrapper: (_, { slots }) => Vue.h('nav', slots.default()) }
    const directives = { mark: { getSSRProps: ({ value }) => ({ title: value }) } }
    return withWarnings(Vue.createSSRApp({ ...compiled(template), components, directives, setup: () => state }))
  }
  const root = document.createElement('div')
  root.innerHTML = await renderToString(app(source => ({ ssrRender: ssrRender(source) })))
  const elements = [...root.querySelectorAll('*')]
  app(source => ({ render: render(source) })).mount(root)
  assert.deepEqual([warnings.splice(0), logged.mock.calls], [[], []])
  assert.ok(elements.every(element => root.contains(element)))
  return { root, state }
}

const TEMPLATES = {
  'branches and loops': [
    '<p v-if="no">a</p><template v-else><i v-for="n in 2" :key="n">{{ n }}</i></template><b v-if="no" />',
    '12',
  ],
  'attributes and directives': [
    '<p class="a" :class="{ b: yes }" style="top: 0" v-bind="{ id: text }"><i v-show="no" v-text="text" /><b v-html="text" v-mark="text" /></p>',
    'hihi',
  ],
  'components and slots': [
    '<Card id="x" v-slot="{ size }">{{ size }}<Wrapper><b v-if="yes">{{ text }}</b></Wrapper></Card>',
    '2hino foot',
  ],
  'built-in components': [
    '<div><Transition><p v-if="yes">a</p></Transition><TransitionGroup tag="ul"><li v-for="n in 2" :key="n">{{ n }}</li></TransitionGroup><Suspense><p>b</p></Suspense><KeepAlive><Card /></KeepAlive></div>',
    'a12bno foot',
  ],
}

for (const [name, [template, text]] of Object.entries(TEMPLATES)) {
  test(`hydrates ${name}`, async t => {
    t.mock.method(console, 'info', () => {})
    const { root } = await hydrated(t, template, { yes: true, no: false, text: 'hi' })
    assert.equal(root.textContent, text)
  })
}

test('form controls carry their state in the HTML, and come alive', async t => {
  const template = `<form><input v-model="text"><input type="checkbox" v-model="yes"><input type="radio" value="hi" v-model="text">
    <textarea v-model="text" /><select v-model="text"><option value="no" /><option value="hi" /></select><output>{{ text }}</output></form>`
  const { root, state } = await hydrated(t, template, { yes: true, text: 'hi' })
  assert.equal(root.querySelectorAll('input[value=hi]:not([type]), [checked], option[value=hi][selected]').length, 4)
  assert.equal(root.querySelector('textarea').textContent, 'hi')
  state.text = 'bye'
  await Vue.nextTick()
  assert.equal(root.querySelector('output').textContent, 'bye')
})

test('teleported content goes to its target', async () => {
  const context = {}
  await renderToString(
    Vue.createSSRApp({ ssrRender: ssrRender('<Teleport to="#far"><b>{{ 1 + 1 }}</b></Teleport>') }),
    context,
  )
  assert.match(context.teleports['#far'], /<b>2<\/b>/)
})

test('text and attribute values stay text, whether written or bound', async t => {
  const text = '<b>"\'`\\n\\ ${globalThis.leaked = 1} &amp; </p>'
  const written = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;')
  const pair = `<p title="${written}">${written}</p><p :title="text">{{ text }}</p>`
  const { root } = await hydrated(t, `<div>${pair}<Card>${pair}</Card><Wrapper>${pair}</Wrapper></div>`, { text })
  const found = [...root.querySelectorAll('p')].flatMap(({ title, textContent }) => [title, textContent])
  assert.deepEqual(found, Array(12).fill(text))
  assert.equal(globalThis.leaked, undefined)
})

test('v-model and v-show without a value get a located error', () => {
  for (const [tag, directive, code] of [
    ['input', 'v-model', 41],
    ['select', 'v-model', 41],
    ['textarea', 'v-model', 41],
    ['Card', 'v-model', 41],
    ['p', 'v-show', 62],
    ['Card', 'v-show', 62],
  ]) {
    const hasPlace = error => error.code === code && error.loc.start.line === 2 && error.loc.source === directive
    assert.throws(() => compile(`<${tag}\n${directive} />`), hasPlace, `${directive} on <${tag}>`)
  }
})
