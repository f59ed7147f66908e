// The real Vue runtime in a jsdom page, and compiled templates as components for it.
import { createRequire } from 'node:module'
import { JSDOM } from 'jsdom'
import { compile } from 'olivine/compiler-dom'
import { compile as compileForServer } from 'olivine/compiler-ssr'

const require = createRequire(import.meta.url)

export const { window } = new JSDOM('<!doctype html><body></body>')
// Vue looks for these when it loads.
for (const name of ['document', 'Document', 'Element', 'HTMLElement', 'ShadowRoot', 'SVGElement'])
  globalThis[name] = window[name]
globalThis.window = window

export const Vue = require('vue')
export const warnings = []

const OPTIMIZED = { prefixIdentifiers: true, hoistStatic: true, cacheHandlers: true }

export const render = (template, options) =>
  new Function('Vue', compile(template, { ...OPTIMIZED, ...options }).code)(Vue)
export const ssrRender = template => new Function('require', compileForServer(template).code)(require)

export function withWarnings(app) {
  app.config.warnHandler = message => warnings.push(message)
  return app
}

/** Mounts a component whose state is the reactive form of `data`. */
export function mount(template, data = {}, { compilerOptions, ...options } = {}) {
  const [root, state] = [document.createElement('div'), Vue.reactive(data)]
  withWarnings(Vue.createApp({ render: render(template, compilerOptions), setup: () => state, ...options })).mount(root)
  const fire = (selector, type, fields) => {
    Object.assign(root.querySelector(selector), fields).dispatchEvent(new window.Event(type, { bubbles: true }))
    return Vue.nextTick()
  }
  const update = fields => (Object.assign(state, fields), Vue.nextTick())
  return { root, state, fire, update }
}
