// Runs inside the sandboxed frame: mounts one program.
import type { Order, Program, Report } from './messages'

const report = (message: Report): void => parent.postMessage(message, '*')
const reportFault = (fault: unknown): void => report({ fault: String(fault) })

const urlOf = (code: string): string => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }))
const load = (specifier: string): Promise<any> => import(specifier)
const componentOf = async (code: string): Promise<object> => (await load(urlOf(code))).default

async function mountVue3({ client, server }: Program & { vue: 3 }, root: HTMLElement): Promise<void> {
  const { createApp, createSSRApp } = await load('vue')
  const create = async (code: string): Promise<any> => {
    const app = (server ? createSSRApp : createApp)(await componentOf(code))
    app.config.errorHandler = app.config.warnHandler = reportFault
    return app
  }
  if (server) root.innerHTML = await (await load('vue/server-renderer')).renderToString(await create(server))
  ;(await create(client)).mount(root)
}

async function mountVue2({ script, bodies, scopeId }: Program & { vue: 2 }, root: HTMLElement): Promise<void> {
  // Vue 2's only ES module without a compiler is made for bundlers.
  Object.assign(globalThis, { process: { env: {} } })
  const { default: Vue } = await load('vue')
  Object.assign(Vue.config, {
    productionTip: false,
    devtools: false,
    errorHandler: reportFault,
    warnHandler: reportFault,
  })
  const [render, ...staticRenderFns] = bodies.map(body => new Function(body))
  new Vue({ ...(await componentOf(script)), render, staticRenderFns, _scopeId: scopeId }).$mount(root)
}

async function run({ program, libraries }: Order): Promise<void> {
  const imports = Object.fromEntries(Object.entries(libraries).map(([name, code]) => [name, urlOf(code)]))
  document.head.append(
    Object.assign(document.createElement('script'), { type: 'importmap', textContent: JSON.stringify({ imports }) }),
    Object.assign(document.createElement('style'), { textContent: program.css }),
  )
  const root = document.getElementById('app')!
  await (program.vue === 3 ? mountVue3(program, root) : mountVue2(program, root))
}

addEventListener('error', event => reportFault(event.message))
addEventListener('unhandledrejection', event => reportFault(event.reason))
addEventListener('message', event => event.source === parent && run(event.data).then(() => report({}), reportFault))
