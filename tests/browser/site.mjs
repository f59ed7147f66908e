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
