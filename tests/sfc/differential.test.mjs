// Olivine against @vue/compiler-sfc.
import assert from 'node:assert/strict'
import test, { mock } from 'node:test'
import { realComponents } from '../support/corpus.mjs'
import { damaged } from '../support/damage.mjs'
import { seeded } from '../support/random.mjs'
import { recordedVerdicts, seeds } from '../support/verdicts.mjs'
import { generators } from './generate.mjs'
import { compare } from './support.mjs'

const assertVerdicts = recordedVerdicts('sfc')
const MODES = [
  { genDefaultAs: '_sfc_main' },
  { inlineTemplate: true, isProd: true },
  { inlineTemplate: true, templateOptions: { ssr: true } },
]

mock.method(console, 'warn', () => {})
const components = realComponents()

function runSeeded(t, input) {
  const verdicts = seeds(500).map(seed => {
    const { source, options } = input(seeded(seed))
    return compare(source, options, `seed ${seed}:\n${source}`)
  })
  assertVerdicts(t, verdicts)
}

test('real components give the same blocks, code and bindings', t => {
  const verdicts = components.flatMap(({ name, filename, source }) =>
    MODES.map(mode => compare(source, { ...mode, filename }, name)),
  )
  assertVerdicts(t, verdicts)
})

test('real components saved with CRLF and a byte order mark give the same', t => {
  const verdicts = components
    .filter((_, index) => index % 5 === 0)
    .map(({ name, filename, source }) => compare(`\ufeff${source.replace(/\r?\n/g, '\r\n')}`, { filename }, name))
  assertVerdicts(t, verdicts)
})

test('generated components', t => runSeeded(t, random => generators(random).component()))

test('real components in mid-edit', t =>
  runSeeded(t, random => {
    const pick = items => items[Math.floor(random() * items.length)]
    const { filename, source } = pick(components)
    return { source: damaged(source, random), options: { ...pick(MODES), filename } }
  }))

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
