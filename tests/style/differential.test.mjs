// Generated style sheets, whole and half typed, against the official compiler.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import official from '@vue/compiler-sfc'
import { compileStyle } from 'olivine/compiler-sfc'
import { seeded } from '../support/random.mjs'
import { recordedVerdicts, seeds } from '../support/verdicts.mjs'
import { halfTyped, styleSheet } from './generate.mjs'

const assertVerdicts = recordedVerdicts('style')

function outcome(compile, options) {
  const { code, errors } = compile({ filename: 'A.vue', id: 'data-v-1a2b', ...options })
  return errors.length > 0 ? `error at ${errors[0].line}:${errors[0].column}` : code
}

function compare(t, optionsFor) {
  // Both compilers warn of each deprecated combinator.
  const { warn } = console
  console.warn = () => {}
  t.after(() => (console.warn = warn))
  const misses = []
  const verdicts = seeds(1000).map(seed => {
    const options = optionsFor(seeded(seed))
    const [ours, theirs] = [compileStyle, official.compileStyle].map(compile => outcome(compile, options))
    if (ours !== theirs) misses.push({ seed, ...options, ours, theirs })
    return ours.startsWith('error at ') ? 'refused' : 'compiled'
  })
  const shortest = misses.sort((a, b) => a.source.length - b.source.length).slice(0, 10)
  assert.equal(misses.length, 0, `${misses.length} differ. The shortest: ${JSON.stringify(shortest, null, 1)}`)
  assertVerdicts(t, verdicts)
}

test('valid style sheets compile to the same bytes', t =>
  compare(t, random => ({
    source: styleSheet(random),
    scoped: random() < 0.9,
    trim: random() < 0.8,
    isProd: random() < 0.3,
  })))

test('half-typed ones give the same bytes, or an error at the same place', t =>
  compare(t, random => ({ source: halfTyped(styleSheet(random), random) })))
