// Runs generated cases in every mode, and explains each one on which the modes disagree.
import { differences } from './compare.mjs'
import { generate } from './generate.mjs'
import { MODES } from './modes.mjs'
import { startRunner } from './run.mjs'
import { excuse } from './runtime-differences.mjs'
import { shrink } from './shrink.mjs'
import { print } from './tree.mjs'

const BATCH = 100

/** Gives a verdict for each seed, and a report for each of the first `shown` cases that differ. */
export async function search(t, seeds, { modes = MODES, options, shown = 10 } = {}) {
  const run = await startRunner(t, { modes, options })

  async function report(seed, whole, { mode, part, actual: complaint }) {
    const isSame = it => it.mode === mode && it.part === part && (part !== 'complaints' || it.actual === complaint)
    const find = async app => {
      const [traces] = await run([app], [Object.keys(modes)[0], mode])
      return differences(traces, modes).find(it => isSame(it) && !excuse(app, it))
    }
    const app = await shrink(whole, find)
    const { step, expected, actual } = (await find(app)) ?? {}
    const templates = Object.entries(app.templates).filter(
      ([name]) => name === 'App' || print(app.templates.App).includes(name),
    )
    return [
      `Seed ${seed}, ${mode}: the ${part} after ${step} of ${JSON.stringify(app.steps)}, from ${JSON.stringify(app.start)}`,
      ...templates.map(([name, nodes]) => `${name}${app.isScoped ? ' (scoped)' : ''}: ${print(nodes)}`),
      `expected: ${expected}`,
      `actual:   ${actual}`,
    ]
      .map(line => line.replaceAll('\n', '\\n'))
      .join('\n  ')
  }

  const [verdicts, reports] = [[], []]
  for (let from = 0; from < seeds.length; from += BATCH) {
    const cases = seeds.slice(from, from + BATCH).map(generate)
    for (const [index, traces] of (await run(cases)).entries()) {
      const [app, found] = [cases[index], differences(traces, modes)]
      const fault = found.find(it => !excuse(app, it))
      verdicts.push(fault ? `differs: ${fault.mode}` : found.length ? `runtime: ${excuse(app, found[0])}` : 'same')
      if (fault && reports.length < shown) reports.push(await report(seeds[from + index], app, fault))
    }
  }
  return { verdicts, reports }
}
