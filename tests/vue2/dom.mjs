// Vue 2's runtime-only build, with olivine installed, in a jsdom page.
import { JSDOM } from 'jsdom'
import { install } from 'olivine/vue2'
import { fromPackages } from './support.mjs'

export const { window } = new JSDOM('<!doctype html><body></body>')
// Vue looks for these when it loads.
Object.assign(globalThis, { window, document: window.document })

export const Vue = fromPackages('vue/dist/vue.runtime.common.dev.js')
export const warnings = []
Object.assign(Vue.config, { productionTip: false, devtools: false, warnHandler: message => warnings.push(message) })
install(Vue)

export const mount = (template, options) => new Vue({ template, ...options }).$mount()
