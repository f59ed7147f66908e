// A module with its types stripped must do what TypeScript's own output does.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { compileSfc } from 'olivine'
import ts from 'typescript'
import { olivine, readTree } from '../support/cli.mjs'
import { scratch } from '../support/scratch.mjs'
import { cases } from './cases.mjs'

let runs = 0

async function resultOf(code) {
  globalThis.loaded = []
  const fresh = `${code.replaceAll('UNIQUE', ++runs)}\n// ${runs}`
  return (await import(`data:text/javascript,${encodeURIComponent(fresh)}`)).default
}

const CONFIGS = {
  'no tsconfig': undefined,
  verbatimModuleSyntax: { target: 'ES2022', verbatimModuleSyntax: true },
  'useDefineForClassFields off': { target: 'ES2022', useDefineForClassFields: false },
  'an older target': { target: 'ES2020' },
}

const sourceOf = body => `${body}\nexport default result\n`
const projectWith = compilerOptions =>
  compilerOptions && {
    'tsconfig.json': '{ "extends": "./base.json" }',
    'base.json': JSON.stringify({ compilerOptions }),
  }

for (const [config, options] of Object.entries(CONFIGS)) {
  test(config, async t => {
    const modules = Object.fromEntries(Object.values(cases).map((body, index) => [`src/${index}.ts`, sourceOf(body)]))
    const dir = scratch(t, { ...projectWith(options), ...modules })
    const { status, stderr } = olivine(dir, ['build', 'src', '-o', 'out'])
    assert.equal(status, 0, stderr)
    const built = readTree(path.join(dir, 'out'))
    for (const [index, [name, body]] of Object.entries(cases).entries()) {
      await t.test(name, async () => {
        const compilerOptions = { target: 'es2022', module: 'es2022', ...options }
        const expected = await resultOf(ts.transpileModule(sourceOf(body), { compilerOptions }).outputText)
        const filename = path.join(dir, 'src/A.vue')
        const component = `<script lang="ts">${sourceOf(body)}</script>`
        const { code, errors } = compileSfc(component, { filename, stripTypes: true, isProd: true })
        assert.deepEqual(errors, [])
        assert.deepEqual(await resultOf(code), expected)
        assert.deepEqual(await resultOf(built[`${index}.js`]), expected)
        assert.equal(built[`${index}.js`].split('\n').length, sourceOf(body).split('\n').length)
      })
    }
  })
}

test('what cannot be honoured is refused at its place', t => {
  const build = (source, files) => olivine(scratch(t, { ...files, 'src/a.ts': source }), ['build', 'src', '-o', 'out'])
  for (const [source, files, expected] of [
    ['{\n  using a = b() }', {}, /`using`.*ESNext.*\n.*a\.ts:2:3/],
    ['namespace N { export var a = 1 }\nnamespace N { export var a }', {}, /exports `a`.*\n.*a\.ts:2:11/],
    ['class A {\n[b()] = 1 }', projectWith({ target: 'ES2020' }), /in a constant.*\n.*a\.ts:2:2/],
    ['export default class {\nstatic accessor a = 1 }', {}, /needs a name.*\n.*a\.ts:2:1/],
    ['let a', { 'tsconfig.json': '{ "compilerOptions": ' }, /Cannot parse .*tsconfig\.json/],
  ]) {
    const { status, stderr } = build(source, files)
    assert.match(stderr, expected)
    assert.equal(status, 1)
  }
  assert.equal(build('{ using a = b() }', projectWith({ target: 'ESNext' })).status, 0)
})
