// Real Vue 3 components, from pinned packages.
import fs from 'node:fs'
import path from 'node:path'
import { parse } from '@vue/compiler-sfc'
import { installPackages } from './packages.mjs'

/** Every .vue file, in a fixed order, as `{ name, filename, source }`. `filename` is its full path. */
export function realComponents() {
  const packages = path.join(installPackages(new URL('corpus', import.meta.url)), 'node_modules')
  const names = fs.readdirSync(packages, { recursive: true }).filter(name => name.endsWith('.vue'))
  return names.sort().map(name => {
    const filename = path.join(packages, name)
    return { name, filename, source: fs.readFileSync(filename, 'utf8') }
  })
}

/** Their HTML templates, as `{ name, source, isTS }`. */
export function realTemplates() {
  return realComponents().flatMap(({ name, source }) => {
    const { template, script, scriptSetup } = parse(source, { sourceMap: false }).descriptor
    if (!template || template.lang) return []
    return [{ name, source: template.content, isTS: (scriptSetup ?? script)?.lang === 'ts' }]
  })
}
