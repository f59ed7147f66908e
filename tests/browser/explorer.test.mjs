import assert from 'node:assert/strict'
import test from 'node:test'
import { needsSite, openSite } from './site.mjs'

test('the explorer', needsSite, async t => {
  const { page, url, assertClean } = await openSite(t, { viewport: { width: 1400, height: 1600 } })
  const preview = page.frameLocator('#frames iframe:only-child:not(.starting)')
  const choose = name => page.getByRole('radio', { name, exact: true }).check()
  const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor()
  const textOf = async selector => (await page.locator(selector).allTextContents()).join('')

  async function open(params = {}) {
    await page.goto('about:blank')
    await page.goto(`${url}/#${new URLSearchParams(params)}`)
    await page.locator('#source .cm-content').waitFor()
  }

  async function type(text) {
    await page.getByLabel('Source').press('ControlOrMeta+a')
    await page.keyboard.insertText(text)
  }

  /** Puts the cursor just inside the first `text` of a source that has one line. */
  async function moveTo(text) {
    await page.getByLabel('Source').press('ControlOrMeta+Home')
    const offset = (await textOf('#source .cm-line')).indexOf(text)
    for (let moved = 0; moved <= offset; moved++) await page.keyboard.press('ArrowRight')
  }

  for (const [target, mark] of [
    ['client', '_createElementBlock'],
    ['server', '_ssrInterpolate'],
    ['vue2', "_c('section'"],
  ]) {
    for (const kind of ['component', 'template']) {
      await t.test(`a click works in the preview of a ${kind} for ${target}`, async () => {
        await open({ target, kind })
        await shows('#code', mark)
        await preview.getByRole('button', { name: 'Pick one' }).click()
        assert.equal((await preview.locator('li').innerText()).trim(), 'Kalamata')
        const colour = await preview.locator('h3').evaluate(heading => getComputedStyle(heading).color)
        assert.equal(colour, kind === 'component' ? 'rgb(107, 142, 35)' : 'rgb(0, 0, 0)')
        assert.equal(await page.locator('#preview-status.error').count(), 0)
      })
    }
  }

  await t.test('an edit changes every pane, and is kept in the URL', async () => {
    await open()
    await type(
      '<script setup>const 名 = "Zoë"</script><template><q :id="名">{{ 名 }}</q></template><style scoped>q { top: 0 }</style>',
    )
    await shows('#code', '_createElementBlock("q"')
    assert.equal(await preview.locator('q').innerText(), 'Zoë')
    await choose('CSS')
    await shows('#css', /q\[data-v-\w+\] \{ top: 0/)
    await choose('AST')
    await shows('#ast summary', 'ELEMENT "q"')
    await page.getByLabel('production').check()
    await choose('Vue 3 server')
    await choose('Code')

    await page.waitForURL(({ hash }) => hash.includes('server') && !hash.includes('pane'))
    await page.reload()
    await shows('#code', '__ssrInlineRender')
    await shows('#source', '"Zoë"')
  })

  await t.test('options change the code, and a switch loses no text', async () => {
    await open({ kind: 'template', source: '<p @click="a">b</p>' })
    await shows('#code', '_cache[0]')
    await page.getByLabel('module').uncheck()
    await page.getByLabel('prefixIdentifiers').uncheck()
    await shows('#code', 'with (_ctx)')
    assert.ok(await page.getByLabel('cacheHandlers').isDisabled())
    await choose('.vue file')
    await shows('#source', 'defineProps')
    await choose('Template')
    assert.equal(await textOf('#source .cm-line'), '<p @click="a">b</p>')
  })

  await t.test('the optimiser pane names its decisions', async () => {
    const badges = () => page.locator('#decisions .badge').allTextContents()
    const source = '<div><hr><p :class="a" @click="b">{{ c }}</p></div>'
    await open({ kind: 'template', pane: 'decisions', source })
    assert.deepEqual(await badges(), ['block', 'static', 'TEXT', 'CLASS', 'cached onClick'])
    // In a component, what is dynamic depends on the script.
    await open({
      pane: 'decisions',
      production: 1,
      source: `<script setup>const a = 'a'; let b, c</script><template>${source}</template>`,
    })
    assert.deepEqual(await badges(), ['block', 'static', 'TEXT', 'cached onClick'])
    await open({ target: 'vue2', kind: 'template', pane: 'decisions', source: '<div :id="a"><p><b>c</b></p></div>' })
    assert.deepEqual(await badges(), ['static root'])
    await page.locator('#decisions button').click()
    assert.equal(await textOf('#source .linked'), '<p><b>c</b></p>')
  })

  await t.test('the cursor highlights the code that it became', async () => {
    const template = '<p>é {{ first }}<b :id="second">c</b></p>'
    for (const [params, places] of [
      [
        { kind: 'template', source: template },
        {
          first: '_ctx.first',
          second: '_ctx.second',
          '<b': '_createElementVNode("b", { id: _ctx.second }, "c", 8 /* PROPS */, _hoisted_1)',
        },
      ],
      [{ kind: 'template', source: template, target: 'server' }, { second: '_ctx.second' }],
      [{ source: `<template>${template}</template>` }, { second: '_ctx.second' }],
      [
        { source: `<template>${template}</template>`, target: 'vue2' },
        { second: `_c('b',{attrs:{"id":second}},[_v("c")])` },
      ],
    ]) {
      await open(params)
      for (const [text, code] of Object.entries(places)) {
        await moveTo(text)
        assert.equal(await textOf('#code .linked'), code)
      }
    }
  })

  await t.test('an error is underlined in place, until it is mended', async () => {
    for (const [target, underlined] of [
      ['client', 'v-else'],
      ['vue2', ':id="a +"'],
    ]) {
      await open({ target })
      await type(`<template><div>🫒<p ${underlined}>a</p></div></template>`)
      await shows('#status', '1 error')
      assert.ok((await textOf('#source .cm-lintRange-error')).includes(underlined))
      assert.ok(!(await textOf('#source .cm-lintRange-error')).includes('div'))
      await shows('#problems', /^1:\d+\S/)
      await shows('#preview-status', 'The source has errors.')
      await type('<template><p>mended</p></template>')
      await preview.getByText('mended').waitFor()
      assert.equal(await page.locator('.cm-lintRange-error').count(), 0)
    }
  })

  await t.test('deep input is an error, and the next edit compiles', async () => {
    await open({ kind: 'template', source: `{{ ${'('.repeat(20_000)}a${')'.repeat(20_000)} }}` })
    await shows('#problems', 'limit')
    await type('<hr>')
    await shows('#code', '"hr"')
  })

  await t.test('no page has erred or asked another host', assertClean)

  await t.test('the preview cannot reach the page or fetch, and its faults are shown', async () => {
    const script = `import { ref } from 'vue'
      const [page, network] = [ref('open'), ref('waiting')]
      try { parent.document.title } catch { page.value = 'closed' }
      fetch('${url}/index.html', { mode: 'no-cors' }).then(() => 'open', () => 'closed').then(result => (network.value = result))`
    await open({
      source: `<script setup>${script}</script><template><button @click="null.a">{{ page }} {{ network }}</button></template>`,
    })
    await preview.getByText('closed closed').click()
    await shows('#preview-status.error', 'TypeError')
  })
})
