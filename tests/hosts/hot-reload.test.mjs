import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import * as compiler from 'olivine/compiler-sfc'
import { needsBrowser, openPage } from '../support/browser.mjs'
import { eventually } from '../support/eventually.mjs'
import { writeFiles } from '../support/scratch.mjs'
import { importPackage, viteProject } from './vite-support.mjs'

const FILES = {
  'index.html': '<div id="app"></div><script type="module" src="/main.js"></script>',
  'main.js': "import { createApp } from 'vue'\nimport App from './App.vue'\ncreateApp(App).mount('#app')",
  'App.vue':
    '<script setup>import Counter from "./Counter.vue"</script><template><Counter label="a" hint="b" /></template>',
  'types.ts': 'export interface Props { label: string }',
  'Counter.vue': `<script setup lang="ts">
import { ref } from 'vue'
import type { Props } from './types'

defineProps<Props>()
const count = ref(0)
const step = 1
</script>

<template>
  <button @click="count += step">Count: {{ count }}</button>
</template>

<style scoped>
button { color: rgb(1, 1, 1); }
</style>`,
}

test('hot reload, against a Vite dev server', needsBrowser, async t => {
  const [{ createServer }, { default: vue }] = await Promise.all(['vite', '@vitejs/plugin-vue'].map(importPackage))
  // Hooks run in order, and the server has to stop before its folder goes.
  t.after(() => server.close())
  const root = viteProject(t, FILES)
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    cacheDir: path.join(root, '.vite'),
    plugins: [vue({ compiler })],
    optimizeDeps: { include: ['vue'], noDiscovery: true },
    server: { host: '127.0.0.1', port: 0 },
  })
  await server.listen()
  const { page } = await openPage(t)
  await page.goto(server.resolvedUrls.local[0], { waitUntil: 'networkidle' })
  let loads = 0
  page.on('load', () => loads++)

  const files = { ...FILES }
  async function edit(name, from, to, check) {
    // Vite's watcher drops a change that comes right after another.
    await sleep(200)
    writeFiles(root, { [name]: (files[name] = files[name].replace(from, to)) })
    await eventually(check)
  }
  const button = page.locator('#app button')
  const shows = text => async () => assert.equal(await button.innerText(), text)

  await t.test('a template edit keeps the state', async () => {
    await button.click()
    await edit('Counter.vue', 'Count:', 'Clicks:', shows('Clicks: 1'))
  })

  await t.test('a style edit applies, and keeps the state', async () => {
    const color = () => button.evaluate(element => getComputedStyle(element).color)
    await edit('Counter.vue', '1, 1, 1', '2, 2, 2', async () => assert.equal(await color(), 'rgb(2, 2, 2)'))
    await shows('Clicks: 1')()
  })

  await t.test('a script edit applies', async () => {
    await edit('Counter.vue', 'step = 1', 'step = 10', shows('Clicks: 0'))
    await button.click()
    await shows('Clicks: 10')()
    assert.equal(loads, 0)
  })

  await t.test('an edit to an imported type applies', async () => {
    // What is no prop falls through to the element.
    assert.equal(await button.getAttribute('hint'), 'b')
    await edit('types.ts', '}', '; hint?: string }', async () => assert.equal(await button.getAttribute('hint'), null))
  })

  const overlay = page.locator('vite-error-overlay')
  for (const [block, sound, broken, place] of [
    ['template', '{{ count }}', '{{ count }}<b>', /Counter\.vue:11:53/],
    ['expression', '{{ count }}', '{{ count + }}', /Counter\.vue:11:45/],
    ['script', 'step = 10', 'step = = 10', /Counter\.vue:7:13/],
    // The plugin adds one line too many to a style's errors, whichever the compiler.
    ['style', 'button {', 'button {{', /Counter\.vue:16:1/],
  ]) {
    await t.test(`a syntax error in the ${block} shows at its place, and the fix clears it`, async () => {
      await edit('Counter.vue', sound, broken, async () =>
        assert.match(await overlay.locator('.file').innerText(), place),
      )
      await edit('Counter.vue', broken, sound, async () => assert.equal(await overlay.count(), 0))
      assert.match(await button.innerText(), /^Clicks: /)
    })
  }
})
