// Builds the explorer and the pages of examples/runtime-*, and serves them.
//
//   --out FOLDER   only build them, into FOLDER. Any static file server can serve it.
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { installPackages as installLocked } from '../tests/support/packages.mjs'
import { bundle } from './bundle.mjs'
import { installPackages, root, run } from './tasks.mjs'

const { values: flags } = parseArgs({ options: { out: { type: 'string' } } })
const out = path.resolve(root, flags.out ?? 'explorer/dist')

/** Where each file or folder goes, and where it comes from. None of these builds of Vue has a compiler. */
const COPIES = {
  '.': 'explorer/static',
  'olivine-templates.wasm': 'dist/wasm/olivine-templates.wasm',
  'olivine.wasm': 'dist/wasm/olivine.wasm',
  'olivine.mjs': 'dist/wasm/olivine.mjs',
  'runtime-vue3': 'examples/runtime-vue3',
  'runtime-vue2': 'examples/runtime-vue2',
  'vendor/vue3.js': 'node_modules/vue/dist/vue.runtime.esm-browser.js',
  'vendor/vapor.js': 'explorer/packages/node_modules/vue/dist/vue.runtime-with-vapor.esm-browser.js',
  'vendor/vue2.js': 'node_modules/vue2/dist/vue.runtime.esm.js',
  'vendor/vue2.global.js': 'node_modules/vue2/dist/vue.runtime.js',
}

installPackages()
installLocked(new URL('../explorer/packages', import.meta.url))
if (!fs.existsSync(path.join(root, COPIES['olivine.mjs']))) run(process.execPath, ['scripts/build-wasm.mjs'])
for (const [to, from] of Object.entries(COPIES))
  fs.cpSync(path.join(root, from), path.join(out, to), { recursive: true })
await bundle('explorer/src/main.ts', path.join(out, 'main.js'))
await bundle('explorer/src/preview/frame/index.ts', path.join(out, 'preview.js'), 'iife')
// Its build for browsers has a copy of Vue's runtime inside, which does not know what the page's Vue is rendering.
const { build } = await import('rolldown')
await build({
  input: path.join(root, 'node_modules/@vue/server-renderer/dist/server-renderer.esm-bundler.js'),
  external: '@vue/runtime-dom',
  transform: { define: { 'process.env.NODE_ENV': '"development"' } },
  output: { file: path.join(out, 'vendor/server-renderer.js'), paths: { '@vue/runtime-dom': 'vue' }, minify: true },
})

if (!flags.out) {
  const { default: sirv } = await import('sirv')
  const server = http.createServer(sirv(out, { dev: true })).listen(0, '127.0.0.1', () => {
    const url = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`
    console.log(`The explorer is at ${url}/\nRuntime compilation: ${url}/runtime-vue3/ and ${url}/runtime-vue2/`)
  })
}
