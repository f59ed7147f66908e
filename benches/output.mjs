// Times the code that is written, with and without the optimiser: output.mjs [PAGE...]
//
// Vite builds each page of pages/ for production. The two builds take turns, in Chromium and on the server, and the
// best time of each counts. It prints a Markdown table, and fails if they show anything different.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import vue from '@vitejs/plugin-vue'
import * as official from '@vue/compiler-sfc'
import * as olivine from 'olivine/compiler-sfc'
import { build } from 'vite'
import { root } from '../scripts/tasks.mjs'
import { openPage } from '../tests/support/browser.mjs'

const TURNS = 8
/** A page's clock ticks in tenths of a millisecond, so each step is timed this many times over. */
const REPEATS = 20
const PLUGINS = [{ compiler: official }, { compiler: olivine, template: { compilerOptions: { optimize: true } } }]

process.env.NODE_ENV = 'production'
const folder = path.join(root, 'benches/pages')

/** @type {(file: string, options: any, ssr: boolean) => Promise<string>} */
async function bundle(file, options, ssr) {
  const entry = path.join(folder, 'entry.js')
  const code = ssr
    ? `import { renderToString } from 'vue/server-renderer'
       export const render = () => renderToString(createSSRApp(Page))`
    : 'window.page = { nextTick, create: () => createApp(Page) }'
  const imports = `import { createApp, createSSRApp, nextTick } from 'vue'\nimport Page from './${file}'\n`
  const isEntry = (/** @type {string} */ id) => path.resolve(id) === entry
  /** @type {any} */
  const result = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      vue(options),
      { name: 'entry', resolveId: id => (isEntry(id) ? id : null), load: id => (isEntry(id) ? imports + code : null) },
    ],
    define: { 'process.env.NODE_ENV': '"production"' },
    ssr: { noExternal: true },
    build: { write: false, ssr, lib: { entry, name: 'page', formats: [ssr ? 'es' : 'iife'] } },
  })
  return [result].flat()[0].output[0].code
}

/** Runs in the page. Gives the milliseconds of the mount and of each step, and what was shown after each. */
async function play(/** @type {number} */ repeats) {
  const { create, nextTick } = /** @type {any} */ (window).page
  const host = Object.assign(document.body.appendChild(document.createElement('div')), { hidden: true })
  const [app, start] = [create(), performance.now()]
  const { steps } = app.mount(host)
  const [times, shown] = [{ mount: performance.now() - start }, [host.innerHTML]]
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now()
    for (let n = 0; n < repeats; n++) await (step(n), nextTick())
    Object.assign(times, { [name]: (performance.now() - start) / repeats })
    shown.push(host.innerHTML)
  }
  app.unmount()
  return { times, shown }
}

/** @type {(file: string, options: any) => Promise<() => Promise<{ times: Record<string, number>, shown: unknown }>>} */
async function prepare(file, options) {
  const { page } = await openPage({ after: (/** @type {() => Promise<void>} */ close) => closers.push(close) })
  await page.addScriptTag({ content: await bundle(file, options, false) })
  const server = path.join(root, 'target', `page-${closers.length}.mjs`)
  fs.writeFileSync(server, await bundle(file, options, true))
  const { render } = await import(server)
  return async () => {
    const { times, shown } = await page.evaluate(play, REPEATS)
    const start = performance.now()
    for (let n = 0; n < REPEATS; n++) Buffer.from(await render())
    return { times: { ...times, server: (performance.now() - start) / REPEATS }, shown: [shown, await render()] }
  }
}

/** @type {(() => Promise<void>)[]} */
const closers = []
const chosen = process.argv.slice(2).map(name => `${name}.vue`)
console.log('| Page | Updates | Each step | Mount | Server |\n| --- | --- | --- | --- | --- |')
for (const file of chosen.length > 0 ? chosen : fs.readdirSync(folder).filter(name => name.endsWith('.vue'))) {
  const builds = [await prepare(file, PLUGINS[0]), await prepare(file, PLUGINS[1])]
  /** @type {Record<string, number>[]} */
  const best = [{}, {}]
  for (let turn = 0; turn < TURNS; turn++) {
    const results = [await builds[0](), await builds[1]()]
    assert.deepEqual(results[1].shown, results[0].shown)
    results.forEach(({ times }, at) =>
      Object.keys(times).forEach(name => (best[at][name] = Math.min(best[at][name] ?? Infinity, times[name]))),
    )
  }
  const { mount, server, ...steps } = Object.fromEntries(
    Object.keys(best[0]).map(name => [name, best[0][name] / best[1][name]]),
  )
  const gains = Object.values(steps)
  const mean = gains.reduce((product, gain) => product * gain) ** (1 / gains.length)
  const each = Object.entries(steps).map(([name, gain]) => `${name} ${gain.toFixed(1)}`)
  console.log(
    `| ${path.basename(file, '.vue')} | ${mean.toFixed(1)} | ${each.join(', ')} | ${mount.toFixed(1)} | ${server.toFixed(1)} |`,
  )
  for (const close of closers) await close()
}
