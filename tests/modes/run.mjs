// Compiles cases, renders them on the server, and plays them in one page of a browser, many in each round trip.
import fs from 'node:fs'
import { compileSfc } from 'olivine'
import * as vue from 'vue'
import * as serverRenderer from 'vue/server-renderer'
import { openPage } from '../support/browser.mjs'
import { SHARED_FILES, STATE, filesOf } from './components.mjs'
import { MODES, RUNTIMES } from './modes.mjs'
import * as inPage from './page.mjs'

const FIRST_STATE = Object.fromEntries(Object.entries(STATE).map(([name, [first]]) => [name, first]))

/** The body of a function of `require` that gives the module's default export. Functions load faster than modules. */
function asFunctionBody(code) {
  const imported = (_, names, from) => `const ${names.replaceAll(' as ', ': ')} = require(${from});`
  const body = code
    .replace(/^import (.+?) from (["'].+?["']);?/gm, imported)
    .replace(/^export default /m, 'const _default = ')
  return `'use strict'; ${body.replace(/^export /gm, '')}\nreturn _default`
}

function compileFiles(files, options) {
  const compile = ([name, source]) => {
    const { code, errors, warnings } = compileSfc(source, {
      filename: `${name}.vue`,
      id: `of-${name.toLowerCase()}`,
      bugForBug: false,
      ...options,
    })
    if (errors.length || warnings.length) throw errors[0] ?? warnings[0]
    return [`./${name}.vue`, asFunctionBody(code)]
  }
  return Object.fromEntries(Object.entries(files).map(compile))
}

const load = bodies =>
  Object.fromEntries(Object.entries(bodies).map(([name, body]) => [name, new Function('require', body)]))

/** Remembers what `make` gives for each key. */
function once(make) {
  const made = new Map()
  return key => (made.has(key) ? made : made.set(key, make(key))).get(key)
}

function renderOnServer(modules, start) {
  const packages = { vue, 'vue/server-renderer': serverRenderer, harness: inPage.harness(start) }
  const app = vue.createSSRApp(inPage.link(modules, packages))
  app.config.warnHandler = () => {}
  return serverRenderer.renderToString(app)
}

async function preparePage(t, modes, options, files) {
  const { page } = await openPage(t)
  const asObject = (_, names) => `return { ${names.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')} }`
  const runtimes = Object.entries(files).map(
    ([name, file]) => `${name}() { ${fs.readFileSync(file, 'utf8').replace(/export ?\{([^}]*)\};?\s*$/, asObject)} }`,
  )
  const shared = Object.entries(modes).map(([name, { client }]) => [
    name,
    client ? compileFiles(SHARED_FILES, { ...options, ...client }) : {},
  ])
  await page.setContent('<!doctype html><body></body>')
  await page.addScriptTag({
    content: `'use strict'
      // Vue skips a listener that was added in the same millisecond as the event, so time must always move on.
      let now = 0
      Date.now = () => ++now
      window.loadRuntime = { ${runtimes.join(',\n')} }
      window.runtimes = {}
      ${Object.values(inPage).join('\n')}
      const load = ${load}
      const shared = new Map(${JSON.stringify(shared)}.map(([mode, bodies]) => [mode, load(bodies)]))
      window.playAll = async json => {
        const traces = []
        for (const job of JSON.parse(json))
          traces.push(await play(job, () => ({ ...shared.get(job.mode), ...load(job.bodies) })))
        return JSON.stringify(traces)
      }`,
  })
  return page
}

/**
 * Opens a browser until the test `t` ends. Gives a function from cases to their traces: for each case, what
 * `play` saw in each mode, by its name. It can be told to use only some of the `modes`.
 * `options` go to every call of `compileSfc`.
 */
export async function startRunner(t, { modes = MODES, options = {}, runtimes = RUNTIMES } = {}) {
  const page = await preparePage(t, modes, options, runtimes)
  const sharedOnServer = once(server => load(compileFiles(SHARED_FILES, { ...options, ...server, ssr: true })))

  return async (cases, names = Object.keys(modes)) => {
    const traces = cases.map(() => ({}))
    const jobs = []
    for (const [index, app] of cases.entries()) {
      const [files, start] = [app.files ?? filesOf(app), { ...FIRST_STATE, ...app.start }]
      const compile = once(client => compileFiles(files, { ...options, ...app.options, ...client }))
      const render = once(server => {
        const own = load(compileFiles(files, { ...options, ...app.options, ...server, ssr: true }))
        return renderOnServer({ ...sharedOnServer(server), ...own }, start)
      })
      for (const mode of names) {
        const { runtime, create, client, server } = modes[mode]
        try {
          const [bodies, serverHtml] = [client ? compile(client) : {}, server && (await render(server))]
          jobs.push({ index, mode, runtime, create, bodies, serverHtml, start, steps: app.steps })
        } catch (error) {
          traces[index][mode] = { frames: [], complaints: [`threw ${(error.reason ?? error.message).split('\n')[0]}`] }
        }
      }
    }
    const played = JSON.parse(await page.evaluate(json => window.playAll(json), JSON.stringify(jobs)))
    jobs.forEach(({ index, mode }, at) => (traces[index][mode] = played[at]))
    return traces
  }
}
