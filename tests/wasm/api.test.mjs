import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import test from 'node:test'
import { Worker } from 'node:worker_threads'
import { gzipSync } from 'node:zlib'
import { compile, compileSfc, compileToFunction, init, invalidateTypeCache, vue2 } from 'olivine/wasm'
import { createSSRApp } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { scratch, writeFiles } from '../support/scratch.mjs'
import { needsWasm, wasmFile } from '../support/wasm.mjs'

const require = createRequire(import.meta.url)

/** Runs `work(wasm, bytes)` in a worker, where nothing is loaded yet, and gives what it returns. */
async function whenFresh(work) {
  const script = `const { workerData: { entry, bytes }, parentPort } = require('node:worker_threads')
    ;(${work})(require(entry), bytes).then(result => parentPort.postMessage(result))`
  const workerData = { entry: require.resolve('olivine/wasm'), bytes: fs.readFileSync(wasmFile) }
  return (await once(new Worker(script, { eval: true, workerData }), 'message'))[0]
}

for (const [name, limit] of [
  ['olivine.wasm', 1_100_000],
  ['olivine-templates.wasm', 870_000],
]) {
  test(`with ${name}, a browser downloads at most ${limit / 1000} KB gzipped`, needsWasm, t => {
    const sizes = [name, 'olivine.mjs'].map(file => gzipSync(fs.readFileSync(new URL(file, wasmFile))).length)
    t.diagnostic(`${sizes[0]} bytes of WebAssembly and ${sizes[1]} of JavaScript`)
    assert.ok(sizes[0] + sizes[1] <= limit)
  })
}

test('the module for templates compiles them as the whole one does, and refuses components', needsWasm, async () => {
  const [vdom, vapor, old, refusal] = await whenFresh(async wasm => {
    await wasm.init({ templatesOnly: true })
    wasm.invalidateTypeCache('a.ts')
    const source = '<p>{{ a }}</p>'
    const refusal = await (async () => wasm.compileSfc(''))().catch(error => error.message)
    return [
      wasm.compile(source).code,
      wasm.compile(source, { vapor: true }).code,
      wasm.vue2.compile(source).render,
      refusal,
    ]
  })
  await init()
  assert.equal(vdom, compile('<p>{{ a }}</p>').code)
  assert.equal(vapor, compile('<p>{{ a }}</p>', { vapor: true }).code)
  assert.match(vapor, /_renderEffect/)
  assert.equal(old, vue2.compile('<p>{{ a }}</p>').render)
  assert.match(refusal, /without `templatesOnly`/)
})

test('it loads no addon and no official compiler', needsWasm, async () => {
  const loaded = await whenFresh(async wasm => {
    await wasm.init()
    wasm.compileSfc('<template><p /></template>')
    return Object.keys(require.cache)
  })
  assert.deepEqual(
    loaded.filter(file => /\.node$|node_modules/.test(file)),
    [],
  )
})

test('init says what is wrong, and can be tried again', needsWasm, async () => {
  const messages = await whenFresh(async (wasm, bytes) => {
    const failure = work =>
      Promise.resolve()
        .then(work)
        .then(
          () => 'fine',
          error => error.message,
        )
    return [
      await failure(() => wasm.compile('<p />')),
      await failure(() => wasm.init({ url: 'a.wasm' })),
      await failure(() => wasm.init({ wasm: new Response('', { status: 404 }) })),
      await failure(() => wasm.init({ wasm: new Response(bytes) })),
      await failure(() => wasm.init()),
      await failure(() => wasm.init({ production: true })),
      await failure(() => wasm.compile('<p />')),
    ]
  })
  const expected = [
    /await init\(\)/,
    /no option "url"/,
    /answered 404/,
    /^fine/,
    /^fine/,
    /already loaded.*"production"/,
    /^fine/,
  ]
  expected.forEach((pattern, index) => assert.match(messages[index], pattern))
})

