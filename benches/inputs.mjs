// Real files from pinned packages, as far as the official compilers accept them.
import fs from 'node:fs'
import path from 'node:path'
import { realComponents } from '../tests/support/corpus.mjs'
import { installPackages } from '../tests/support/packages.mjs'
import { realTemplates as realVue2Templates } from '../tests/vue2/support.mjs'
import { JOBS } from './jobs.mjs'

/** @typedef {import('./jobs.mjs').Input} Input */

/** The folder of a library whose components import their prop types. */
export function typedLibrary() {
  const dir = path.join(installPackages(new URL('packages', import.meta.url)), 'node_modules/reka-ui')
  // The package's sources import each other through an alias, but it ships no tsconfig.
  const compilerOptions = { module: 'esnext', moduleResolution: 'bundler', paths: { '@/*': ['./src/*'] } }
  fs.writeFileSync(path.join(dir, 'tsconfig.json'), JSON.stringify({ compilerOptions }))
  return dir
}

function typedComponents() {
  const dir = typedLibrary()
  const names = fs
    .readdirSync(path.join(dir, 'src'), { recursive: true, encoding: 'utf8' })
    .filter(name => name.endsWith('.vue'))
  return names
    .sort()
    .map(name => path.join(dir, 'src', name))
    .map(filename => ({ filename, source: fs.readFileSync(filename, 'utf8') }))
}

/** @type {(job: string, inputs: Input[]) => Input[]} */
function accepted(job, inputs) {
  const compileAll = JOBS[job].engines.official()
  return inputs.filter(input => {
    try {
      return compileAll([input]) === 1
    } catch {
      return false
    }
  })
}

/** @returns {Promise<Record<string, Input[]>>} */
export async function loadInputs() {
  const { parse } = await import('@vue/compiler-sfc')
  const components = accepted('sfc', [...realComponents(), ...typedComponents()])
  const templates = components.flatMap(({ filename, source }) => {
    const { template } = parse(source, { sourceMap: false }).descriptor
    return template && !template.lang ? [{ filename, source: template.content }] : []
  })
  installPackages(new URL('../tests/versions/packages', import.meta.url))
  return {
    components,
    templates: accepted('ssr', templates),
    vapor: accepted('vapor', templates),
    vue2: realVue2Templates(),
  }
}
