// Real builds, set up as docs/hosts.md shows.
import assert from 'node:assert/strict'
import path from 'node:path'
import { after, test } from 'node:test'
import { installBuilt } from '../support/tarball.mjs'
import { APP } from './app.mjs'
import { importPackage, viteProject } from './vite-support.mjs'

// As in `vite build`, which sets this before it loads a compiler.
process.env.NODE_ENV = 'production'
const olivine = installBuilt({ after })('olivine/compiler-sfc')
const { build } = await importPackage('vite')
const { default: vue } = await importPackage('@vitejs/plugin-vue')
const official = await importPackage('vue/compiler-sfc').then(module => module.default)

async function bundle(root, plugins, { ssr = false, mode = 'production' } = {}) {
  process.env.NODE_ENV = mode
  const lib = { entry: 'src/main.js', formats: ['es'], cssFileName: 'style' }
  const result = await build({
    root,
    mode,
    plugins,
    configFile: false,
    logLevel: 'silent',
    build: { write: false, minify: false, ssr, lib, rollupOptions: { external: [/^(vue|quasar)(\/|$)/] } },
  })
  return [result]
    .flat()
    .flatMap(({ output }) => output.map(file => file.code ?? file.source))
    .join('\n')
}

/** Builds with each compiler, and gives the bundle if both are the same. */
async function sameBundle(t, files, plugins, options) {
  const root = viteProject(t, files)
  const compiler = { ...olivine }
  const { mock } = t.mock.method(compiler, 'compileScript')
  const ours = await bundle(root, plugins(compiler, root), options)
  assert.ok(mock.callCount() > 0)
  assert.equal(ours, await bundle(root, plugins(official, root), options))
  return ours
}

for (const options of [{}, { ssr: true }, { mode: 'development' }]) {
  test(`Vite ${JSON.stringify(options)}`, async t => {
    const code = await sameBundle(t, APP, compiler => [vue({ compiler })], options)
    assert.match(code, options.ssr ? /ssrRenderSlot/ : /button\s*\{\s*animation: pulse-\w{8} 1s/)
  })
}

test('Vite, with a predicate and a transform of the project', async t => {
  const stripTestIds = node => {
    if (node.type === 1) node.props = node.props.filter(prop => prop.name !== 'data-test')
  }
  const compilerOptions = { isCustomElement: tag => tag === 'Counter', nodeTransforms: [stripTestIds] }
  const files = { ...APP, 'src/App.vue': APP['src/App.vue'].replace('v-model="count"', '') }
  const code = await sameBundle(t, files, compiler => [vue({ compiler, template: { compilerOptions } })])
  assert.match(code, /createElementVNode\("Counter"/)
  assert.doesNotMatch(code, /data-test/)
})

for (const options of [{}, { mode: 'development' }]) {
  test(`Vite and Quasar ${JSON.stringify(options)}`, async t => {
    const { quasar, transformAssetUrls } = await importPackage('@quasar/vite-plugin/src/index.js')
    const page =
      '<template><q-card><q-btn v-ripple label="Go" /><q-img src="./logo.svg" /><Unknown /></q-card></template>'
    const files = {
      ...APP,
      'src/main.js':
        "export { default as A } from './App.vue'\nexport { default as B } from './Plain.vue'\nexport { default as C } from './Setup.vue'",
      'src/Plain.vue': page,
      'src/Setup.vue': `<script setup>defineProps(['a'])</script>${page}`,
    }
    const plugins = compiler => [vue({ compiler, template: { transformAssetUrls } }), quasar({ sassVariables: false })]
    const code = await sameBundle(t, files, plugins, options)
    // Quasar imports each component from its own file only in production.
    assert.match(
      code,
      options.mode === 'development' ? /import \{ QBtn, .* from "quasar"/ : /import \w+ from "quasar\/.*QBtn/,
    )
    assert.deepEqual(new Set(code.match(/(?<=resolve(Component|Directive)\(")[^"]*/g)), new Set(['Unknown']))
  })
}

test('Vite and unplugin-vue-components', async t => {
  const { default: components } = await importPackage('unplugin-vue-components/vite')
  const files = { ...APP, 'src/App.vue': APP['src/App.vue'].replace(/import TitledCard.*/, '') }
  const plugins = (compiler, root) => [
    vue({ compiler }),
    components({ dirs: [path.join(root, 'src/components')], dts: false }),
  ]
  const code = await sameBundle(t, files, plugins)
  assert.match(code, /__name: "TitledCard"/)
  assert.doesNotMatch(code, /resolveComponent\(/)
})
