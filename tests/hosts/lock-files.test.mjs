// The swap, in projects whose lock files have other releases than Olivine's own.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { test } from 'node:test'
import * as compiler from 'olivine/compiler-sfc'
import * as vue2 from 'olivine/vue2'
import { projectRoot, scratch } from '../support/scratch.mjs'
import { VAPOR_VERSION, link, vueFolder } from '../versions/support.mjs'

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' })

test("the module has the type of the option `compiler`, with any Vue and with that one's Babel", t => {
  const versions = ['3.2.47', '3.3.13', '3.4.38', '3.5.0', '3.5.22', VAPOR_VERSION]
  const lines = versions.map(
    (version, at) => `export const v${at}: typeof import('vue-${version}/compiler-sfc') = compiler`,
  )
  const compilerOptions = { module: 'preserve', target: 'es2022', strict: true, skipLibCheck: true, noEmit: true }
  const dir = scratch(t, {
    'config.ts': ["import * as compiler from 'olivine/compiler-sfc'", ...lines].join('\n'),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  })
  link(dir, { olivine: projectRoot, ...Object.fromEntries(versions.map(it => [`vue-${it}`, vueFolder(it)])) })
  const { stdout, status } = node(dir, path.join(projectRoot, 'node_modules/typescript/bin/tsc'))
  assert.deepEqual([stdout, status], ['', 0])
})

test("olivine/register replaces Vue 3's compiler, for `import` too, and not that of Vue 2.7", () => {
  const script = `import 'olivine/register'
    import * as imported from 'vue/compiler-sfc'
    import * as old from 'vue2/compiler-sfc'
    import { parse } from 'olivine/compiler-sfc'
    console.log(imported.parse === parse, old.parse({ source: '<template>a</template>' }).template.content)`
  assert.equal(node(projectRoot, '--input-type=module', '-e', script).stdout, 'true a\n')
  assert.match(node(projectRoot, '-e', "require('vue/compiler-sfc'), require('olivine/register')").stderr, /too late/)
})

test("a call of Vue 2.7's API is an error that says what is supported", () => {
  for (const { parse } of [compiler, vue2])
    assert.throws(() => parse({ source: '', filename: 'A.vue' }), /plugin-vue2.*olivine\/vue2 as `template\.compiler`/)
})
