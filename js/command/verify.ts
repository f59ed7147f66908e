// `olivine verify`: compiles each component with both compilers, and reports where they differ.
import path from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Comparison, Difference } from './compare'
import { findSetup, isOlivine, type Package, type Setup } from './official'

/** What crates/olivine_cli/src/verify.rs makes of the command line. */
interface Request {
  files: string[]
  json: boolean
}

/** The object that `--format json` prints. */
interface Report {
  compilers: Setup[]
  files: number
  identical: number
  refusedByBoth: string[]
  different: { file: string; differences: Difference[] }[]
  uncheckedStyles: number
  milliseconds: { official: number; olivine: number }
}

const FLAVOURS = ['development', 'production']
/** Where the progress cannot be redrawn, it gets a line this often. */
const LOG_INTERVAL_MS = 5000

/** Returns the exit status. */
export async function verify({ files, json }: Request): Promise<number> {
  // A reader that goes away, as `head` does, is no fault.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
  const byFolder = new Map<string, Setup>()
  const setupOf = (file: string): Setup => {
    const folder = path.dirname(file)
    return byFolder.get(folder) ?? byFolder.set(folder, findSetup(file)).get(folder)!
  }
  const jobs = files.map(file => [file, setupOf(file)])
  const compilers = [...new Map([...byFolder.values()].map(setup => [JSON.stringify(setup), setup])).values()]
  if (!json) console.log(compilers.map(describeSetup).join('\n'))

  const comparisons: Comparison[] = []
  // One after the other, so that neither takes time from the other.
  for (const flavour of FLAVOURS) await compareAll(jobs, flavour, comparisons)
  const report = summarize(compilers, comparisons)
  console.log(json ? JSON.stringify(report) : describeReport(report))
  return report.different.length > 0 ? 1 : 0
}

function compareAll(files: unknown[], flavour: string, comparisons: Comparison[]): Promise<void> {
  // The compilers' own warnings are for a build to show.
  const options = { workerData: { files }, env: { ...process.env, NODE_ENV: flavour }, stdout: true, stderr: true }
  const worker = new Worker(path.join(__dirname, 'compare.js'), { ...options, resourceLimits: { stackSizeMb: 16 } })
  worker.stdout.resume()
  worker.stderr.resume()
  const { isTTY } = process.stderr
  let [done, lastShown] = [0, Date.now()]
  worker.on('message', (comparison: Comparison) => {
    comparisons.push(comparison)
    const progress = `Compared ${++done} of ${files.length} for ${flavour}`
    if (done < files.length && Date.now() - lastShown < (isTTY ? 50 : LOG_INTERVAL_MS)) return
    lastShown = Date.now()
    process.stderr.write(isTTY ? `\r\x1b[K${done < files.length ? progress : ''}` : `${progress}\n`)
  })
  return new Promise((resolve, reject) => {
    worker.on('error', reject)
    worker.on('exit', () => (done === files.length ? resolve() : reject(new Error('A compiler ended the comparison.'))))
  })
}

const shown = (file: string): string => path.relative('', file) || '.'

function summarize(compilers: Setup[], comparisons: Comparison[]): Report {
  const byFile = new Map<string, Comparison[]>()
  for (const comparison of comparisons)
    byFile.set(comparison.file, [...(byFile.get(comparison.file) ?? []), comparison])
  const different: Report['different'] = []
  const refusedByBoth: string[] = []
  for (const [file, results] of byFile) {
    const differences = results.flatMap(result => result.differences)
    if (differences.length > 0) different.push({ file: shown(file), differences })
    else if (results.some(result => result.isRefusedByBoth)) refusedByBoth.push(shown(file))
  }
  const sum = (part: (comparison: Comparison) => number): number => comparisons.reduce((all, it) => all + part(it), 0)
  return {
    compilers,
    files: byFile.size,
    identical: byFile.size - different.length - refusedByBoth.length,
    refusedByBoth,
    different,
    uncheckedStyles: sum(it => it.uncheckedStyles),
    milliseconds: { official: Math.round(sum(it => it.times[0])), olivine: Math.round(sum(it => it.times[1])) },
  }
}

const describePackage = ({ name, version, folder }: Package): string => `${name} ${version} (${shown(folder)})`

function describeSetup({ vue, resolved, official, matched, isPromised }: Setup): string {
  const lines = isOlivine(resolved)
    ? [`Vue ${vue} resolves Olivine, so the override is in effect. Comparing with ${describePackage(official)}.`]
    : [
        `Vue ${vue} resolves the official compiler: ${describePackage(official)}.`,
        'No override is in effect, so a build uses Olivine only where its config passes it as `compiler`.',
      ]
  if (!isPromised) {
    lines.push(
      `Olivine does not promise the bytes of ${official.version}. It writes code that runs on Vue ${matched}, so ` +
        'expect differences.',
    )
  }
  return `${lines.join('\n')}\n`
}

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`

function describeReport({ files, identical, refusedByBoth, different, uncheckedStyles, milliseconds }: Report): string {
  const lines = different.map(({ file, differences: [{ mode, part, line, diff }, ...others] }) => {
    const place = `${part}${line ? `, line ${line}` : ''} (${mode})`
    return `${file}: ${place}${others.length > 0 ? `, and ${others.length} more` : ''}\n${diff}\n`
  })
  if (different.length > 0)
    lines.unshift('Lines with - are from the official compiler, and those with + from Olivine.\n')
  lines.push(...refusedByBoth.map(file => `${file}: both compilers refuse it.`))
  const rest = [
    different.length > 0 ? ` Different: ${different.length}.` : '',
    refusedByBoth.length > 0 ? ` Refused by both: ${refusedByBoth.length}.` : '',
  ]
  lines.push(
    `${identical} of ${count(files, 'component')} identical, for client and server, in development and production.${rest.join('')}`,
  )
  if (uncheckedStyles > 0)
    lines.push(`Left out ${count(uncheckedStyles, 'style')} that only the bundler can preprocess.`)
  lines.push(`The official compiler took ${milliseconds.official} ms, and Olivine ${milliseconds.olivine} ms.`)
  return lines.join('\n')
}
