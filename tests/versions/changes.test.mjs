// The table of changes, held against the releases' own compilers.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { test } from 'node:test'
import { compileScript, compileTemplate, parse } from 'olivine/compiler-sfc'
import { behaviour } from './behaviour.mjs'
import { changedComponents } from './changed.mjs'
import { changedComponentJobs, compilersOf, judge } from './release.mjs'
import { VAPOR_VERSION, requireOf } from './support.mjs'

const silence = t => ['warn', 'info', 'error'].forEach(name => t.mock.method(console, name, () => {}))

for (const require of [...['3.5.22', '3.5.43', VAPOR_VERSION].map(requireOf), createRequire(import.meta.url)]) {
  const compilers = compilersOf(require)
  test(`the bytes of ${compilers.theirs.sfc.version}`, t => {
    silence(t)
    for (const job of changedComponentJobs()) {
      const { verdict, ours, theirs } = judge(job, compilers)
      assert.equal(verdict, 'same', `${job.name}, among ${job.kind}\nofficial:\n${theirs}\nolivine:\n${ours}`)
    }
  })
}

/** What these releases compile into code that throws, as they have no such macro. */
const LACKED = {
  '3.2.47': ['defineOptions', 'defineModel without its option', 'a local model', 'a model of text or a boolean'],
  '3.3.13': ['defineModel without its option'],
}

for (const version of ['3.2.47', '3.3.13', '3.4.38', '3.5.0']) {
  test(`the behaviour of ${version}`, async t => {
    silence(t)
    const require = requireOf(version)
    const { ours, theirs } = compilersOf(require)
    for (const entry of changedComponents()) {
      for (const isProd of [false, true]) {
        const isLacked = LACKED[version]?.includes(entry.name)
        const expected = isLacked ? ['refused'] : await behaviour(theirs.sfc, entry, isProd, require)
        assert.deepEqual([entry.name, await behaviour(ours.sfc, entry, isProd, require)], [entry.name, expected])
      }
    }
  })
}

test('a feature that the release lacks is an error that names the release that has it', () => {
  const compile = (script, vueVersion, options) => () => {
    const { descriptor } = parse(`<script setup>${script}</script>`, { filename: 'A.vue' })
    return compileScript(descriptor, { id: 'a', vueVersion, ...options })
  }
  const model = { defineModel: true }
  assert.throws(compile('defineSlots()', '3.2.47'), /A\.vue:1:15.*defineSlots\(\) needs Vue 3\.3.*Vue 3\.2\.47/)
  assert.throws(compile('defineModel()', '3.3.4'), /needs Vue 3\.4 or the option `defineModel`/)
  assert.throws(compile('defineModel({ set: a => a })', '3.3.4', model), /`set` needs Vue 3\.4/)
  assert.throws(compile('const [a, b] = defineModel()', '3.3.4', model), /modifiers needs Vue 3\.4/)
  assert.throws(compile('let a = $ref(1)', '3.3.4', { reactivityTransform: true }), /no `reactivityTransform`/)
  const { errors } = compileTemplate({ source: '<p :id />', filename: 'A.vue', id: 'a', vueVersion: '3.3.13' })
  assert.match(errors[0].message, /Vue 3\.4/)
})

test('`propsDestructure` makes destructured props reactive before 3.5', () => {
  const { descriptor } = parse(`<script setup>const { a } = defineProps(['a']); use(a)</script>`)
  const codeWith = options => compileScript(descriptor, { id: 'a', vueVersion: '3.4.38', ...options }).content
  assert.match(codeWith({}), /use\(a\)/)
  assert.match(codeWith({ propsDestructure: true }), /use\(__props\.a\)/)
})
