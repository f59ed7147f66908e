// A real build with vue-loader 15, set up as docs/vue2.md shows.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { after, test } from 'node:test'
import { promisify } from 'node:util'
import { scratch } from '../support/scratch.mjs'
import { installBuilt } from '../support/tarball.mjs'
import { fromPackages, official, packagesDir } from './support.mjs'

const olivine = installBuilt({ after })('olivine/vue2')

const FILES = {
  'main.js': "export { default } from './App.vue'",
  'logo.svg': '<svg id="logo"/>',
  'logo2.svg': '<svg id="large-logo"/>',
  'App.vue': `<template>
  <main :class="{ on }">
    <img src="./logo.svg" srcset="./logo.svg 1x, ./logo2.svg 2x"><img src="/served.png">
    <Card v-if="on" v-model="title" @close.once="on = false"><template #head="{ n }">{{ n | fixed }}</template></Card>
    <footer><b>静か</b></footer>
  </main>
</template>
<script>
import Card from './Card.vue'
export default { components: { Card }, data: () => ({ on: true, title: '' }) }
</script>
<style scoped>main { color: red }</style>`,
  'Card.vue': `<template><section><slot name="head" :n="count" /><video poster="./logo2.svg" /><Icon /></section></template>
<script setup>
import Icon from './Icon.vue'
const count = 1
</script>`,
  'Icon.vue': '<template><svg><use xlink:href="./logo.svg#logo" /></svg></template>',
}

async function bundle(dir, compiler, config) {
  const { VueLoaderPlugin } = fromPackages('vue-loader')
  const stats = await promisify(fromPackages('webpack'))({
    ...config,
    context: dir,
    entry: './main.js',
    devtool: false,
    optimization: { minimize: false },
    output: { path: path.join(dir, 'dist'), library: { type: 'commonjs2' } },
    module: {
      rules: [
        { test: /\.vue$/, loader: 'vue-loader', options: { compiler } },
        { test: /\.css$/, loader: 'css-loader' },
        { test: /\.svg$/, type: 'asset/resource' },
      ],
    },
    plugins: [new VueLoaderPlugin()],
  })
  assert.deepEqual(stats.compilation.errors, [])
  const names = Object.keys(stats.compilation.assets).sort()
  return Object.fromEntries(names.map(name => [name, fs.readFileSync(path.join(dir, 'dist', name), 'utf8')]))
}

for (const [mode, target, method] of [
  ['production', 'web', 'compile'],
  ['development', 'web', 'compile'],
  ['production', 'node', 'ssrCompile'],
]) {
  test(`webpack writes the same ${mode} bundle for ${target}`, async t => {
    const dir = scratch(t, FILES)
    fs.symlinkSync(path.join(packagesDir, 'node_modules'), path.join(dir, 'node_modules'), 'junction')
    const compiler = { ...olivine }
    const { mock } = t.mock.method(compiler, method)
    const ours = await bundle(dir, compiler, { mode, target })
    assert.equal(mock.callCount(), 3)
    assert.equal(Object.keys(ours).filter(name => name.endsWith('.svg')).length, 2)
    assert.deepEqual(ours, await bundle(dir, official, { mode, target }))
  })
}
