// Runs in a worker thread, for one value of NODE_ENV: both compilers take their flavour from it as they load.
import fs from 'node:fs'
import { parentPort, workerData } from 'node:worker_threads'
import type * as Sfc from '../compiler-sfc'
import { resolveFrom } from '../packages'
import { compareTexts } from './diff'
import { fixesBehind } from './fixes'
import type { Setup } from './official'
import { compileStyles, compileVue2, compileVue3, type Job, type Part, type Parts } from './steps'

/** What a worker is given. */
export interface Work {
  files: [file: string, setup: Setup][]
  isClientOnly: boolean
}

export interface Difference {
  /** The report has one group for each. */
  cause: string
  /** The compiler that has an error for the part, if one has. */
  refusedBy?: 'official' | 'olivine'
  mode: string
  part: string
  /** In the generated code. It is absent if a compiler refuses the part. */
  line?: number
  diff: string
}

/** What one worker finds for one file. Times are in milliseconds. */
export interface Comparison {
  file: string
  /** Those that are left with every fix off. */
  differences: Difference[]
  /** What the fixes change, and their names. */
  fixed: Difference[]
  fixes: string[]
  isRefusedByBoth: boolean
  /** The styles that the official compiler cannot preprocess without the bundler's settings. */
  uncheckedStyles: number
  times: [official: number, olivine: number]
}

const isProd = process.env.NODE_ENV === 'production'
const { files, isClientOnly } = workerData as Work
const loaded = new Map<string, any[]>()

