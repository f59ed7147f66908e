import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { Project } from '../hosts/project.mjs'
import { installPackages } from '../support/packages.mjs'
import { installBuilt } from '../support/tarball.mjs'

const modules = path.join(installPackages(new URL('packages', import.meta.url)), 'node_modules')

export const VAPOR_VERSION = '3.6.0-rc.9'

/** The folder of a pinned release of Vue. */
export const vueFolder = version => path.join(modules, version === VAPOR_VERSION ? 'vue' : `vue-${version}`)

export const compatFolder = path.join(modules, '@vue/compat')

/** `require`, as that release of Vue has it. */
export const requireOf = version => createRequire(path.join(vueFolder(version), 'package.json'))

/** Links each of `packages`, a record of names and folders, into the node_modules of `dir`. */
export function link(dir, packages) {
  for (const [name, folder] of Object.entries(packages)) {
    const place = path.join(dir, 'node_modules', name)
    fs.mkdirSync(path.dirname(place), { recursive: true })
    fs.symlinkSync(folder, place, 'junction')
  }
}

/** Installs the tarball, once. Gives a function that makes a project with it, Vite, `packages` and `files`. */
export function viteProjects(suite) {
  const olivine = path.dirname(installBuilt(suite).resolve('olivine/package.json'))
  const tools = ['vite', '@vitejs/plugin-vue', 'typescript'].map(name => [name, path.join(modules, name)])
  return (t, packages, files) => {
    const project = new Project(t)
    project.write({ 'package.json': '{ "type": "module" }', ...files })
    link(project.dir, { olivine, ...Object.fromEntries(tools), ...packages })
    return project
  }
}

export const VITE = 'node node_modules/vite/bin/vite.js'

/** The text of every file in a folder, by its path there. */
export function readFolder(dir) {
  const names = fs.readdirSync(dir, { recursive: true }).filter(name => fs.statSync(path.join(dir, name)).isFile())
  return Object.fromEntries(names.map(name => [name, fs.readFileSync(path.join(dir, name), 'utf8')]))
}

/** Collects what a page warns of, beside its errors. Vue reports a failed hydration in both ways. */
export function withWarnings({ page, errors }) {
  page.on('console', message => message.type() === 'warning' && errors.push(message.text()))
  return { page, complaints: errors }
}
