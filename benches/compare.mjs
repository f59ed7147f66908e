// Times this clone's addon against that of another built clone: compare.mjs FOLDER [JOB...]
//
// A shared machine drifts by far more than the usual gain. So two processes take turns, a pass each, and the figure is
// the median of the ratios of neighbouring passes.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { root } from '../scripts/tasks.mjs'
import { changed, JOBS } from './jobs.mjs'

/** V8 optimises each process a little differently, so there are several pairs. */
const PAIRS = 5
const WARM_UP = 4
const PASSES = 16

/** @type {(numbers: number[]) => number} */
const median = numbers => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]

/** Takes a job and its inputs, and then times a pass for each message. */
async function serve() {
  const [{ job, inputs }] = await once(process, 'message')
  const compileAll = JOBS[job].engines.olivine()
  process.on('message', async (/** @type {number} */ pass) => {
    const fresh = changed(inputs, pass)
    const start = performance.now()
    await compileAll(fresh)
    process.send?.(performance.now() - start)
  })
  process.send?.(0)
}

/** @type {(child: import('node:child_process').ChildProcess, message: object | number) => Promise<number>} */
function ask(child, message) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error('One of the clones cannot run this job.'))
    child.once('exit', fail).once('message', time => (child.off('exit', fail), resolve(Number(time))))
    child.send(message)
  })
}

/** @type {(clones: string[], job: string, inputs: unknown[]) => Promise<number[][]>} */
async function timePair(clones, job, inputs) {
  const children = clones.map(clone =>
    fork(fileURLToPath(import.meta.url), { env: { ...process.env, NODE_ENV: 'production', OLIVINE_CLONE: clone } }),
  )
  for (const child of children) await ask(child, { job, inputs })
  const turns = []
  for (let pass = 0; pass < WARM_UP + PASSES; pass++) {
    const times = []
    for (const index of pass % 2 ? [0, 1] : [1, 0]) times[index] = await ask(children[index], pass)
    turns.push(times)
  }
  for (const child of children) child.disconnect()
  return turns.slice(WARM_UP)
}

/** @type {(folder?: string, ...jobs: string[]) => Promise<void>} */
async function compare(folder, ...jobs) {
  if (!folder || jobs.some(job => !(job in JOBS)))
    throw new Error(`Name a built clone, and any of the jobs: ${Object.keys(JOBS).join(', ')}.`)
  const inputs = await (await import('./inputs.mjs')).loadInputs()
  console.log('| Job | The other | This | Times as fast |\n| --- | --- | --- | --- |')
  for (const job of jobs.length ? jobs : Object.keys(JOBS)) {
    const turns = []
    for (let pair = 0; pair < PAIRS; pair++)
      turns.push(...(await timePair([path.resolve(folder), root], job, inputs[JOBS[job].inputs])))
    const [other, own] = [0, 1].map(index => median(turns.map(times => times[index])).toFixed(1))
    console.log(`| ${JOBS[job].title} | ${other} ms | ${own} ms | ${median(turns.map(([a, b]) => a / b)).toFixed(2)} |`)
  }
}

console.warn = () => {}
await (process.send ? serve() : compare(...process.argv.slice(2)))
