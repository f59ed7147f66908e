// Finds the Vue that a file will run on. `docs/versions.md` has the order of the sources.
import fs from 'node:fs'
import path from 'node:path'
import { addon } from './addon'
import { describeTarget, type DescribeTarget, type Target } from './target'

const describe = (addon as { describeTarget: DescribeTarget }).describeTarget
const VARIABLE = 'OLIVINE_VUE_VERSION'

/** The Vue that Node would load from each folder seen so far, or null if there is none. */
const installed = new Map<string, Target | null>()

function installedAt(folder: string): Target | null {
  let target = installed.get(folder)
  if (target !== undefined) return target
  // pnpm and workspaces link each package's own Vue into its folder, so the nearest is the right one.
  const manifest = path.join(folder, 'node_modules/vue/package.json')
  const parent = path.dirname(folder)
  if (fs.existsSync(manifest)) target = targetOf(manifest)
  else target = parent === folder ? null : installedAt(parent)
  installed.set(folder, target)
  return target
}

function targetOf(manifest: string): Target {
  let version: unknown
  try {
    version = require(manifest).version
  } catch (cause) {
    throw new Error(`Cannot read the version of Vue from ${manifest}: ${(cause as Error).message}`, { cause })
  }
  return describeTarget(describe, version, manifest)
}

/** Yarn's Plug'n'Play has no node_modules, and answers through `require.resolve`. */
function resolvedAt(folder: string): Target | null {
  let manifest: string
  try {
    manifest = require.resolve('vue/package.json', { paths: [folder] })
  } catch {
    // Code can be compiled for a Vue that is installed elsewhere.
    return null
  }
  return targetOf(manifest)
}

const vueAt = (folder: string): Target | null => (process.versions.pnp ? resolvedAt(folder) : installedAt(folder))

let variable: Target | null | undefined
/** By a folder as it was written, so that a file costs one look-up. */
const found = [new Map<string, Target | undefined>(), new Map<string, Target | undefined>()]

function find(isVue2: boolean, folder: string): Target | undefined {
  const value = process.env[VARIABLE]
  variable ??= value ? describeTarget(describe, value, `the variable ${VARIABLE}`) : null
  // A project that is moving to Vue 3 has both compilers, and each takes the first version that is its own.
  if (variable?.isVue2 === isVue2) return variable
  const ofFile = vueAt(path.resolve(folder))
  if (ofFile?.isVue2 === isVue2) return ofFile
  const ofProject = vueAt(process.cwd())
  if (ofProject?.isVue2 === isVue2) return ofProject
  if (!isVue2) (ofFile ?? ofProject)?.warnOfOtherMajor()
  return undefined
}

function folderOf(filename: string): string {
  let end = filename.length
  while (end > 0 && filename[end - 1] !== '/' && filename[end - 1] !== path.sep) end--
  return filename.slice(0, end)
}

function targetFor(major: 2 | 3, folder: string): Target | undefined {
  const known = found[major - 2]
  let target = known.get(folder)
  if (!target && !known.has(folder)) known.set(folder, (target = find(major === 2, folder)?.check(major)))
  return target
}

/** A host makes several calls for each file, and often goes on to the file beside it. */
let last: { major: 2 | 3; filename: string; folder: string; target: Target | undefined } | undefined

/**
 * The target of a compilation by Vue 2's or Vue 3's compiler: that of the option `vueVersion`, of the variable, of the
 * file's Vue, or of the working folder's. It is undefined if there is none, which stands for the default.
 */
export function findTarget(major: 2 | 3, option: unknown, filename = ''): Target | undefined {
  if (option != null) return describeTarget(describe, option, 'the option `vueVersion`').check(major)
  if (last?.major === major && last.filename === filename) return last.target
  const folder = folderOf(filename)
  const target = last?.major === major && last.folder === folder ? last.target : targetFor(major, folder)
  last = { major, filename, folder, target }
  return target
}
