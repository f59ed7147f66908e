// Input past a limit is an error that names it, on every kind of thread. Up to the limit it compiles.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import test from 'node:test'
import { Worker } from 'node:worker_threads'
import { compileSfcBatch } from 'olivine'

const require = createRequire(import.meta.url)

const times = (count, item, glue = '\n') => Array.from({ length: count }, (_, index) => item(index)).join(glue)
const nested = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth)
const setup = script => `<script setup lang="ts">\n${script}\n</script>`

/** Each grows in depth. With `await` and a destructured prop, every walk over a script runs. */
const SHAPES = {
  brackets: depth => setup(`const { a } = defineProps(['a'])\nawait ${nested(depth, '[', 'a', ']')}`),
  negations: depth => setup(`const a = ${'!'.repeat(depth)}1`),
  arrows: depth => setup(`const b = []\ndefineProps({ a: ${'x => '.repeat(depth)}1 })`),
  blocks: depth => setup(nested(depth, 'if (a) {', 'await a', '}')),
  patterns: depth => setup(`const ${nested(depth, '[', 'a', ']')} = b`),
  members: depth => `<script>export default a${'.b()'.repeat(depth)}</script>`,
  types: depth => setup(`defineProps<${nested(depth, 'Partial<', '{ a: 1 }', '>')}>()`),
  aliases: depth =>
    setup(`${times(depth, n => `type T${n} = T${n + 1}`)}\ntype T${depth} = { a: 1 }\ndefineProps<T0>()`),
  bases: depth =>
    setup(
      `${times(depth / 2, n => `interface T${n} extends T${n + 1} {}`)}\ninterface T${depth / 2} { a: 1 }\ndefineProps<T0>()`,
    ),
  namespaces: depth =>
    setup(`${nested(depth, 'declare namespace A {', '', '}').replaceAll('{declare ', '{')}\ndefineProps<{ a: 1 }>()`),
  markup: depth =>
    `${setup("import Box from './Box.vue'")}<template>${nested(depth, '<p v-for="a in b" v-if="a">', '<Box />', '</p>')}</template>`,
  styles: depth => `<template /><style scoped>${nested(depth, 'a {', '', '}')}</style>`,
}

const WITHIN = Object.entries(SHAPES).map(([name, shape]) => ({ filename: name, source: shape(280) }))
const PAST = [
  ...Object.entries(SHAPES).map(([name, shape]) => ({ filename: name, source: shape(50_000) })),
  { filename: 'size', source: setup(' '.repeat(17 << 20)) },
  {
    filename: 'keys',
    source: setup(`type D = '0' | '1' | '2' | '3'\ndefineProps<{ [K in \`${'${D}'.repeat(20)}\`]: 1 }>()`),
  },
]
// Scripts may be far deeper than types and markup.
WITHIN.push(...['brackets', 'negations', 'patterns'].map(name => ({ filename: name, source: SHAPES[name](4000) })))

/** The first error of each file, through both entry points. It is also run from its text, in a worker. */
function firstErrors(load, files) {
  const { compileSfc } = load('olivine')
  const { parse, compileScript, compileStyle, compileTemplate } = load('olivine/compiler-sfc')
  const stepByStep = (source, filename) => {
    const { descriptor, errors } = parse(source, { filename })
    if (errors.length > 0) return errors[0]
    try {
      if (descriptor.script ?? descriptor.scriptSetup) compileScript(descriptor, { id: 'a' })
    } catch (error) {
      return error
    }
    const { template, styles } = descriptor
    if (styles.length > 0) return compileStyle({ source: styles[0].content, filename, id: 'a', scoped: true }).errors[0]
    return template && compileTemplate({ source: template.content, ast: template.ast, filename, id: 'a' }).errors[0]
  }
  return files.flatMap(({ source, filename }) =>
    [compileSfc(source, { filename, stripTypes: true, sourceMap: true }).errors[0], stepByStep(source, filename)].map(
      error => [filename, error?.message.slice(0, 400)],
    ),
  )
}

const THREADS = {
  'the main thread': files => firstErrors(require, files),
  async 'a worker'(files) {
    const script = `const { workerData: { base, files }, parentPort } = require('node:worker_threads')
      parentPort.postMessage((${firstErrors})(require('node:module').createRequire(base), files))`
    return (await once(new Worker(script, { eval: true, workerData: { base: import.meta.url, files } }), 'message'))[0]
  },
  'the batch pool': async files =>
    (await compileSfcBatch(files, { stripTypes: true, ssr: true })).map(({ errors }, at) => [
      files[at].filename,
      errors[0]?.message,
    ]),
}

for (const [thread, errorsOf] of Object.entries(THREADS)) {
  test(`deep components compile on ${thread}`, async () => {
    assert.deepEqual(
      (await errorsOf(WITHIN)).filter(([, message]) => message),
      [],
    )
  })

  test(`past a limit, the error names it on ${thread}`, async () => {
    assert.deepEqual(
      (await errorsOf(PAST)).filter(([, message]) => !/the limit of \d+/.test(message)),
      [],
    )
  })
}

test('the maps of styles count as output, since each holds the whole file', async () => {
  const files = [{ filename: 'A.vue', source: `<template />${'<style>a {}</style>'.repeat(5000)}` }]
  assert.equal((await compileSfcBatch(files))[0].styles.length, 5000)
  assert.match((await compileSfcBatch(files, { sourceMap: true }))[0].errors[0].reason, /limit of 64 MiB/)
})
