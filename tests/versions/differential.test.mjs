// Real components against the other releases whose bytes are promised.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { recordedVerdicts } from '../support/verdicts.mjs'
import { compilersOf, judge, realComponentJobs } from './release.mjs'
import { VAPOR_VERSION, requireOf } from './support.mjs'

const assertVerdicts = recordedVerdicts('versions')
const jobs = realComponentJobs(3)

for (const version of ['3.5.43', VAPOR_VERSION]) {
  test(`real components give the bytes of ${version}, for client and server`, t => {
    t.mock.method(console, 'warn', () => {})
    const compilers = compilersOf(requireOf(version))
    assert.equal(compilers.theirs.sfc.version, version)
    const verdicts = jobs.map(job => {
      const { verdict, ours, theirs } = judge(job, compilers)
      assert.equal(ours, theirs, `${job.name}, among ${job.kind}\nofficial:\n${theirs}\nolivine:\n${ours}`)
      return verdict
    })
    assertVerdicts(t, verdicts)
  })
}
