// Times one engine on one job, in a process of its own: time.mjs JOB ENGINE INPUTS.json
import fs from 'node:fs'
import { changed, JOBS } from './jobs.mjs'

const LEAST_PASSES = 5
/** A fast engine gets more passes, since its short ones are noisier. */
const LEAST_MILLISECONDS = 1500

const [job, engine, file] = process.argv.slice(2)
const inputs = JSON.parse(fs.readFileSync(file, 'utf8'))
console.warn = () => {}

const times = []
let compileAll, compiled
while (times.length < LEAST_PASSES || times.reduce((sum, time) => sum + time) < LEAST_MILLISECONDS) {
  const fresh = changed(inputs, times.length)
  const start = performance.now()
  compileAll ??= JOBS[job].engines[engine]()
  compiled = await compileAll(fresh)
  times.push(performance.now() - start)
}
console.log(JSON.stringify({ cold: times[0], warm: Math.min(...times.slice(1)), refused: inputs.length - compiled }))
