// What surrounds Vapor's code: source maps, transforms written in JavaScript, and a Vue that has no Vapor mode.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import * as official35 from '@vue/compiler-sfc'
import { compileSfc } from 'olivine'
import * as olivine from 'olivine/compiler-sfc'
import { compile } from 'olivine/compiler-vapor'
import { SourceMapConsumer } from 'source-map-js'
import { VAPOR_VERSION, requireOf, vueFolder } from './support.mjs'

const official = requireOf(VAPOR_VERSION)('@vue/compiler-sfc')
const filename = path.resolve(vueFolder(VAPOR_VERSION), '../../App.vue')
// The app is the one in that folder, and not this repository, which has Vue 3.5.
process.chdir(path.dirname(filename))

const TEMPLATE = `
  <p :title="heading" @click="choose(chosen)">静か😀 {{ visitor.name }}</p>
  <input v-if="isOpen" v-model="draft" />
  <Row v-for="entry in entries" :key="entry.id" :label="prefix + entry.id" />
`
const NAMES = ['heading', 'choose', 'chosen', 'visitor', 'isOpen', 'draft', 'entries', 'prefix']
const COMPONENT = `<script setup vapor>
import { ${NAMES.join(', ')} } from './state'
</script>

<template>${TEMPLATE}</template>`

/** Asserts that the last use of each name in the code maps to its last in the source. */
function assertMapsNames({ code, map }, source) {
  const consumer = new SourceMapConsumer(map)
  const placeOf = (text, pattern) => {
    const lines = text.slice(0, Array.from(text.matchAll(pattern)).at(-1).index).split('\n')
    return { line: lines.length, column: lines.at(-1).length }
  }
  for (const name of NAMES) {
    const pattern = new RegExp(`\\b${name}\\b`, 'g')
    const { line, column } = consumer.originalPositionFor(placeOf(code, pattern))
    assert.deepEqual({ name, line, column }, { name, ...placeOf(source, pattern) })
  }
}

/** The script with its template inlined, as in a production build. */
function inlined(compiler, source, { compilerOptions, ...options } = {}) {
  compiler.parseCache.clear()
  const file = options.filename ?? filename
  const { descriptor } = compiler.parse(source, { filename: file })
  const templateOptions = { compilerOptions }
  const script = compiler.compileScript(descriptor, { id: 'x', inlineTemplate: true, templateOptions, ...options })
  return { code: script.content, map: script.map }
}

const template = (compiler, source, compilerOptions, options) =>
  compiler.compileTemplate({ source, filename, id: 'x', vapor: true, compilerOptions, ...options })

test('source maps point at the names', () => {
  assertMapsNames(compile(TEMPLATE, { prefixIdentifiers: true, sourceMap: true }), TEMPLATE)
  assertMapsNames(template(olivine, TEMPLATE), TEMPLATE)
  assertMapsNames(inlined(olivine, COMPONENT), COMPONENT)
  for (const isProd of [false, true])
    assertMapsNames(compileSfc(COMPONENT, { filename, isProd, sourceMap: true }), COMPONENT)
})

test('on Vue 3.5, what asks for Vapor gets the official bytes and a warning', t => {
  const warn = t.mock.method(console, 'warn', () => {})
  const on35 = { filename: path.resolve('App.vue'), vueVersion: '3.5.48' }
  const plain = COMPONENT.replace(' vapor', '')
  const SAYS = /Vapor.*3\.6/s

  for (const [source, options] of [
    [COMPONENT, on35],
    [plain.replace('<template>', '<template vapor>'), on35],
    [plain, { ...on35, vapor: true }],
  ]) {
    assert.equal(inlined(olivine, source, options).code, inlined(official35, source, options).code)
    const { code, warnings } = compileSfc(source, { ...options, isProd: true })
    assert.equal(code, compileSfc(plain, { ...on35, isProd: true }).code)
    assert.equal(warnings.length, 1)
    assert.match(warnings[0].message, SAYS)
  }
  assert.match(warn.mock.calls[0].arguments[0], SAYS)

  const { code, tips } = template(olivine, TEMPLATE, {}, on35)
  assert.equal(code, template(official35, TEMPLATE, {}, on35).code)
  assert.match(tips.join(), SAYS)
})

test('a transform can take the warnings, as that of plugin-vue does', t => {
  const source = '<script setup vapor>const a = 1</script><template><p @[a].delegate="a" /></template>'
  const places = []
  function collectWarnings(node, context) {
    if (node === context.root) context.onWarn = ({ loc }) => places.push(loc.start.offset)
  }
  const { code } = inlined(olivine, source, { compilerOptions: { nodeTransforms: [collectWarnings] } })
  assert.deepEqual(places, [source.indexOf('delegate')])
  t.mock.method(console, 'warn', () => {})
  assert.equal(code, inlined(official, source).code)
})

test('a transform can edit the props', () => {
  const stripTestIds = node => {
    if (node.type === 1) node.props = node.props.filter(prop => (prop.arg?.content ?? prop.name) !== 'data-test')
  }
  const source = '<ul data-test="a"><li v-for="a in b" :data-test="a" :id="a"><Row data-test="c" /></li></ul>'
  const expected = template(official, source.replace(/ :?data-test="."/g, '')).code
  assert.equal(template(olivine, source, { nodeTransforms: [stripTestIds] }).code, expected)
})

test('a transform that takes part in making the code is refused by name', () => {
  const addsHelper = (_, context) => void context.helper(Symbol('mine'))
  const addsOperation = (_, context) => context.registerOperation({})
  const wayIn = [
    options => compile('<p v-mine />', options),
    options => template(olivine, '<p v-mine />', options),
    options => inlined(olivine, COMPONENT, { compilerOptions: options }),
  ]
  for (const run of wayIn) {
    assert.throws(() => run({ nodeTransforms: [addsHelper] }), /`context\.helper`.*`addsHelper`/)
    assert.throws(() => run({ nodeTransforms: [addsOperation] }), /`context\.registerOperation`.*`addsOperation`/)
    assert.throws(() => run({ nodeTransforms: [() => {}, (_, { ir }) => ir] }), /`context\.ir`.*nodeTransforms\[1]/)
  }
  const directiveTransforms = { mine: () => ({ props: [] }) }
  assert.throws(() => compile('<p v-mine />', { directiveTransforms }), /Vapor.*`v-mine`/)
  assert.match(template(olivine, '<p v-mine />', { directiveTransforms }).errors[0].message, /Vapor.*`v-mine`/)
  assert.throws(() => inlined(olivine, COMPONENT, { compilerOptions: { directiveTransforms } }), /Vapor.*`v-mine`/)
})
