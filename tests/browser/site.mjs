// Opens the pages that `npm run explorer` serves.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { needsBrowser, openPage, serve } from '../support/browser.mjs'
import { projectRoot, scratch } from '../support/scratch.mjs'
import { needsWasm } from '../support/wasm.mjs'

export const needsSite = { ...needsBrowser, ...needsWasm }

/** Builds and serves the site until the test `t` ends. `assertClean` fails if a page has erred or asked another host. */
export async function openSite(t, pageOptions) {
  const out = scratch(t)
  execFileSync(process.execPath, ['scripts/explorer.mjs', '--out', out], { cwd: projectRoot, stdio: 'pipe' })
  const url = await serve(t, out)
  const { page, errors } = await openPage(t, pageOptions)
  const elsewhere = []
  page.on(
    'request',
    request =>
      request.url().startsWith(`${url}/`) || /^(blob|data):/.test(request.url()) || elsewhere.push(request.url()),
  )
  return {
    page,
    url,
    errors,
    assertClean: () => assert.deepEqual({ errors, elsewhere }, { errors: [], elsewhere: [] }),
  }
}

/** Like `openSite`, with the things that a user does in the explorer. */
export async function openExplorer(t, pageOptions) {
  const site = await openSite(t, pageOptions)
  const { page, url } = site
  const textOf = async selector => (await page.locator(selector).allTextContents()).join('')
  const loaded = () => page.locator('#source .cm-content').waitFor()
  return {
    ...site,
    textOf,
    preview: page.frameLocator('#frames iframe:only-child:not(.starting)'),
    choose: name => page.getByRole('radio', { name, exact: true }).check(),
    shows: (selector, text) => page.locator(selector, { hasText: text }).first().waitFor(),
    sourceText: async () => (await page.locator('#source .cm-line').allTextContents()).join('\n'),
    reload: () => page.reload().then(loaded),

    /** Starts a new visit, with `params` in the fragment. */
    async open(params = {}) {
      await page.goto(`${url}/icon.svg`)
      await page.evaluate(() => sessionStorage.clear())
      await page.goto(`${url}/#${new URLSearchParams(params)}`)
      await loaded()
    },

    /** Replaces the source at once. */
    async paste(text) {
      await page.getByLabel('Source').press('ControlOrMeta+a')
      await page.keyboard.insertText(text)
    },

    /** Replaces the text of an editor, key by key. */
    async type(text, label = 'Source') {
      await page.getByLabel(label, { exact: true }).press('ControlOrMeta+a')
      await page.keyboard.type(text)
    },

    /** Puts the cursor so many characters into the first `text` of a source that has one line. */
    async moveTo(text, inside = 1) {
      await page.getByLabel('Source').press('ControlOrMeta+Home')
      const offset = (await textOf('#source .cm-line')).indexOf(text)
      for (let moved = 0; moved < offset + inside; moved++) await page.keyboard.press('ArrowRight')
    },
  }
}
