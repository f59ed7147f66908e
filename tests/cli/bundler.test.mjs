// `check` for projects that a bundler builds, and the version of Vue.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { olivine } from '../support/cli.mjs'
import { scratch } from '../support/scratch.mjs'

const vue = (version, folder = '.') => ({ [`${folder}/node_modules/vue/package.json`]: JSON.stringify({ version }) })

function check(t, files, flags = [], env = {}) {
  const args = ['check', '.', '--format', 'json', ...flags]
  const { status, stdout, stderr } = olivine(scratch(t, files), args, { env: { ...process.env, ...env } })
  const { problems, unchecked, files: count } = JSON.parse(stdout)
  const places = problems.map(({ file, start, severity }) => `${file}:${start?.line}:${start?.column} ${severity}`)
  return { status, places, unchecked, count, stderr }
}

const VITE_APP = {
  'Tsx.vue': '<script setup lang="tsx">const a = () => <p />; class A { @decorated b }</script>',
  'Query.vue': '<script setup>import a from "./a.txt?raw"; import b from "./generated"; import c from "~/c"</script>',
  'Styles.vue': `<template><p :class="$style.a" /></template><style module>.a {}</style><i18n>{}</i18n>
    <style lang="less">@a: 1;</style><style lang="scss">@use "@/alias"; a { top: $injected }</style><style src="@/a.css" />`,
  'Pug.vue': '<template lang="pug">p é</template><script setup>defineProps(["a"])</script>',
  'Coffee.vue': '<script lang="coffee">a -> b</script>',
  'a.txt': '',
  'b.tsx': '<p />',
  'c.less': '',
  'd.js': '',
  'd.ts': '',
}

test('--bundler takes all that a bundler does, and counts what it cannot read', t => {
  assert.deepEqual(check(t, VITE_APP, ['--bundler']), { status: 0, places: [], unchecked: 5, count: 5, stderr: '' })
  const { stderr } = olivine(scratch(t, VITE_APP), ['check', '.', '--bundler'])
  assert.match(stderr, /^Checked 5 components .* Left 5 blocks unchecked/)
})

test('--bundler reports the faults of components, also beside a block that it cannot read', t => {
  const files = {
    'A.vue': '<template lang="pug">p é</template>\n<script setup>defineSlots(1)</script>',
    'B.vue': '<script lang="coffee">a -> b</script>\n<template><p v-else /></template>',
    'C.vue': '<template>c</template><style lang="less"></style>\n<style module>a { top: 0</style>',
    'D.vue': '<script lang="tsx">\n<p></script>',
  }
  const { status, places } = check(t, files, ['--bundler'])
  assert.deepEqual(places.slice(0, 3), ['A.vue:2:15 error', 'B.vue:2:11 error', 'C.vue:2:15 error'])
  assert.match(places[3], /^D\.vue:2:\d+ error$/)
  assert.equal(status, 1)
})

test('without the flag, the summary points to it, if that would help', t => {
  assert.match(olivine(scratch(t, VITE_APP), ['check', '.']).stderr, /add --bundler.*\n$/)
  assert.doesNotMatch(olivine(scratch(t, { 'A.vue': '<template><p></template>' }), ['check', '.']).stderr, /--bundler/)
})

const VUE2_APP = {
  'A.vue': `<template functional><p :a.sync="b" :c="b | c"><br><i slot-scope="d" /></p></template>
    <script>export default { render() { return <p /> } }</script>
    <style scoped>a >>> b {}</style><style lang="stylus">a</style>`,
  'B.vue': '<template>\n  <p />\n  <i />\n</template>\n<script>\nlet a b</script>',
  'main.js': 'module.exports = <p />',
}

test("a Vue 2 project is checked by Vue 2's compiler, however its version is known", t => {
  const expected = { status: 1, places: ['B.vue:3:3 error', 'B.vue:6:6 error'], unchecked: 1, count: 2, stderr: '' }
  assert.deepEqual(check(t, { ...VUE2_APP, ...vue('2.6.14') }), expected)
  assert.deepEqual(check(t, { ...VUE2_APP, ...vue('3.5.13') }, ['--vue-version', '2.7']), expected)
  assert.deepEqual(check(t, VUE2_APP, ['--bundler'], { OLIVINE_VUE_VERSION: '2.7.16' }), expected)
  assert.deepEqual(check(t, { ...VUE2_APP, 'package.json': '{ "dependencies": { "vue": "^2.6.10" } }' }), expected)
})

test('each package of a workspace has its own Vue', t => {
  const twoRoots = '<template><p /><i /></template>'
  const { places } = check(t, { ...vue('3.5.13'), ...vue('2.7.16', 'old'), 'A.vue': twoRoots, 'old/A.vue': twoRoots })
  assert.match(places.join(), /^old.A\.vue:1:16 error$/)
})

test('a release that is not known gets one warning, and a version that cannot be read is an error', t => {
  const files = { 'A.vue': '<template>a</template>', 'b/B.vue': '<template>b</template>' }
  const { status, stderr } = check(t, { ...files, ...vue('3.5.999') })
  assert.deepEqual([status, stderr.match(/3\.5\.999 is newer/g).length], [0, 1])
  for (const [more, args, env, origin] of [
    [{}, ['--vue-version', 'next'], {}, /from --vue-version/],
    [{}, [], { OLIVINE_VUE_VERSION: 'next' }, /from the variable OLIVINE_VUE_VERSION/],
    [vue('next'), [], {}, /from .*node_modules.vue.package\.json/],
  ]) {
    const run = olivine(scratch(t, { ...files, ...more }), ['check', '.', ...args], { env: { ...process.env, ...env } })
    assert.match(run.stderr, origin)
    assert.notEqual(run.status, 0)
  }
})

test('`build` refuses a version of Vue 2, and `template` one of the other compiler', t => {
  const dir = scratch(t, { 'A.vue': '<template>a</template>' })
  assert.match(olivine(dir, ['build', '.', '-o', 'out', '--vue-version', '2.7']).stderr, /only for Vue 3/)
  for (const flags of [['2.7'], ['3.5', '--vue2']])
    assert.equal(olivine(dir, ['template', 'A.vue', '--vue-version', ...flags]).status, 2)
})
