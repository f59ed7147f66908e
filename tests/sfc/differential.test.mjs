// Olivine against @vue/compiler-sfc. OLIVINE_CASES and OLIVINE_SEED make the seeded runs longer or other.
import assert from 'node:assert/strict'
import test, { mock } from 'node:test'
import { realComponents } from '../support/corpus.mjs'
import { damaged } from '../support/damage.mjs'
import { seeded } from '../support/random.mjs'
import { generators } from './generate.mjs'
import { compare } from './support.mjs'

const CASES = Number(process.env.OLIVINE_CASES ?? 500)
const SEED = Number(process.env.OLIVINE_SEED ?? 1)
const MODES = [
  { genDefaultAs: '_sfc_main' },
  { inlineTemplate: true, isProd: true },
  { inlineTemplate: true, templateOptions: { ssr: true } },
]

mock.method(console, 'warn', () => {})
const components = realComponents()

function runSeeded(t, input) {
  const tally = { compiled: 0, refused: 0, unjudged: 0 }
  for (let seed = SEED; seed < SEED + CASES; seed++) {
    const { source, options } = input(seeded(seed))
    tally[compare(source, options, `seed ${seed}:\n${source}`)]++
  }
  t.diagnostic(JSON.stringify(tally))
  assert.ok(tally.unjudged < CASES * 0.05)
  return tally
}

test('real components give the same blocks, code and bindings', () => {
  const verdicts = components.flatMap(({ name, filename, source }) =>
    MODES.map(mode => compare(source, { ...mode, filename }, name)),
  )
  assert.ok(verdicts.filter(verdict => verdict === 'compiled').length > 1000)
})

test('real components saved with CRLF and a byte order mark give the same', () => {
  for (const { name, filename, source } of components.filter((_, index) => index % 5 === 0)) {
    compare(`\ufeff${source.replace(/\r?\n/g, '\r\n')}`, { filename }, name)
  }
})

test('generated components', t => {
  assert.ok(runSeeded(t, random => generators(random).component()).compiled > CASES * 0.8)
})

test('real components in mid-edit', t => {
  const { compiled, refused } = runSeeded(t, random => {
    const pick = items => items[Math.floor(random() * items.length)]
    const { filename, source } = pick(components)
    return { source: damaged(source, random), options: { ...pick(MODES), filename } }
  })
  assert.ok(compiled > CASES * 0.1 && refused > CASES * 0.1)
})

test('slips that only a strict parser sees are refused', () => {
  const repeats = [
    'let a; var a',
    'f((a, a) => 1)',
    'function f(a) { let { a } = b }',
    '{ class a {} function a() {} }',
    'switch (a) { case 1: let b; default: let b }',
  ]
  for (const slip of [
    'defineSlots<{ a(): () > void }>()',
    'type A = { a: 1 b: 2 }',
    'let  = 1',
    'const static = 1',
    'f(01)',
    'a as B = 1',
    ...repeats,
  ]) {
    assert.equal(compare(`<script setup lang="ts">${slip}</script>`, {}, slip), 'refused')
  }
})
