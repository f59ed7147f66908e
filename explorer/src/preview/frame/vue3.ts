import type { Vue3Program } from '../messages'
import { load, type Modules, optionsFor } from './modules'
import { handlers } from './report'

async function componentOf(code: string, data: string | undefined): Promise<any> {
  const { default: component, ...renderFunctions } = await load(code)
  return data ? { ...(await optionsFor(data)), ...renderFunctions } : component
}

/** Vapor has no options API, so the options of a bare template become the state that `setup` returns. */
function asVapor({ data, methods, computed = {}, ...rest }: any, vue: any): object {
  const setup = (): object => {
    const state = vue.reactive(data())
    for (const [name, method] of Object.entries<Function>(methods)) state[name] = method.bind(state)
    for (const [name, it] of Object.entries<any>(computed))
      state[name] = vue.computed({ get: () => (it.get ?? it).call(state, state), set: it.set?.bind(state) })
    return state
  }
  return vue.defineVaporComponent({ ...rest, setup })
}

/** A component with a top-level `await` needs a `<Suspense>` around it. */
function appFor(create: Function, component: any, { h, Suspense, createVaporApp, vaporInteropPlugin }: any): any {
  const isAsync = component?.setup?.[Symbol.toStringTag] === 'AsyncFunction'
  const root = isAsync ? { render: () => h(Suspense, null, () => h(component)) } : component
  const app = root?.__vapor ? createVaporApp(root) : create(root)
  Object.assign(app.config, handlers)
  return vaporInteropPlugin ? app.use(vaporInteropPlugin) : app
}

async function renderOnServer(app: any, root: HTMLElement, { vue, renderer, olivine }: Modules): Promise<void> {
  // Only Node's build of the renderer compiles a `template` option by itself.
  function beforeCreate(this: any): void {
    const { template, render, ssrRender } = this.$options
    if (typeof template !== 'string' || render || ssrRender) return
    const { code } = olivine.compile(template, { ssr: true })
    this.$.ssrRender = new Function('require', code)((name: string) => (name === 'vue' ? vue : renderer))
  }
  if (olivine) app.mixin({ beforeCreate })
  const context: { teleports?: Record<string, string> } = {}
  root.innerHTML = await renderer.renderToString(app, context)
  // Hydration looks for teleported content at the start of its target.
  for (const [target, html] of Object.entries(context.teleports ?? {}))
    document.querySelector(target)?.insertAdjacentHTML('afterbegin', html)
}

export async function mountVue3(
  { runtime, client, server, data }: Vue3Program,
  root: HTMLElement,
  modules: Modules,
): Promise<void> {
  const { vue, olivine } = modules
  if (olivine) vue.registerRuntimeCompiler(olivine.compileToFunction)
  if (server) await renderOnServer(appFor(vue.createSSRApp, await componentOf(server, data), vue), root, modules)
  const component = await componentOf(client, data)
  const create = server ? vue.createSSRApp : vue.createApp
  appFor(create, runtime === 'vapor' && data ? asVapor(component, vue) : component, vue).mount(root)
}