/** The official compiler, and Olivine's. */
function compilersFor({ official, isVue2 }: Setup, file: string): any[] {
  if (!loaded.has(official.folder)) {
    const [theirs, ours] = [require(official.folder), require(isVue2 ? '../vue2' : '../compiler-sfc')]
    if (theirs === ours) throw new Error('olivine/register has replaced the official compiler. Run this without it.')
    // `vue/compiler-sfc` does the same, since 3.3. Loading TypeScript is no part of the time that compiling takes.
    const typescript = isVue2 ? undefined : resolveFrom('typescript', [file])
    const api = typescript && require(typescript)
    if (api) theirs.registerTS?.(() => api)
    loaded.set(official.folder, [isVue2 || typescript ? theirs : withDisk(theirs), ours])
  }
  return loaded.get(official.folder)!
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

const describe = (part: Part | undefined): string =>
  part instanceof Error
    ? `refuses it: ${part.message.split('\n')[0]}`
    : part === undefined
      ? 'has no such part'
      : 'compiles it'

/** An error's message without the places and the names in it. */
const gist = ({ message }: Error): string =>
  message
    .split('\n')[0]
    .replace(/^(\[[^\]]*\] )?(.*?\.\w+:\d+:\d+: )?/, '')
    .replace(/`[^`]*`|"[^"]*"| \(\d+:\d+\)/g, match => (match.startsWith(' ') ? '' : '…'))

function differenceOf(part: string, official?: Part, olivine?: Part): Omit<Difference, 'mode' | 'part'> {
  const where = `in the ${part.replace(/ \d+$/, '')}`
  if (typeof official === 'string' && typeof olivine === 'string') {
    const { line, diff, shape } = compareTexts(official, olivine)
    return { cause: `${where}, ${shape}`, line, diff }
  }
  const diff = `- ${describe(official)}\n+ ${describe(olivine)}`
  if (olivine instanceof Error) return { cause: `Olivine has an error: ${gist(olivine)}`, refusedBy: 'olivine', diff }
  if (official instanceof Error)
    return { cause: `only the official compiler has an error: ${gist(official)}`, refusedBy: 'official', diff }
  return { cause: 'the compilers find different blocks', diff }
}

const isSame = (a?: Part, b?: Part): boolean => a === b || (a instanceof Error && b instanceof Error)
const differingParts = (a: Parts, b: Parts): string[] =>
  Object.keys({ ...a, ...b }).filter(part => !isSame(a[part], b[part]))

/** Gives Olivine's parts again, with these fixes off. */
type Recompile = (bugForBug: true | string[]) => Parts

/** Notes what the fixes change in `ours`, and gives the parts that are left to compare. */
function withoutFixes(ours: Parts, recompile: Recompile, mode: string, result: Comparison): Parts {
  const unfixed = recompile(true)
  const changed = differingParts(unfixed, ours)
  // An error that only a fix brings about is a difference like any other.
  if (changed.length === 0 || changed.some(part => ours[part] instanceof Error)) return ours
  result.fixes.push(...fixesBehind(bugForBug => differingParts(recompile(bugForBug), ours).length > 0))
  result.fixed.push(...changed.map(part => ({ mode, part, ...differenceOf(part, unfixed[part], ours[part]) })))
  return unfixed
}

function compareParts([theirs, fixed]: Parts[], recompile: Recompile, mode: string, result: Comparison): void {
  const ours = differingParts(theirs, fixed).length > 0 ? withoutFixes(fixed, recompile, mode, result) : fixed
  // If one of them cannot split the file, the other parts say nothing more.
  for (const part of theirs.file || ours.file ? ['file'] : new Set([...Object.keys(theirs), ...Object.keys(ours)])) {
    const [official, olivine] = [theirs[part], ours[part]].map(it => it ?? (part === 'file' ? '' : undefined))
    if (official instanceof Error && olivine instanceof Error) result.isRefusedByBoth = true
    else if (official !== olivine) result.differences.push({ mode, part, ...differenceOf(part, official, olivine) })
  }
}

/** A preprocessor takes far longer than either compiler, so these are compared once, and not timed. */
function comparePreprocessed(compilers: (typeof Sfc)[], job: Job, result: Comparison): void {
  const { filename, source } = job
  const { descriptor } = compilers[0].parse(source, { filename, sourceMap: false })
  const all = Object.entries(compileStyles(compilers[0], descriptor, job, true))
  const theirs = Object.fromEntries(all.filter(([, part]) => !(part instanceof Error)))
  result.uncheckedStyles += all.length - Object.keys(theirs).length
  const compile = (bugForBug?: Job['bugForBug']): Parts => {
    const parts = compileStyles(compilers[1], descriptor, { ...job, bugForBug }, true)
    return Object.fromEntries(Object.keys(theirs).map(name => [name, parts[name]]))
  }
  compareParts([theirs, compile()], compile, 'client, production', result)
}

function compare(file: string, setup: Setup): Comparison {
  const result: Comparison = {
    file,
    differences: [],
    fixed: [],
    fixes: [],
    isRefusedByBoth: false,
    uncheckedStyles: 0,
    times: [0, 0],
  }
  const compilers = compilersFor(setup, file)
  const source = fs.readFileSync(file, 'utf8')
  for (const ssr of isClientOnly ? [false] : [false, true]) {
    const job = {
      filename: file,
      source,
      isProd,
      ssr,
      vueVersion: setup.matched,
      exportsDefault: setup.official.version.startsWith('3.2.'),
    }
    const compile = (compiler: any, bugForBug?: Job['bugForBug']): Parts => {
      try {
        return (setup.isVue2 ? compileVue2 : compileVue3)(compiler, { ...job, bugForBug })
      } catch (thrown) {
        return { file: thrown as Error }
      }
    }
    const parts = compilers.map((compiler, index): Parts => {
      const start = performance.now()
      const compiled = compile(compiler)
      result.times[index] += performance.now() - start
      return compiled
    })
    const mode = `${ssr ? 'server' : 'client'}, ${process.env.NODE_ENV}`
    compareParts(parts, bugForBug => compile(compilers[1], bugForBug), mode, result)
    if (isProd && !ssr && !setup.isVue2 && !parts[0].file) comparePreprocessed(compilers, job, result)
  }
  return result
}

for (const [file, setup] of files) parentPort!.postMessage(compare(file, setup))
