// Vapor's code from `compileSfc` and `olivine/compiler-vapor`, on the real runtime in a browser.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { compileSfc, compileSfcBatch } from 'olivine'
import { compile } from 'olivine/compiler-vapor'
import { needsBrowser, openPage, serve } from '../support/browser.mjs'
import { scratch, writeFiles } from '../support/scratch.mjs'
import { VAPOR_VERSION, link, vueFolder, withWarnings } from './support.mjs'

const CHILD = `<script setup lang="ts" VAPOR>
const { step = 1 } = defineProps<{ step?: number }>()
const count = defineModel<number>({ default: 0 })
</script>
<template><button @click="count += step"><slot :count>none</slot></button></template>`

const PAIR = '<template VAPOR><dt>{{ $slots.default ? "Total" : "None" }}</dt><dd><slot /></dd></template>'

const PARENT = `<script setup VAPOR>
import { ref } from 'vue'
import Child from './Child.js'
import Pair from './Pair.js'
const total = ref(1)
</script>
<template>
  <Child v-model="total" v-slot="{ count }" :step="2">at {{ count }}</Child>
  <Pair><i v-for="n in total" :key="n">{{ n }}</i></Pair>
  <p v-if="total > 1">more</p>
</template>
<style scoped>p { order: v-bind(total) }</style>`

/** Each is written in HTML, and must show as the text beside it. */
const TEXTS = [
  ['a < b', 'a < b'],
  ['&lt;b&gt;bold&lt;/b&gt;', '<b>bold</b>'],
  ['&lt;img src=x onerror=alert(1)&gt;', '<img src=x onerror=alert(1)>'],
  ['&lt;!-- c --&gt;', '<!-- c -->'],
  ['&amp;lt; &amp;amp; &amp;copy', '&lt; &amp; &copy'],
  ['&amp;lt;', '&lt;'],
  [`&quot;a&quot; 'b' \`c\` \${d}`, '"a" \'b\' `c` ${d}'],
  ['a&quot;b=c&gt;', 'a"b=c>'],
  ['\\n \\u0041 \\', '\\n \\u0041 \\'],
  ['$&amp; $1 静か 😀', '$& $1 静か 😀'],
]

/** The places where a template can have a text. Each shows it once, in an element or in a `title`. */
const PLACES = [
  text => text,
  text => `<p>${text}</p>`,
  text => `<p title="${text}"></p>`,
  text => `<p>${text}{{ empty }}</p>`,
  text => `<p><b></b>${text}</p>`,
  text => `<p><b></b>${text}{{ empty }}</p>`,
  text => `<template v-if="!empty">${text}</template>`,
  text => `<template v-for="n in 1">${text}</template>`,
  text => `<slot>${text}</slot>`,
  text => `<Pass>${text}</Pass>`,
  text => `<textarea>${text}</textarea>`,
  (_, shown) => `<p>{{ ${literal(shown)} }}</p>`,
  (_, shown) => `<p v-text="${literal(shown)}"></p>`,
  (_, shown) => `<p :title="${literal(shown)}"></p>`,
]

const literal = text => `'${text.replace(/[^\w ]/g, unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}'`

test('Vapor on its runtime', needsBrowser, async t => {
  const root = scratch(t)
  link(root, { vue: vueFolder(VAPOR_VERSION) })
  for (const [flavour, suffix] of Object.entries({ development: '', production: '.prod' })) {
    const runtime = path.join(vueFolder(VAPOR_VERSION), `dist/vue.runtime-with-vapor.esm-browser${suffix}.js`)
    writeFiles(root, {
      [`${flavour}.js`]: fs.readFileSync(runtime),
      [`${flavour}.html`]: `<meta charset="utf-8">
        <script type="importmap">{ "imports": { "vue": "/${flavour}.js" } }</script><main></main>`,
    })
  }
  const url = await serve(t, root)
  const { page, complaints } = withWarnings(await openPage(t))

  for (const isProd of [false, true]) {
    for (const way of ['attribute', 'option']) {
      const flavour = isProd ? 'production' : 'development'
      await t.test(`components that ask by the ${way}, in ${flavour}`, async () => {
        const folder = `${way}-${flavour}`
        const files = Object.entries({ Child: CHILD, Pair: PAIR, Parent: PARENT }).map(([name, source]) => ({
          filename: path.join(root, folder, `${name}.vue`),
          source: source.replace('VAPOR', way === 'attribute' ? 'vapor' : ''),
        }))
        const options = { isProd, vapor: way === 'option', stripTypes: true, vueVersion: VAPOR_VERSION }
        const results = files.map(({ source, filename }) => compileSfc(source, { ...options, filename }))
        assert.deepEqual(await compileSfcBatch(files, options), results)
        for (const [index, { code, errors, warnings }] of results.entries()) {
          assert.deepEqual([...errors, ...warnings], [])
          writeFiles(root, { [path.relative(root, files[index].filename).replace(/vue$/, 'js')]: code })
        }

        await page.goto(`${url}/${flavour}.html`)
        await page.addStyleTag({ content: results[2].styles[0].code })
        await page.evaluate(async file => {
          const [Vue, { default: Parent }] = await Promise.all([import('vue'), import(file)])
          Vue.createVaporApp(Parent).mount('main')
        }, `/${folder}/Parent.js`)
        const texts = () => page.locator('main > *').allTextContents()
        assert.deepEqual(await texts(), ['at 1', 'Total', '1'])
        await page.click('button')
        assert.deepEqual(await texts(), ['at 3', 'Total', '123', 'more'])
        assert.equal(await page.locator('p').evaluate(element => getComputedStyle(element).order), '3')
        assert.deepEqual(complaints, [])
      })
    }
  }

  await t.test("a user's text stays text", async () => {
    const cases = TEXTS.flatMap(([written, shown]) => PLACES.map(place => [place(written, shown), shown]))
    const modules = [...cases.map(([template]) => template), '<slot />'].map(
      template => compile(template, { prefixIdentifiers: true }).code,
    )
    await page.goto(`${url}/production.html`)
    const results = await page.evaluate(async modules => {
      const Vue = await import('vue')
      const components = []
      for (const code of modules) {
        const { render } = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })))
        components.push(Vue.defineVaporComponent(() => render({ empty: '' })))
      }
      const Pass = components.pop()
      return components.map(component => {
        const host = document.createElement('div')
        Vue.createVaporApp(component).component('Pass', Pass).mount(host)
        return host.querySelector('[title]')?.title ?? host.textContent
      })
    }, modules)
    const wrong = cases.flatMap(([template, shown], at) => (results[at] === shown ? [] : [[template, results[at]]]))
    assert.deepEqual({ wrong, complaints }, { wrong: [], complaints: [] })
  })
})
