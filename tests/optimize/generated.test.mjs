// Generated components show and call the same with the optimiser as without it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { generate as generateForModes } from '../modes/generate.mjs'
import { RUNTIMES } from '../modes/modes.mjs'
import { startRunner } from '../modes/run.mjs'
import { shrink } from '../modes/shrink.mjs'
import { print } from '../modes/tree.mjs'
import { needsBrowser } from '../support/browser.mjs'
import { recordedVerdicts, seeds } from '../support/verdicts.mjs'
import { VAPOR_VERSION, requireOf } from '../versions/support.mjs'
import { filesOf } from './components.mjs'
import { generate } from './generate.mjs'

const BATCH = 50
const holdVerdicts = recordedVerdicts('optimize')

const SETTINGS = {
  development: { runtime: 'development', create: 'createApp', client: {} },
  production: { runtime: 'production', create: 'createApp', client: { isProd: true } },
  hydration: { runtime: 'hydrating', create: 'createSSRApp', client: { isProd: true }, server: { isProd: true } },
  'Vue 3.6': { runtime: 'vaporProduction', create: 'createApp', client: { isProd: true, vueVersion: VAPOR_VERSION } },
  'Vue 3.4': { runtime: 'v34', create: 'createApp', client: { isProd: true, vueVersion: '3.4.38' } },
  // The components use syntax of 3.4, which leaves no trace in the code.
  'Vue 3.2': { runtime: 'v32', create: 'createApp', client: { isProd: true, vueVersion: '3.4.38' } },
}
const runtimeOf = version => requireOf(version).resolve('./dist/vue.runtime.esm-browser.prod.js')
// A runtime that has hydrated once mounts a shared `v-once` component in another way, so that has a copy of its own.
const runtimes = { ...RUNTIMES, hydrating: RUNTIMES.production, v34: runtimeOf('3.4.38'), v32: runtimeOf('3.2.47') }
const NAMES = Object.keys(SETTINGS)
const withOptimizer = options => options && { ...options, optimize: true }
const MODES = Object.fromEntries(
  Object.entries(SETTINGS).flatMap(([name, mode]) => [
    [name, mode],
    [`${name}, optimised`, { ...mode, client: withOptimizer(mode.client), server: withOptimizer(mode.server) }],
  ]),
)

/** Vue repeats a warning in each render, and there are fewer of those. It logs a mismatch only once in a page's life. */
const outcome = ({ frames, complaints }) => ({
  frames,
  complaints: [...new Set(complaints)].filter(it => !it.startsWith('Hydration completed')).sort(),
})

async function compare(t, count, make, prepare) {
  const run = await startRunner(t, { modes: MODES, runtimes })
  /** For each case, the two outcomes if they differ. */
  async function differences(apps, name) {
    const all = await run(apps.map(prepare), [name, `${name}, optimised`])
    return all.map(traces => {
      const [expected, actual] = Object.values(traces).map(outcome)
      if (expected.complaints.some(complaint => /threw|error/i.test(complaint))) return 'fails without the optimiser'
      return JSON.stringify(expected) === JSON.stringify(actual) ? 'same' : { expected, actual }
    })
  }
  const [all, verdicts] = [seeds(count), []]
  for (let from = 0; from < all.length; from += BATCH) {
    const name = NAMES[(from / BATCH) % NAMES.length]
    const apps = all.slice(from, from + BATCH).map(make)
    for (const [index, verdict] of (await differences(apps, name)).entries()) {
      verdicts.push(verdict)
      if (typeof verdict === 'string') continue
      const small = await shrink(apps[index], async app => typeof (await differences([app], name))[0] === 'object')
      const [again] = await differences([small], name)
      const { expected, actual } = typeof again === 'string' ? verdict : again
      const templates = Object.values(small.templates).map(print).join('\n')
      t.diagnostic(`Seed ${all[from + index]}, ${name}, ${JSON.stringify(small.steps)}:\n${templates}`)
      assert.deepEqual(actual, expected)
    }
  }
  holdVerdicts(t, verdicts)
}

test('loops and slots over plain, shallow and reactive data', needsBrowser, t =>
  compare(t, 600, generate, app => ({ ...app, files: filesOf(app) })),
)

test('the components that hold the modes to each other', needsBrowser, t =>
  compare(t, 200, generateForModes, app => app),
)