test('the option `production` reaches both template compilers', needsWasm, async () => {
  const [code, errors] = await whenFresh(async (wasm, bytes) => {
    await wasm.init({ wasm: await WebAssembly.compile(bytes), production: true })
    return [wasm.compile('<p>{{ a }}<!-- b --></p>').code, wasm.vue2.compile('<p :a="+" />').errors]
  })
  assert.match(code, /_toDisplayString\(a\), 1\)/)
  assert.deepEqual(errors, [])
})

test('the option `fs` supplies imported types', needsWasm, async () => {
  const [found, missing] = await whenFresh(async (wasm, bytes) => {
    const readFile = file => (file === '/app/a.ts' ? 'export interface Props { size: number }' : null.throws)
    await wasm.init({ wasm: bytes, fs: { fileExists: file => file.endsWith('.ts'), readFile } })
    const from = name => `<script setup lang="ts">import type { Props } from './${name}'; defineProps<Props>()</script>`
    return [
      wasm.compileSfc(from('a'), { filename: '/app/A.vue' }).code,
      wasm.compileSfc(from('b'), { filename: '/app/B.vue' }).errors[0].message,
    ]
  })
  assert.match(found, /size: \{ type: Number, required: true \}/)
  assert.match(missing, /^\/app\/B\.vue:1:/)
})

test('in Node, types come from the disk, through tsconfig paths and packages', needsWasm, async t => {
  await init()
  const dir = scratch(t, {
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    'src/props.ts': "import type { Size } from 'kit'\nexport interface Props { size: Size }",
    'node_modules/kit/package.json': '{ "name": "kit", "exports": { ".": { "types": "./kit.d.ts" } } }',
    'node_modules/kit/kit.d.ts': 'export type Size = number',
  })
  const source = `<script setup lang="ts">import type { Props } from '@/props'; defineProps<Props>()</script>`
  const options = { filename: path.join(dir, 'src/App.vue') }
  assert.deepEqual(compileSfc(source, options), require('olivine').compileSfc(source, options))
  assert.match(compileSfc(source, options).code, /size: \{ type: Number/)

  writeFiles(dir, { 'src/props.ts': 'export interface Props { size: string }' })
  invalidateTypeCache(path.join(dir, 'src/props.ts'))
  assert.match(compileSfc(source, options).code, /size: \{ type: String/)
})

test('compileToFunction gives a function that Vue renders', needsWasm, async () => {
  await init()
  const app = createSSRApp({ render: compileToFunction('<p :id="a">{{ a }} 橄榄 🫒</p>'), data: () => ({ a: 'b' }) })
  assert.equal(await renderToString(app), '<p id="b">b 橄榄 🫒</p>')
})

test('callbacks edit trees, compile other templates, and throw', needsWasm, async () => {
  await init()
  const rename = node => {
    if (node.tag === 'b') node.tag = compile('<strong />').code.match(/"(strong)"/)[1]
  }
  assert.equal(
    compile('<p><b>{{ a }}</b></p>', { nodeTransforms: [rename] }).code,
    compile('<p><strong>{{ a }}</strong></p>').code,
  )
  assert.equal(
    vue2.compile('<b />', { modules: [{ preTransformNode: rename }] }).render,
    "with(this){return _c('strong')}",
  )

  const thrown = new RangeError('Maximum call stack size exceeded')
  const fail = () => {
    throw thrown
  }
  assert.throws(
    () => compile('<p />', { isCustomElement: fail }),
    error => error === thrown,
  )
  assert.throws(
    () => vue2.compile('<p />', { modules: [{ transformNode: fail }] }),
    error => error === thrown,
  )
})

test('arguments of the wrong type are errors', needsWasm, async () => {
  await init()
  for (const compiler of [
    compile,
    compileSfc,
    compileToFunction,
    invalidateTypeCache,
    vue2.compile,
    vue2.parseComponent,
  ]) {
    assert.throws(() => compiler(1), { name: 'TypeError', message: /must be a string/ })
  }
  assert.throws(() => compile('<p />', { delimiters: 1 }), { name: 'Error', message: /wrong type/ })
})
