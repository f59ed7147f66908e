// Finds the official compiler that a project has. `verify` is the only part of Olivine that loads one.
import { createRequire } from 'node:module'
import path from 'node:path'
import { findTarget } from '../vue-version'
import { VUE_VERSION } from '../warn'

/** A Vue of the project, and the two compilers for it. */
export interface Setup {
  vue: string
  isVue2: boolean
  /** What the project loads under the official compiler's name. */
  resolved: Package
  /** The compiler to compare with. */
  official: Package
  /** The release of Vue whose code Olivine writes. */
  matched: string
  /** Whether Olivine promises the bytes of `official`. */
  isPromised: boolean
}

export interface Package {
  name: string
  version: string
  folder: string
}

/** The name under which a project whose override has replaced the official compiler can install it again. */
const ALIAS = 'vue-official-compiler'

/** The package that `name` loads in the first of `folders` that has it. */
function findPackage(name: string, ...folders: string[]): Package | undefined {
  for (const folder of folders) {
    const load = createRequire(path.join(folder, 'index.js'))
    let manifest: string
    try {
      manifest = load.resolve(`${name}/package.json`)
    } catch {
      continue
    }
    const { name: ownName, version } = load(manifest)
    return { name: ownName, version, folder: path.dirname(manifest) }
  }
  return undefined
}

export const isOlivine = ({ name }: Package): boolean => name === 'olivine'

export function findSetup(file: string): Setup {
  const folders = [path.dirname(file), process.cwd()]
  const vue = findPackage('vue', ...folders)
  if (!vue) throw new Error(`No Vue is installed for ${file}. Install the project's packages first.`)
  const isVue2 = vue.version.startsWith('2.')
  // Vue 3 brings its compiler along, and build tools load it through Vue.
  const name = isVue2 ? 'vue-template-compiler' : '@vue/compiler-sfc'
  const resolved = findPackage(name, ...(isVue2 ? folders : [vue.folder]))
  if (!resolved) throw new Error(`There is no ${name} to compare with. Run: npm install -D ${name}@${vue.version}`)
  const official = isOlivine(resolved) ? findPackage(ALIAS, ...folders) : resolved
  if (!official || isOlivine(official)) {
    throw new Error(
      `The override is in effect: for Vue ${vue.version}, ${name} resolves to Olivine. That leaves no official ` +
        `compiler to compare with. Run: npm install -D ${ALIAS}@npm:${name}@${vue.version}`,
    )
  }
  const target = findTarget(isVue2 ? 2 : 3, undefined, file)
  const matched = target?.matched ?? VUE_VERSION
  const isPromised = (target?.isMatchedExactly ?? true) && matched === official.version
  return { vue: vue.version, isVue2, resolved, official, matched, isPromised }
}
