// Generated components must show the same, and call the same handlers, in every mode.
// OLIVINE_CASES and OLIVINE_SEED choose other cases. A case that differs is shrunk, and printed.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { needsBrowser } from '../support/browser.mjs'
import { recordedVerdicts, seeds } from '../support/verdicts.mjs'
import { search } from './search.mjs'

const check = recordedVerdicts('modes')

test('the modes agree', needsBrowser, async t => {
  const { verdicts, reports } = await search(t, seeds(300))
  check(t, verdicts)
  assert.equal(reports.join('\n'), '')
})

test('without the fixes they do not', needsBrowser, async t => {
  check(t, (await search(t, seeds(100), { options: { bugForBug: true }, shown: 0 })).verdicts)
})
