// Vapor mode, and the version of Vue, in the command.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { olivine, readTree } from '../support/cli.mjs'
import { scratch } from '../support/scratch.mjs'
import { requireOf, VAPOR_VERSION } from '../versions/support.mjs'

const SOURCE = '<p v-if="a" :title="b">{{ c }}</p>'
const vue = version => ({ 'node_modules/vue/package.json': JSON.stringify({ version }) })

function build(t, files, ...flags) {
  const dir = scratch(t, files)
  const { status, stderr } = olivine(dir, ['build', 'src', '-o', 'out', ...flags])
  assert.equal(status, 0, stderr)
  return { stderr, tree: readTree(path.join(dir, 'out')) }
}

test('template --vapor prints the official code, whichever Vue is installed', t => {
  const { compile } = requireOf(VAPOR_VERSION)('@vue/compiler-vapor')
  const dir = scratch(t, { ...vue('3.5.13'), 'a.html': SOURCE })
  const { stdout, stderr } = olivine(dir, ['template', 'a.html', '--vapor'])
  assert.deepEqual([stdout, stderr], [`${compile(SOURCE, { prefixIdentifiers: true }).code}\n`, ''])
  for (const flags of [['--ssr'], ['--mode', 'function'], ['--hoist-static'], ['--vue2']])
    assert.equal(olivine(dir, ['template', 'a.html', '--vapor', ...flags]).status, 2)
})

test('build --vapor takes each component that can, and warns if the Vue has no Vapor mode', t => {
  const files = {
    'src/Setup.vue': `<script setup>let a, b, c</script><template>${SOURCE}</template>`,
    'src/Plain.vue': `<script>export default {}</script><template>${SOURCE}</template>`,
  }
  const { tree } = build(t, { ...files, ...vue(VAPOR_VERSION) }, '--vapor')
  assert.match(tree['Setup.vue.js'], /_renderEffect/)
  assert.doesNotMatch(tree['Plain.vue.js'], /_renderEffect/)
  assert.doesNotMatch(build(t, { ...files, ...vue(VAPOR_VERSION) }).tree['Setup.vue.js'], /_renderEffect/)
  assert.match(build(t, { ...files, ...vue('3.5.48') }, '--vapor').stderr, /warning: .*Vapor/)
  assert.match(olivine(scratch(t, files), ['check', 'src', '--vapor']).stderr, /warning: .*Vapor/)
})

test("the code is for the project's Vue, unless the flag names another", t => {
  const files = { 'src/A.vue': '<template><slot v-if="a" /><slot v-else /></template>' }
  const codeFor = (version, ...flags) => build(t, { ...files, ...vue(version) }, ...flags).tree['A.vue.js']
  assert.notEqual(codeFor('3.5.13'), codeFor('3.5.48'))
  assert.equal(codeFor('3.5.48', '--vue-version', '3.5.13'), codeFor('3.5.13'))
})
