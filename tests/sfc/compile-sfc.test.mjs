// compileSfc and the batch.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import test from 'node:test'
import { compileSfc, compileSfcBatch, invalidateTypeCache } from 'olivine'
import { realComponents } from '../support/corpus.mjs'
import { projectRoot, scratch } from '../support/scratch.mjs'
import { importCompiled, toHtml } from './support.mjs'

const runNode = (flags, script, options) =>
  execFileSync(process.execPath, [...flags, '-e', script], { encoding: 'utf8', cwd: projectRoot, ...options })

const TYPED = `<script setup lang="ts">
import type { Props } from './types'
const { name = 'you' } = defineProps<Props>()
</script>
<template><p>Hello, {{ name }}</p></template>
<style scoped>p { color: v-bind(name) }</style>`

test('the module renders, in every mode', async t => {
  const source = TYPED.replace("import type { Props } from './types'", 'interface Props { name?: string }')
  for (const isProd of [false, true]) {
    const { module } = await importCompiled(t, source, { isProd, ssr: true, id: 'abc' })
    const [, variable] = /var\((--.*)\)/.exec(compileSfc(source, { isProd, id: 'abc' }).styles[0].code)
    assert.equal(await toHtml(module.default), `<p style="${variable}:you;" data-v-abc>Hello, you</p>`)
    const { module: client } = await importCompiled(t, source.replace('v-bind(name)', 'red'), { isProd, id: 'abc' })
    assert.equal(await toHtml(client.default, { name: '<b>' }), '<p data-v-abc>Hello, &lt;b&gt;</p>')
  }
})

test('faults in the file are returned, and faults in the call are thrown', async () => {
  const { code, errors } = compileSfc('<template>\né<p v-else /></template>', { filename: 'A.vue' })
  assert.equal(code, '')
  assert.ok(errors[0] instanceof SyntaxError)
  assert.match(errors[0].message, /^A\.vue:2:2: /)
  assert.deepEqual([errors[0].code, errors[0].loc.start], [30, { offset: 12, line: 2, column: 2 }])
  assert.throws(() => compileSfc('', { prod: true }), /no option "prod"/)
  assert.throws(() => compileSfc(Buffer.from('')), TypeError)
  await assert.rejects(compileSfcBatch([], { id: 'a' }), TypeError)
})

test('types on the disk are reported, and read again when invalidated', t => {
  const dir = scratch(t, { 'types.ts': 'export interface Props { name?: string }' })
  const compile = () => compileSfc(TYPED, { filename: path.join(dir, 'A.vue') })
  const [file] = compile().dependencies
  assert.equal(path.resolve(file), path.join(dir, 'types.ts'))
  fs.writeFileSync(file, 'export interface Props { name?: string, age: number }')
  invalidateTypeCache(file)
  assert.match(compile().code, /age: \{ type: Number/)
})

test('a batch gives what single calls give, in order, and a bad file spoils no other', async () => {
  const files = realComponents().toSpliced(70, 0, { filename: 'Bad.vue', source: '<template><p></template>' })
  const options = { isProd: true, sourceMap: true }
  const results = await compileSfcBatch(files, options)
  assert.deepEqual(
    results,
    files.map(({ filename, source }) => compileSfc(source, { ...options, filename })),
  )
  assert.equal(results[70].errors.length, 1)
  assert.ok(results.filter(({ code }) => code).length > 400)
  assert.deepEqual(await compileSfcBatch([]), [])
})

test('the bytes depend neither on the number of threads nor on where the project is', t => {
  const names = Array.from({ length: 200 }, (_, index) => `src/${index % 7}/C${index}.vue`)
  const project = Object.fromEntries(names.map(name => [name, TYPED.replace('./types', '@/types')]))
  project['tsconfig.json'] = '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }'
  project['src/types.ts'] = "export * from './more'"
  project['src/more.ts'] = 'export interface Props { name?: string, b: 1, a: true }'
  const build = (root, threads) => {
    const script = `const root = ${JSON.stringify(root)}
      const files = ${JSON.stringify(names)}.map(name => path.join(root, name)).map(filename => ({ filename, source: fs.readFileSync(filename, 'utf8') }))
      require('olivine').compileSfcBatch(files, { root, sourceMap: true, stripTypes: true })
        .then(results => console.log(JSON.stringify(results.map(({ dependencies, ...rest }) => rest))))`
    return runNode([], script, { env: { ...process.env, RAYON_NUM_THREADS: threads }, maxBuffer: 1 << 24 })
  }
  const first = build(scratch(t, project), '1')
  assert.equal(
    new Set(
      JSON.parse(first)
        .filter(({ code }) => code.includes('type: Boolean'))
        .map(({ id }) => id),
    ).size,
    200,
  )
  const elsewhere = path.join(
    scratch(t, Object.fromEntries(Object.entries(project).map(([name, text]) => [`é and spaces/${name}`, text]))),
    'é and spaces',
  )
  assert.equal(build(elsewhere, '8'), first)
})

test('ten thousand recompiles of changing text leave memory flat', t => {
  const dir = scratch(t, { 'types.ts': 'export interface Props { name?: string }' })
  const script = `const { compileSfc, invalidateTypeCache } = require('olivine')
    const { parse, compileScript } = require('olivine/compiler-sfc')
    const filename = ${JSON.stringify(path.join(dir, 'A.vue'))}
    const megabytesAfter = (from, to) => {
      for (let count = from; count < to; count++) {
        const source = ${JSON.stringify(TYPED)}.replace('Hello', '<i :n' + count + '="v' + count + '" />' + 'text '.repeat(1000))
        const { dependencies } = compileSfc(source, { filename, sourceMap: true })
        compileScript(parse(source, { filename }).descriptor, { id: 'a' + count, inlineTemplate: true })
        if (count % 10 === 0) invalidateTypeCache(dependencies[0])
        if (count % 250 === 0) gc()
      }
      return process.memoryUsage().rss / 2 ** 20
    }
    console.log(-megabytesAfter(0, 3000) + megabytesAfter(3000, 13000))`
  // Keeping one copy of each text would take 50 MB.
  const growth = Number(runNode(['--expose-gc'], script))
  t.diagnostic(`grew by ${growth.toFixed(1)} MB`)
  assert.ok(growth < 15)
})

test('files with one name and one text get ids of their own, which are the same in every checkout', t => {
  const source = '<template><p /></template><style scoped src="./style.css"></style>'
  const names = ['a/index.vue', 'b/index.vue', 'a/b/index.vue', 'a/src/index.vue', 'b/src/index.vue']
  const cwd = process.cwd()
  t.after(() => process.chdir(cwd))
  for (const files of [
    { 'package.json': '{ "name": "app" }' },
    { 'a/package.json': '{ "name": "a" }', 'b/package.json': '{ "name": "b" }', 'package.json': '{}' },
    { 'a/package.json': '{}', 'b/package.json': '{}', 'package.json': '{}' },
    {},
  ]) {
    const [first, second] = [scratch(t, files), scratch(t, files)].map(dir => {
      process.chdir('package.json' in files ? cwd : dir)
      return names.map(name => compileSfc(source, { filename: path.join(dir, name) }).id)
    })
    assert.deepEqual([new Set(first).size, first], [names.length, second])
  }
  assert.equal(new Set(names.map(filename => compileSfc(source, { filename }).id)).size, names.length)
})
