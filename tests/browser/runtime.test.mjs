import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import test from 'node:test'
import { build } from 'vite'
import { openPage, serve } from '../support/browser.mjs'
import { projectRoot, scratch } from '../support/scratch.mjs'
import { needsSite, openSite } from './site.mjs'

test('runtime compilation', needsSite, async t => {
  const { page, url, errors, assertClean } = await openSite(t)

  for (const version of ['vue3', 'vue2']) {
    await t.test(`the ${version} page mounts from an option and from its own markup`, async () => {
      errors.length = 0
      await page.goto(`${url}/runtime-${version}/`)
      await page.getByRole('button', { name: 'Picked: 0' }).dblclick()
      assert.equal(await page.innerText('button'), 'Picked: 2')
      assert.equal(await page.innerText('#from-page p'), 'Who is there?')
      await page.getByLabel('Name').fill(' <b>Zoë</b> ')
      assert.equal(await page.innerText('#from-page p'), 'Hello, <b>Zoë</b>!')
      assertClean()
    })

    await t.test(`the ${version} page says so if the compiler does not load`, async () => {
      await page.route('**/olivine-templates.wasm', route => route.fulfill({ status: 503 }), { times: 1 })
      await page.goto(`${url}/runtime-${version}/`)
      await page.getByText(/The compiler did not load.*503/).waitFor()
    })

    await t.test(`the ${version} page has no compiler but olivine`, async () => {
      const inert = 'export const init = () => {}, compileToFunction = undefined, vue2 = { install() {} }'
      await page.route('**/olivine.mjs', route => route.fulfill({ contentType: 'text/javascript', body: inert }), {
        times: 1,
      })
      const complaint = page.waitForEvent('console', message =>
        /runtime compilation is not supported|runtime-only build/.test(message.text()),
      )
      await page.goto(`${url}/runtime-${version}/`)
      await complaint
      assert.equal(await page.locator('button').count(), 0)
    })
  }
})

test('deep input is an error in a browser too, and the next call works', needsSite, async t => {
  const { page, url } = await openSite(t)
  await page.goto(`${url}/runtime-vue3/`)
  const [error, render] = await page.evaluate(async () => {
    // A second copy, since the page's own compiles only templates.
    const { init, compileSfc, vue2 } = await import('/olivine.mjs?whole')
    await init()
    return [
      compileSfc(`<script setup>${'('.repeat(50_000)}a${')'.repeat(50_000)}</script>`).errors[0].message,
      vue2.compile('<p />').render,
    ]
  })
  assert.match(error, /limit/)
  assert.equal(render, "with(this){return _c('p')}")
})

test('Vite bundles olivine/wasm with no set-up', needsSite, async t => {
  const root = scratch(t, {
    'index.html': '<div id="app"><output>{{ 6 * 7 }}</output></div><script type="module" src="main.js"></script>',
    'main.js': `import * as vue from 'vue'
      import { compileToFunction, init } from 'olivine/wasm'
      await init({ vue })
      vue.registerRuntimeCompiler(compileToFunction)
      vue.createApp({}).mount('#app')`,
  })
  fs.mkdirSync(path.join(root, 'node_modules'))
  fs.symlinkSync(projectRoot, path.join(root, 'node_modules/olivine'), 'junction')
  fs.symlinkSync(path.join(projectRoot, 'node_modules/vue'), path.join(root, 'node_modules/vue'), 'junction')
  await build({ root, logLevel: 'error' })
  const { page, errors } = await openPage(t)
  await page.goto(await serve(t, path.join(root, 'dist')))
  assert.equal(await page.innerText('[data-v-app] output'), '42')
  assert.deepEqual(errors, [])
})
