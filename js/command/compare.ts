// Runs in a worker thread, for one value of NODE_ENV: both compilers take their flavour from it as they load.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { parentPort, workerData } from 'node:worker_threads'
import type * as Sfc from '../compiler-sfc'
import { shortDiff } from './diff'
import type { Setup } from './official'
import { compileStyles, compileVue2, compileVue3, type Job, type Parts } from './steps'

export interface Difference {
  mode: string
  part: string
  /** In the generated code. It is absent if a compiler refuses the part. */
  line?: number
  diff: string
}

/** What one worker finds for one file. Times are in milliseconds. */
export interface Comparison {
  file: string
  differences: Difference[]
  isRefusedByBoth: boolean
  /** The styles that the official compiler cannot preprocess without the bundler's settings. */
  uncheckedStyles: number
  times: [official: number, olivine: number]
}

const isProd = process.env.NODE_ENV === 'production'
const { files } = workerData as { files: [file: string, setup: Setup][] }
const loaded = new Map<string, any[]>()

/** The official compiler, and Olivine's. */
function compilersFor({ official, isVue2 }: Setup, file: string): any[] {
  if (!loaded.has(official.folder)) {
    const theirs = require(official.folder)
    // `vue/compiler-sfc` does the same. Loading TypeScript is no part of the time that compiling takes.
    const typescript = isVue2 ? undefined : optional(file, 'typescript')
    if (typescript) theirs.registerTS(() => typescript)
    loaded.set(official.folder, [
      isVue2 || typescript ? theirs : withDisk(theirs),
      require(isVue2 ? '../vue2' : '../compiler-sfc'),
    ])
  }
  return loaded.get(official.folder)!
}

function optional(file: string, name: string): unknown {
  try {
    return createRequire(file)(name)
  } catch {
    return undefined
  }
}

/** Without TypeScript, the official compiler reads imported types only through its `fs` option. */
function withDisk(compiler: typeof Sfc): typeof Sfc {
  const disk: Sfc.FileSystem = {
    fileExists: file => fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false,
    readFile: file => fs.readFileSync(file, 'utf8'),
  }
  return {
    ...compiler,
    compileScript: (descriptor, options) => compiler.compileScript(descriptor, { ...options, fs: disk }),
  }
}

const describe = (part: string | Error | undefined): string =>
  part instanceof Error
    ? `refuses it: ${part.message.split('\n')[0]}`
    : part === undefined
      ? 'has no such part'
      : 'compiles it'

function compareParts([theirs, ours]: Parts[], mode: string, result: Comparison): void {
  // If one of them cannot split the file, the other parts say nothing more.
  for (const part of theirs.file || ours.file ? ['file'] : new Set([...Object.keys(theirs), ...Object.keys(ours)])) {
    const [official, olivine] = [theirs[part], ours[part]].map(it => it ?? (part === 'file' ? '' : undefined))
    if (official instanceof Error && olivine instanceof Error) result.isRefusedByBoth = true
    else if (typeof official !== 'string' || typeof olivine !== 'string')
      result.differences.push({ mode, part, diff: `- ${describe(official)}\n+ ${describe(olivine)}` })
    else if (official !== olivine) result.differences.push({ mode, part, ...shortDiff(official, olivine) })
  }
}

/** A preprocessor takes far longer than either compiler, so these are compared once, and not timed. */
function comparePreprocessed(compilers: (typeof Sfc)[], { filename, source }: Job, result: Comparison): void {
  const { descriptor } = compilers[0].parse(source, { filename, sourceMap: false })
  const [theirs, ours] = compilers.map(compiler => compileStyles(compiler, descriptor, isProd, true))
  for (const part of Object.keys(theirs).filter(name => theirs[name] instanceof Error)) {
    result.uncheckedStyles++
    delete theirs[part]
    delete ours[part]
  }
  compareParts([theirs, ours], 'client, production', result)
}

function compare(file: string, setup: Setup): Comparison {
  const result: Comparison = { file, differences: [], isRefusedByBoth: false, uncheckedStyles: 0, times: [0, 0] }
  const compilers = compilersFor(setup, file)
  const source = fs.readFileSync(file, 'utf8')
  for (const ssr of [false, true]) {
    const job = { filename: file, source, isProd, ssr }
    const parts = compilers.map((compiler, index): Parts => {
      const start = performance.now()
      try {
        return (setup.isVue2 ? compileVue2 : compileVue3)(compiler, job)
      } catch (thrown) {
        return { file: thrown as Error }
      } finally {
        result.times[index] += performance.now() - start
      }
    })
    compareParts(parts, `${ssr ? 'server' : 'client'}, ${process.env.NODE_ENV}`, result)
    if (isProd && !ssr && !setup.isVue2 && !parts[0].file) comparePreprocessed(compilers, job, result)
  }
  return result
}

for (const [file, setup] of files) parentPort!.postMessage(compare(file, setup))
