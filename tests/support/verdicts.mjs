// How many cases of each differential test end in each verdict. The seeds are fixed, so the counts are exact, and
// a case that slips from "the same" to "unjudged" fails the test.
//
//   OLIVINE_UPDATE=1 node --test FILE   records new counts in tests/verdicts, after a change that is meant to move them
//   OLIVINE_CASES, OLIVINE_SEED         make the seeded runs longer or other. Their counts are then only printed.
import './bug-for-bug.mjs'
import assert from 'node:assert/strict'
import fs from 'node:fs'

const { OLIVINE_CASES, OLIVINE_SEED, OLIVINE_UPDATE } = process.env

/** The seeds to run: `count` of them, unless the environment asks for others. */
export const seeds = count =>
  Array.from({ length: Number(OLIVINE_CASES ?? count) }, (_, index) => Number(OLIVINE_SEED ?? 1) + index)

/** Gives a function that holds the verdicts of a test to the counts in tests/verdicts/`suite`.json. */
export function recordedVerdicts(suite) {
  const file = new URL(`../verdicts/${suite}.json`, import.meta.url)
  return (t, verdicts) => {
    const counts = {}
    for (const verdict of verdicts.toSorted()) counts[verdict] = (counts[verdict] ?? 0) + 1
    t.diagnostic(JSON.stringify(counts))
    if (OLIVINE_CASES || OLIVINE_SEED) return
    const recorded = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {}
    if (OLIVINE_UPDATE) return fs.writeFileSync(file, `${JSON.stringify({ ...recorded, [t.name]: counts }, null, 2)}\n`)
    assert.deepEqual(
      counts,
      recorded[t.name],
      `The verdicts were ${JSON.stringify(recorded[t.name])}, and are ${JSON.stringify(counts)}. ` +
        'If that is meant, run this test with OLIVINE_UPDATE=1.',
    )
  }
}
