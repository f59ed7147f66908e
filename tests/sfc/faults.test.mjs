// Valid components that the official compiler gets wrong. docs/fixes.md lists them.
import assert from 'node:assert/strict'
import test from 'node:test'
import { compileSfc } from 'olivine'
import { ID, importCompiled, memoryFs, olivine, toHtml } from './support.mjs'

/** Registers a test that gets the compiled module, with the template separate and inlined. */
function testModule(title, source, check, { options, files } = {}) {
  test(title, async t => {
    for (const isProd of [false, true])
      await check((await importCompiled(t, source, { isProd, ...options }, files)).module)
  })
}

const renders = (html, props) => async module => assert.equal(await toHtml(module.default, props), html)
const setup = (script, template = '{{ list }}') =>
  `<script setup lang="ts">\n${script}\n</script><template>${template}</template>`

for (const gone of [
  'defineProps<{ id?: string }>()',
  'defineOptions({ inheritAttrs: false })',
  'const { id } = defineProps(["id"])',
  'type A = 1',
  'const k = 1',
  "import { ref } from 'vue'",
]) {
  const script = `const list = [1]\nlist.push(2)\n${gone}\n;[3].forEach(n => list.push(n))\ndefineEmits([])\n;(list as number[]).reverse()`
  testModule(
    `statements stay apart when \`${gone}\` goes from between them`,
    setup(script, '{{ list.join() }}'),
    renders('3,2,1'),
  )
}

testModule(
  'a hoisted last line does not run into the next part',
  `<script>export const a = 1</script><script setup>const b = []\nimport { ref } from 'vue' // why</script><template>{{ a }}{{ ref.name }}</template>`,
  renders('1ref'),
)

testModule(
  'keys of props that are no identifiers are quoted',
  setup("defineProps<{ '😀'?: string, '1st'?: 1, '—'?: 1 }>()"),
  module => assert.deepEqual(Object.keys(module.default.props), ['😀', '1st', '—']),
)

testModule(
  'a destructured prop with such a key can have a default and be read',
  setup(
    "const { '😀': face = 'x', 'on-pick': pick = () => 'y' } = defineProps(['😀', 'on-pick'])\nconst list = face + typeof pick",
  ),
  async module => assert.match(await toHtml(module.default), /^x/),
)

testModule(
  'a shorthand with a default, in a destructuring assignment, assigns the binding',
  '<script setup>\nlet size = 0\ndefineExpose({ read: () => size })\n</script>\n<template><p @click="({ size = 1 } = $event)" /></template>',
  ({ default: component }) => {
    let exposed
    const state = component.setup({}, { expose: given => (exposed = given) })
    const vnode = typeof state === 'function' ? state({}, []) : component.render({}, [], {}, state)
    assert.deepEqual(
      [{}, { size: 5 }].map(event => (vnode.props.onClick(event), exposed.read())),
      [1, 5],
    )
  },
)

for (const list of [
  'options as default, options',
  'options, options as default',
  'options as default /* , */ , options',
]) {
  testModule(
    `\`export { ${list} }\` keeps its other names`,
    `<script>\nconst options = { name: 'Own' }\nexport { ${list} }\n</script>\n<script setup>\nconst a = 1\n</script>`,
    module => assert.deepEqual([module.options.name, module.default.name], ['Own', 'Own']),
  )
}

testModule(
  'an import in both scripts is dropped from a list that has a default import too',
  `<script>import { b } from './lib.mjs'</script><script setup>import a, { b } from './lib.mjs'</script><template>{{ a }}{{ b }}</template>`,
  renders('12'),
  { files: { 'lib.mjs': 'export default 1; export const b = 2' } },
)

test('the path of an asset is escaped', async t => {
  const { code } = await importCompiled(
    t,
    `<template><img src="./it's.mjs"></template>`,
    {},
    { "it's.mjs": 'export default "url"' },
  )
  const { module } = await importCompiled(
    t,
    `<template><img src="./it's.mjs"></template>`,
    { ssr: true },
    { "it's.mjs": 'export default "url"' },
  )
  assert.match(code, /it\\'s/)
  await renders('<img src="url">')(module)
})

testModule(
  'the name of the file is escaped',
  setup('const list = 1'),
  module => assert.equal(module.default.__name, "Tom's"),
  { options: { filename: "Tom's.vue" } },
)

testModule(
  '`for await` makes setup() asynchronous',
  setup('let list = 0\nfor await (const n of [1, 2]) list += n'),
  renders('3'),
)

testModule('an awaited object literal stays an object', setup('const { list } = await { list: 4 }'), renders('4'))

testModule(
  'a default keeps its parentheses and its star',
  setup('withDefaults(defineProps<{ list?: number, b?: object }>(), { list: (1, 2), *b() { yield 1 } })'),
  renders('2'),
)

testModule(
  'the arguments of defineModel can be in parentheses',
  setup('const list = defineModel(({ default: 7 }))'),
  renders('7'),
)

test('a type that extends itself is an error, not an overflow', () => {
  assert.match(
    compileSfc(setup('interface A extends B {}\ninterface B extends A {}\ndefineProps<A>()')).errors[0].reason,
    /in terms of itself/,
  )
})

test('`extends` in a tsconfig is read through `fs` too', () => {
  const fs = memoryFs({
    '/app/tsconfig.json': '{ "extends": "./base.json" }',
    '/app/base.json': '{ "compilerOptions": { "paths": { "props": ["./a.ts"] } } }',
    '/app/a.ts': 'export type Props = { a: Date }',
  })
  const { descriptor } = olivine.parse(setup("import type { Props } from 'props'\ndefineProps<Props>()"), {
    filename: '/app/A.vue',
  })
  assert.match(olivine.compileScript(descriptor, { id: ID, fs }).content, /a: \{ type: Date/)
})

for (const [what, exported] of [
  ['class', 'class {}'],
  ['function', 'function () {}'],
]) {
  for (const after of [' list.push(1)', '\n[1].forEach(n => list.push(n))', '\n(list).push(1)']) {
    for (const beside of ['', '<script setup>const a = 1</script>']) {
      const source = `<script>export const list = []\nexport default ${exported}${after}</script>${beside}`
      testModule(`a ${what} as the default export ends before ${JSON.stringify(after + beside)}`, source, module =>
        assert.deepEqual(module.list, [1]),
      )
    }
  }
}
