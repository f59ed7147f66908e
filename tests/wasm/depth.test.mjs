// Input that is too deep for WebAssembly's stack is an error like any other, and the next call works.
import assert from 'node:assert/strict'
import test from 'node:test'
import { compile, compileSfc, init, parse, vue2 } from 'olivine/wasm'
import { needsWasm } from '../support/wasm.mjs'

const nest = (depth, open, inner, close = '') => open.repeat(depth) + inner + close.repeat(depth)

const EXPRESSIONS = [
  depth => nest(depth, '(', 'a', ')'),
  depth => nest(depth, '[', 'a', ']'),
  depth => nest(depth, '!', 'a'),
  depth => nest(depth, 'a => ', 'a'),
  depth => nest(depth, 'a ? b : ', 'c'),
  depth => nest(depth, 'a + ', 'b'),
]

const TEMPLATES = [
  depth => nest(depth, '<b :id="a">', '{{ a }}', '</b>'),
  depth => `<p>${nest(depth - 1, '<b v-for="a in a" :key="a">', '{{ a }}', '</b>')}</p>`,
  ...EXPRESSIONS.map(expression => depth => `<p :id="${expression(depth)}" />`),
]

const COMPONENTS = [
  ...TEMPLATES.map(template => depth => `<template>${template(depth)}</template>`),
  ...EXPRESSIONS.map(expression => depth => `<script setup>const x = ${expression(depth)}</script>`),
  depth => `<script setup lang="ts">defineProps<${nest(depth, 'Partial<', '{ a: 1 }', '>')}>()</script>`,
  depth => `<template><p /></template><style scoped>${nest(depth, 'a {', 'b: c', '}')}</style>`,
]

function vue3Errors(compiler, source, options) {
  const errors = []
  compiler(source, { ...options, prefixIdentifiers: true, onError: error => errors.push(error.message) })
  return errors
}

const ENTRY_POINTS = {
  compile: [TEMPLATES, source => vue3Errors(compile, source)],
  'compile for the server': [TEMPLATES, source => vue3Errors(compile, source, { ssr: true })],
  'compile with a transform': [
    TEMPLATES,
    source => vue3Errors(compile, source, { nodeTransforms: [node => void node.tag] }),
  ],
  compileSfc: [COMPONENTS, source => compileSfc(source, { stripTypes: true }).errors.map(error => error.message)],
  'vue2.compile': [TEMPLATES, source => vue2.compile(source).errors],
}

for (const [name, [shapes, errorsOf]] of Object.entries(ENTRY_POINTS)) {
  test(`${name} takes 256 levels, and refuses what is too deep`, needsWasm, async () => {
    await init()
    const ordinary = () => compileSfc('<script setup>const a = 1</script><template><p>{{ a + 1 }}</p></template>')
    const before = ordinary()
    for (const shape of shapes) {
      assert.deepEqual(errorsOf(shape(256)), [], shape(2))
      for (const depth of [50_000, 200_000]) assert.match(errorsOf(shape(depth)).join(), /limit/, shape(2))
      assert.deepEqual(ordinary(), before)
    }
  })
}

const OVERFLOW = `<p :id="${EXPRESSIONS[0](50_000)}" />`

test('an overflow is thrown or reported like any other error', needsWasm, async () => {
  await init()
  assert.throws(() => compile(OVERFLOW, { prefixIdentifiers: true }), {
    name: 'SyntaxError',
    message: /WebAssembly call stack/,
  })
  assert.match(vue3Errors(parse, OVERFLOW)[0], /WebAssembly call stack/)
  assert.match(
    compileSfc(`<template>${OVERFLOW}</template>`, { filename: 'Deep.vue' }).errors[0].message,
    /^Deep\.vue: .*call stack/,
  )
})

test('an overflow inside a callback does not spoil the compilation around it', needsWasm, async () => {
  await init()
  const overflow = node => {
    assert.match(vue3Errors(compile, OVERFLOW)[0], /call stack/)
    if (node.tag === 'b') node.tag = 'i'
  }
  assert.equal(
    compile('<p><b>{{ a }}</b></p>', { nodeTransforms: [overflow] }).code,
    compile('<p><i>{{ a }}</i></p>').code,
  )
})

test('a flat template has no depth', needsWasm, async () => {
  await init()
  const flat = `<p>${'<b :id="a">{{ b }}</b>'.repeat(10_000)}</p>`
  assert.deepEqual(
    [
      vue3Errors(compile, flat),
      vue3Errors(compile, flat, { ssr: true }),
      vue2.compile(flat).errors,
      vue2.ssrCompile(flat).errors,
    ].flat(),
    [],
  )
})

test('a thousand v-else-if branches compile', needsWasm, async () => {
  await init()
  const chain = `<p><b v-if="a" />${'<b v-else-if="b" />'.repeat(1000)}</p>`
  assert.deepEqual([vue3Errors(compile, chain), vue2.compile(chain).errors], [[], []])
})
