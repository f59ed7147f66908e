// The Vue 2 packages, which have a folder of their own, and the comparison that the differential tests share.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import fs from 'node:fs'
import path from 'node:path'
import { installPackages } from '../support/packages.mjs'

export const packagesDir = installPackages(new URL('packages', import.meta.url))
export const fromPackages = createRequire(path.join(packagesDir, 'package.json'))
// The package's main file would load Vue, before a test has set up a page for it.
export const official = fromPackages('vue-template-compiler/build.js')

/** The components of Element UI: `{ name, source }`. */
export function realComponents() {
  const dir = path.join(packagesDir, 'node_modules/element-ui/packages')
  const names = fs.readdirSync(dir, { recursive: true }).filter(name => name.endsWith('.vue'))
  return names.sort().map(name => ({ name, source: fs.readFileSync(path.join(dir, name), 'utf8') }))
}

/** Their templates: `{ name, source }`. */
export function realTemplates() {
  const templates = realComponents().map(({ name, source }) => ({
    name,
    source: official.parseComponent(source).template?.content,
  }))
  return templates.filter(({ source }) => source)
}

/** Runs `work` with some environment variables set. */
export function withEnv(variables, work) {
  const before = Object.keys(variables).map(name => [name, process.env[name]])
  Object.assign(process.env, variables)
  try {
    return work()
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name]
      else process.env[name] = value
    }
  }
}

/** Messages are worded differently; their number, order and ranges are the same. */
export const places = messages =>
  messages.map(message => (typeof message === 'string' ? [] : [message.start, message.end]))

export const outcome = ({ render, staticRenderFns, errors, tips }) => ({
  render,
  staticRenderFns,
  errors: places(errors),
  tips: places(tips),
})

/** A tree as plain data. As the docs say, a false, null or undefined field may be absent, and text has no parent. */
export function treeData(root) {
  const copy = (value, owner) => {
    if (typeof value === 'function') return value('DATA')
    if (typeof value !== 'object') return value
    if (Array.isArray(value)) return value.map(item => copy(item, owner))
    const isPresent = ([key, item]) =>
      item !== false && item !== null && item !== undefined && !(key === 'parent' && value.type > 1)
    const field = ([key, item]) => {
      if (key === 'parent' && value.type === 1) return [key, item.tag]
      return [key, item === owner ? 'itself' : copy(item, value.type === 1 ? value : owner)]
    }
    return Object.fromEntries(Object.entries(value).filter(isPresent).map(field))
  }
  return copy(root)
}

/** Asserts that both compilers give the same code, messages and tree. */
export function assertSame(olivine, method, source, options, label = source) {
  const [ours, theirs] = [olivine, official].map(compiler => compiler[method](source, options))
  assert.deepEqual({ label, ...outcome(ours) }, { label, ...outcome(theirs) })
  assert.deepEqual({ label, ast: treeData(ours.ast) }, { label, ast: treeData(theirs.ast) })
  return ours
}
