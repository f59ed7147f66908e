import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import test from 'node:test'
import { Worker } from 'node:worker_threads'
import { compile, parseComponent, ssrCompile } from 'olivine/vue2'
import { withEnv } from './support.mjs'

const nested = (depth, open, close) => `<div>${open.repeat(depth - 1)}${close.repeat(depth - 1)}</div>`
const HEAVY = [
  '<Box v-for="a in b" :key="a" v-if="c" v-bind="d" v-on="e" :[f]="g" :is="h" v-once v-slot="i">',
  '</Box>',
]

test('markup compiles up to the limit of depth, and is an error past it, also in production', () => {
  for (const [open, close] of [['<b>', '</b>'], HEAVY]) {
    for (const compiler of [compile, ssrCompile]) {
      assert.deepEqual(compiler(nested(300, open, close)).errors, [])
      const { errors, ast } = withEnv({ NODE_ENV: 'production' }, () => compiler(nested(100_000, open, close)))
      assert.deepEqual([errors, ast], [['Elements nest deeper than the limit of 300 levels.'], undefined])
    }
  }
})

test('the deepest markup compiles in a worker, with a module', async () => {
  const workerData = { entry: createRequire(import.meta.url).resolve('olivine/vue2'), source: nested(300, ...HEAVY) }
  const script = `const { workerData: { entry, source }, parentPort } = require('node:worker_threads')
    parentPort.postMessage(require(entry).compile(source, { modules: [{ genData: () => '' }] }).errors)`
  assert.deepEqual(await once(new Worker(script, { eval: true, workerData }), 'message'), [[]])
})

test('a thousand v-else-if branches compile', () => {
  assert.deepEqual(compile(`<p><b v-if="a" />${'<b v-else-if="a" />'.repeat(1000)}</p>`).errors, [])
})

test('thousands of siblings, attributes or branches are no error', () => {
  const attributes = Array.from({ length: 5000 }, (_, index) => `:a${index}="b"`).join(' ')
  for (const inside of [
    '<b :id="a">{{ b }}</b>'.repeat(5000),
    `<b ${attributes} />`,
    `<b v-if="a" />${'<b v-else-if="b" />'.repeat(5000)}`,
  ]) {
    for (const compiler of [compile, ssrCompile]) assert.deepEqual(compiler(`<p>${inside}</p>`).errors, [])
  }
})

test('a deep expression, a large source and large output are errors that name the limit', () => {
  assert.match(compile(`<p :a="${'('.repeat(100_000)}b${')'.repeat(100_000)}" />`).errors[0], /limit of \d+ levels/)
  assert.match(compile(`<p>${' '.repeat(17 << 20)}</p>`).errors[0], /source is larger than the limit/)
  assert.throws(() => parseComponent(' '.repeat(17 << 20)), /source is larger than the limit/)
  const repeatedKey = `<p><i v-for="a in b" :key="${'k'.repeat(100_000)}">${'<b v-once />'.repeat(1000)}</i></p>`
  assert.match(compile(repeatedKey).errors[0], /code is larger than the limit/)
  assert.throws(() => parseComponent('<a></a>\n'.repeat(20_000), { pad: 'line' }), /larger than the limit/)
})

test('a file with thousands of void tags still splits into blocks', () => {
  const content = `${'<br>'.repeat(5000)}</stray><P></p>`
  const { template, script } = parseComponent(`<template>${content}</template><script>a</script>`)
  assert.deepEqual([template.content, script.content], [content, 'a'])
})
