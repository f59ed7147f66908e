// Finds the official compiler that a project has. `verify` is the only part of Olivine that loads one.
import path from 'node:path'
import { resolveFrom } from '../packages'
import { findTarget } from '../vue-version'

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

/** The package that `name` loads in each of `folders` that has it. */
function findPackages(name: string, folders: string[]): Package[] {
  return folders.flatMap(folder => {
    const manifest = resolveFrom(`${name}/package.json`, [path.join(folder, 'index.js')])
    if (!manifest) return []
    const { name: ownName, version } = require(manifest)
    return { name: ownName, version, folder: path.dirname(manifest) }
  })
}

export const isOlivine = ({ name }: Package): boolean => name === 'olivine'

/** `version` is that of the Vue that the file will run on, and `root` the folder that holds all the files. */
export function findSetup(file: string, version: string, root: string): Setup {
  // pnpm keeps a Vue that only a tool depends on in its own folder.
  const folders = [path.dirname(file), root, process.cwd(), path.resolve('node_modules/.pnpm')]
  const vues = findPackages('vue', folders)
  const isVue2 = version.startsWith('2.')
  const vue = vues.find(it => it.version === version) ?? vues.find(it => it.version.startsWith('2.') === isVue2)
  if (!vue) throw new Error(`No Vue is installed for ${file}. Install the project's packages first.`)
  // Vue 3 brings its compiler along, and build tools load it through Vue.
  const name = isVue2 ? 'vue-template-compiler' : '@vue/compiler-sfc'
  const [resolved] = findPackages(name, isVue2 ? folders : [vue.folder])
  if (!resolved) throw new Error(`There is no ${name} to compare with. Run: npm install -D ${name}@${vue.version}`)
  const official = isOlivine(resolved) ? findPackages(ALIAS, folders)[0] : resolved
  if (!official || isOlivine(official)) {
    throw new Error(
      `The override is in effect: for Vue ${vue.version}, ${name} resolves to Olivine. That leaves no official ` +
        `compiler to compare with. Run: npm install -D ${ALIAS}@npm:${name}@${vue.version}`,
    )
  }
  const { matched, isMatchedExactly } = findTarget(isVue2 ? 2 : 3, version)
  const isPromised = isMatchedExactly && matched === official.version
  return { vue: vue.version, isVue2, resolved, official, matched, isPromised }
}
