// The fixes in props and events, on the real runtime: right by default, and wrong with that one fix turned off.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { compileSfc } from 'olivine'
import { createSSRApp, h } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { scratch } from '../support/scratch.mjs'
import { component, optionOf } from './support.mjs'

const FILES = {
  'kit.ts': `export interface Select<M> { many?: M }
    export type Value = boolean | number
    export type Name = 'pick' | 'drop'
    export interface Emits { (event: Name): void }`,
}
const KIT = "import type { Emits, Select, Value } from './kit'"

function compile(t, [script, call, generic], options) {
  const source = component(script, call, generic ? `generic="${generic}"` : '')
  const filename = path.join(scratch(t, FILES), 'A.vue')
  const { code, errors } = compileSfc(source, { filename, vueVersion: '3.5', ...options })
  assert.deepEqual(errors, [])
  return code
}

/** What a component with the compiled options gets when its parent passes `given`, and what Vue warns of. */
async function receive(code, given) {
  const seen = { warnings: [] }
  const setup = (props, { attrs }) => {
    Object.assign(seen, { props: { ...props }, attrs: Object.keys(attrs) })
    return () => h('p')
  }
  const app = createSSRApp({ props: optionOf(code, 'props'), emits: optionOf(code, 'emits'), setup }, given)
  app.config.warnHandler = message => seen.warnings.push(message)
  await renderToString(app)
  return seen
}

for (const [parts, absent] of [
  [['', 'defineProps<{ many?: T }>()', 'T extends boolean = false']],
  [[KIT, 'defineProps<Select<T>>()', 'U, T extends Value']],
  [['', 'defineProps<{ many?: NonNullable<T> | null; other: Unheard }>()', 'T extends boolean']],
  [['', 'defineProps<{ many?: T extends object ? boolean : never }>()', 'T']],
  [['type Flag<T> = T extends 1 ? boolean : string', 'defineProps<{ many?: Flag<1> }>()']],
  [['', 'defineProps<{ many?: Awaited<boolean> }>()']],
  [['interface A { b: boolean }', 'defineProps<{ many?: A[keyof A] }>()']],
  [['', 'defineModel<T>("many")', 'T extends boolean']],
  [['', 'withDefaults(defineProps<{ many?: T }>(), { many: 0 })', 'T extends boolean | number'], 0],
  [['', 'const { many = 0 } = defineProps<{ many?: T }>()', 'T extends boolean | number'], 0],
]) {
  test(`boolean-not-cast: ${parts.join(' ')}`, async t => {
    for (const options of [{}, { isProd: true }, { vueVersion: '3.5.13' }]) {
      const [fixed, official] = [false, ['boolean-not-cast']].map(bugForBug =>
        compile(t, parts, { ...options, bugForBug }),
      )
      assert.equal((await receive(official, { many: '' })).props.many, '')
      assert.equal((await receive(fixed, { many: '' })).props.many, true)
      assert.equal((await receive(fixed, {})).props.many, absent)
      const other = await receive(fixed, { many: 7, other: 1 })
      assert.deepEqual([other.props.many, other.warnings], [7, []])
    }
  })
}

test('wrongly-required', async t => {
  const parts = ['type P = { a: 1; b: 1 } | { a: 2; c: 1 }', 'defineProps<Partial<{ d: 1 }> & P>()']
  const warnings = async (given, bugForBug) => (await receive(compile(t, parts, { bugForBug }), given)).warnings
  assert.deepEqual(await warnings({ a: 1, b: 1 }, false), [])
  assert.deepEqual(await warnings({ b: 1 }, false), ['Missing required prop: "a"'])
  assert.deepEqual(await warnings({ a: 1, b: 1 }, ['wrongly-required']), ['Missing required prop: "c"'])
})

for (const [fix, parts, name] of [
  ['prop-not-declared', ['interface A { a?: 1 }; interface P {}; interface P extends A {}', 'defineProps<P>()'], 'a'],
  ['event-not-declared', ['interface E { pick: 1 }', 'defineEmits<(event: keyof E) => void>()'], 'onPick'],
  ['event-not-declared', ['', 'defineEmits<{ (event: "a"): void; (event: `pi${"ck"}`): void }>()'], 'onPick'],
  ['event-not-declared', [KIT, 'defineEmits<Emits>()'], 'onPick'],
]) {
  test(`${fix}: ${parts.join(' ')}`, async t => {
    const attrs = async bugForBug => (await receive(compile(t, parts, { bugForBug }), { [name]: 1 })).attrs
    assert.deepEqual([await attrs(false), await attrs([fix])], [[], [name]])
  })
}

test('what only looks like those keeps the official code', t => {
  for (const parts of [
    [
      '',
      'defineProps<{ a?: T; b?: U; c?: V; d?: T & boolean; e?: any }>()',
      'T extends boolean | string, U, V extends { a: boolean }',
    ],
    ['type Flag<T> = T extends 1 ? boolean : number', 'defineProps<{ a?: Flag<2>; b?: /* @vue-ignore */ Flag<1> }>()'],
    ['', 'defineProps<{ a: 1; b?: never } | { a: 2; b?: 1 }>(); defineEmits<(event: string) => void>()'],
    ['interface E { "update:a": 1 }', 'defineModel("a"); defineEmits<(event: keyof E) => void>()'],
  ])
    assert.equal(...[false, true].map(bugForBug => compile(t, parts, { bugForBug, id: 'a' }).replace(/__file.*/, '')))
})
