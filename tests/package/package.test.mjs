// The package as a user gets it: packed, and installed in an empty folder.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import official from '@vue/compiler-sfc'
import { installPackages } from '../support/packages.mjs'
import { projectRoot, scratch, writeFiles } from '../support/scratch.mjs'
import { npm, packBuilt } from '../support/tarball.mjs'

const { exports } = JSON.parse(fs.readFileSync(path.join(projectRoot, 'package.json'), 'utf8'))
// WebAssembly is built apart, and has tests of its own. So has the loader.
const entryPoints = Object.keys(exports)
  .filter(name => !/package\.json|wasm|loader|register/.test(name))
  .map(name => `olivine${name.slice(1)}`)

const TYPED_USE = `import { compileSfc, compileSfcBatch, compileToFunction } from 'olivine'
import * as dom from 'olivine/compiler-dom'
import * as sfc from 'olivine/compiler-sfc'
import * as ssr from 'olivine/compiler-ssr'
import * as vue2 from 'olivine/vue2'

export const texts: string[] = [
  compileSfc('', { isProd: true }).code,
  dom.compile('', { mode: 'module' }).code,
  ssr.compile('').code,
  sfc.compileScript(sfc.parse('').descriptor, { id: 'a' }).content,
  vue2.compile('').render,
]
export const others = [compileSfcBatch([{ filename: 'A.vue', source: '' }]), compileToFunction('')]
// @ts-expect-error
compileSfc('', { isProd: 'yes' })
`

test('the installed package', async t => {
  const dir = scratch(t, { 'package.json': '{}' })
  npm(dir, `install --prefer-offline ${JSON.stringify(packBuilt(t))}`)
  const dist = path.join(dir, 'node_modules/olivine/dist')
  const node = (...args) => spawnSync(process.execPath, args, { cwd: dir, encoding: 'utf8' })
  function evaluate(body) {
    writeFiles(dir, { 'run.cjs': `(async () => { ${body} })().then(value => console.log(JSON.stringify(value)))` })
    const { status, stdout, stderr } = node('run.cjs')
    assert.equal(status, 0, stderr)
    return JSON.parse(stdout)
  }

  await t.test('compiles with neither Vue nor TypeScript installed', () => {
    writeFiles(dir, { 'types.ts': 'export type P = { a: number }' })
    const source =
      '<script setup lang="ts">import type { P } from "./types"; defineProps<P>()</script><template>{{ a }}</template>'
    assert.match(evaluate(`return require('olivine').compileSfc(${JSON.stringify(source)}).code`), /a: \{ type: Number/)
    assert.deepEqual(
      fs.readdirSync(path.join(dir, 'node_modules')).filter(name => /vue|typescript/.test(name)),
      [],
    )
  })

  for (const name of entryPoints) {
    await t.test(`${name} has the same exports for import as for require`, () => {
      const { names, lacking } = evaluate(`const required = require('${name}'), imported = await import('${name}')
        const names = Object.keys(required)
        return { names, lacking: names.filter(key => imported[key] === undefined || imported[key] !== required[key]) }`)
      assert.ok(names.some(key => key.startsWith('compile')))
      assert.deepEqual(lacking, [])
    })
  }

  await t.test('the main entry point has every export of @vue/compiler-sfc', () => {
    const names = evaluate("return Object.keys(require('olivine'))")
    assert.deepEqual(
      Object.keys(official).filter(name => !names.includes(name)),
      [],
    )
    assert.equal(evaluate("return new (require('olivine').MagicString)('a').append('b').toString()"), 'ab')
  })

  await t.test('loads beside other copies of itself', () => {
    const addon = fs.readdirSync(dist).find(name => name.startsWith(`olivine.${process.platform}-${process.arch}`))
    const copies = Array.from({ length: 5 }, (_, index) => `./copy${index}.node`)
    for (const copy of copies) fs.copyFileSync(path.join(dist, addon), path.join(dir, copy))
    assert.equal(evaluate(`return new Set(${JSON.stringify(copies)}.map(require)).size`), copies.length)
  })

  function checkTypes(options, ...files) {
    const tsc = path.join(projectRoot, 'node_modules/typescript/bin/tsc')
    const { status, stdout } = node(tsc, ...`--noEmit --strict --target es2022 ${options}`.split(' '), ...files)
    assert.equal(status, 0, stdout)
  }

  await t.test('has types, for ES modules and for CommonJS', () => {
    writeFiles(dir, { 'use.mts': TYPED_USE, 'use.cts': TYPED_USE })
    checkTypes('--module node16', 'use.mts', 'use.cts')
  })

  await t.test("has types that pass for the official packages', under each way to resolve modules", () => {
    const vue2 = installPackages(new URL('../vue2/packages', import.meta.url))
    for (const [project, name] of [
      [projectRoot, '@vue'],
      [vue2, 'vue-template-compiler'],
    ])
      fs.symlinkSync(path.join(project, 'node_modules', name), path.join(dir, 'node_modules', name), 'junction')
    fs.copyFileSync(new URL('official-types.ts', import.meta.url), path.join(dir, 'official.ts'))
    for (const modules of ['esnext --moduleResolution bundler', 'commonjs --moduleResolution node10', 'node16'])
      checkTypes(`--skipLibCheck --module ${modules}`, 'official.ts')
  })

  await t.test('says what to do when its addon is missing', () => {
    for (const name of fs.readdirSync(dist)) if (name.endsWith('.node')) fs.rmSync(path.join(dist, name))
    assert.match(node('-e', "require('olivine')").stderr, /olivine has no native addon that loads on \w+-\w+.*npm pack/)
  })
})
