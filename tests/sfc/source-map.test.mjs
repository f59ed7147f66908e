// Throws from compiled code, and follows the stack trace back through the source map.
import assert from 'node:assert/strict'
import path from 'node:path'
import test from 'node:test'
import { pathToFileURL } from 'node:url'
import { SourceMapConsumer } from 'source-map-js'
import { createRenderer } from 'vue'
import { scratch } from '../support/scratch.mjs'
import { ID, importCompiled, olivine, toHtml } from './support.mjs'

const component = typescript => `<template>
  <p title="é😀" @click="explode">{{ broken ? state.absent.name : '' }}</p>
</template>

<script setup${typescript ? ' lang="ts"' : ''}>
import { reactive } from 'vue'
const { broken } = defineProps${typescript ? '<{ broken?: boolean }>()' : "(['broken'])"}
const state = reactive({})
function explode(event${typescript ? ': Event' : ''}) {
  if (!broken && '😀') throw new Error(event)
}
</script>`

/** Mounts a component on plain objects. Returns the props of its element. */
function mount(Component, props) {
  const element = {}
  const ignore = () => {}
  const patchProp = (_, name, _previous, value) => (element[name] = value)
  const app = createRenderer({
    createElement: () => ({}),
    setElementText: ignore,
    insert: ignore,
    patchProp,
  }).createApp(Component, props)
  app.config.warnHandler = ignore
  app.mount({})
  return element
}

/** Asserts that the top frame of what `run` throws maps to the start of `text` in `source`. */
async function assertThrownAt(run, map, source, text) {
  const error = await (async () => run())().then(
    () => assert.fail('nothing was thrown'),
    thrown => thrown,
  )
  const [line, column] = /Example\.mjs:(\d+):(\d+)/.exec(error.stack).slice(1).map(Number)
  const origin = new SourceMapConsumer(map).originalPositionFor({ line, column: column - 1 })
  const before = source.slice(0, source.indexOf(text)).split('\n')
  assert.deepEqual([origin.source, origin.line, origin.column], ['Example.vue', before.length, before.at(-1).length])
  assert.deepEqual(map.sourcesContent, [source])
}

async function assertBothMap(Component, map, source) {
  await assertThrownAt(() => mount(Component).onClick.call(null, 'event'), map, source, 'new Error')
  await assertThrownAt(() => mount(Component, { broken: true }), map, source, 'name :')
}

for (const isProd of [false, true]) {
  for (const [saved, source] of [
    ['JavaScript', component(false)],
    ['TypeScript with CRLF', component(true).replaceAll('\n', '\r\n')],
  ]) {
    test(`compileSfc maps a handler and a template expression: ${saved}, isProd ${isProd}`, async t => {
      const { module, map } = await importCompiled(t, source, { isProd, sourceMap: true })
      await assertBothMap(module.default, map, source)
    })
  }
}

test('compileSfc maps a template expression on the server', async t => {
  t.mock.method(console, 'warn', () => {})
  const source = component(true)
  const { module, map } = await importCompiled(t, source, { ssr: true, sourceMap: true })
  await assertThrownAt(() => toHtml(module.default, { broken: true }), map, source, 'name :')
})

test('compileScript maps both, with the template inlined', async t => {
  const source = component(false)
  const { descriptor } = olivine.parse(source, { filename: 'Example.vue' })
  const { content, map } = olivine.compileScript(descriptor, { id: ID, inlineTemplate: true })
  const module = await import(
    pathToFileURL(path.join(scratch(t, { 'Example.mjs': content }, { packages: true }), 'Example.mjs'))
  )
  await assertBothMap(module.default, map, source)
})
