// Times olivine beside the official compilers and Vize, on the same real files, and prints Markdown tables.
// It measures the addon that `npm run build` last built.
//
//   JOB...           some of the jobs in jobs.mjs, or `native` for the stages and the floor; all by default
//   --chart FILE     draw the ratios as an SVG image
//   --profile NAME   the Cargo profile for `native`; `release` by default
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { root, run } from '../scripts/tasks.mjs'
import { chart } from './chart.mjs'
import { loadInputs } from './inputs.mjs'
import { JOBS } from './jobs.mjs'

const VIZE_VERSION = '0.859.0'
/** The compilers take turns, so that a busy spell of the machine does not fall on one alone. */
const ROUNDS = 3

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { chart: { type: 'string' }, profile: { type: 'string', default: 'release' } },
})
const known = [...Object.keys(JOBS), 'native']
const chosen = positionals.length ? positionals : known
if (chosen.some(name => !known.includes(name))) throw new Error(`The jobs are: ${known.join(', ')}.`)

/** Vize's addon is a package for each platform, which npm leaves out on Node 20 unless it is named. */
function installVize() {
  const dir = path.join(root, 'benches/packages')
  if (fs.existsSync(path.join(dir, 'node_modules/@vizejs/native'))) return
  const platform = `${process.platform}-${process.arch}${{ linux: '-gnu', win32: '-msvc' }[process.platform] ?? ''}`
  const names = ['native', `native-${platform}`].map(name => `@vizejs/${name}@${VIZE_VERSION}`)
  run('npm', [
    'install',
    '--prefix',
    dir,
    '--no-save',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    ...names,
  ])
}

/** @type {(command: string, args: string[]) => any} */
function measure(command, args) {
  const env = { ...process.env, NODE_ENV: 'production' }
  return JSON.parse(
    execFileSync(command, args, { cwd: root, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }),
  )
}

/** @type {(...cells: unknown[]) => void} */
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)
/** @type {(...names: string[]) => void} */
const header = (...names) => (console.log(), row(...names), row(...names.map(() => '---')))
/** @type {(time: number) => string} */
const ms = time => `${time.toFixed(time < 100 ? 1 : 0)} ms`

console.warn = () => {}
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'olivine-bench-'))
process.on('exit', () => fs.rmSync(scratch, { recursive: true }))
for (const [name, inputs] of Object.entries(await loadInputs())) {
  fs.writeFileSync(path.join(scratch, name), JSON.stringify(inputs))
  console.log(
    `${name}: ${inputs.length} inputs, ${(Buffer.byteLength(inputs.map(input => input.source).join('')) / 1e6).toFixed(2)} MB`,
  )
}
installVize()

const ratios = []
header('Job', 'Compiler', 'Warm', 'Times faster', 'Cold', 'Times faster')
for (const name of chosen.filter(name => name !== 'native')) {
  const { title, inputs, engines } = JOBS[name]
  const times = {}
  for (let round = 0; round < ROUNDS; round++) {
    for (const engine of Object.keys(engines)) {
      const latest = measure(process.execPath, ['benches/time.mjs', name, engine, path.join(scratch, inputs)])
      const best = times[engine] ?? latest
      times[engine] = { ...latest, warm: Math.min(best.warm, latest.warm), cold: Math.min(best.cold, latest.cold) }
    }
  }
  for (const [engine, { warm, cold, refused }] of Object.entries(times)) {
    const label = refused ? `${engine} (refused ${refused})` : engine
    row(
      engine === 'official' ? title : '',
      label,
      ms(warm),
      (times.official.warm / warm).toFixed(1),
      ms(cold),
      (times.official.cold / cold).toFixed(1),
    )
  }
  ratios.push({
    title,
    ratios: Object.fromEntries(Object.entries(times).map(([engine, { warm }]) => [engine, times.official.warm / warm])),
  })
}
if (flags.chart) fs.writeFileSync(flags.chart, chart(ratios))

if (chosen.includes('native')) {
  const seconds = measure('cargo', [
    'run',
    '--quiet',
    '--profile',
    flags.profile,
    '-p',
    'olivine_bench',
    '--',
    path.join(scratch, 'components'),
  ])
  header('In Rust, on one thread', 'Time', 'Times the floor')
  const names = {
    floor: 'The floor',
    whole: 'Whole files',
    parse: 'Templates: parse',
    transform: 'Templates: transform',
    generate: 'Templates: generate',
  }
  for (const [key, name] of Object.entries(names))
    row(name, ms(seconds[key] * 1000), (seconds[key] / seconds.floor).toFixed(2))
}
