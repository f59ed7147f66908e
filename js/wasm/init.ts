// Loads the module. index.ts and browser.mts each say what their platform has by default.
import { use } from './backend'
import type { FileSystem } from './files'
import { Module } from './module'

/** The URL of `olivine.wasm`, a response that holds it, its bytes, or the compiled module. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module

export interface InitOptions {
  /** By default, the `olivine.wasm` beside this script. */
  wasm?: WasmSource | Promise<WasmSource>
  /** Load `olivine-templates.wasm` by default, which is much smaller, and has no `compileSfc`. */
  templatesOnly?: boolean
  /** The Vue 3 that `compileToFunction` compiles for. By default, the `vue` package in Node and the global `Vue` in a browser. */
  vue?: object
  /** Compile templates as under `NODE_ENV=production`. By default, as `NODE_ENV` says in Node, and `false` in a browser. */
  production?: boolean
  /** Where `compileSfc` reads imported types from. By default, the disk in Node and nowhere in a browser. */
  fs?: FileSystem
}

interface Platform {
  wasm(templatesOnly: boolean): WasmSource | Promise<WasmSource>
  vue(): object | undefined
  production: boolean
  fs?: FileSystem
}

const OPTIONS = ['wasm', 'templatesOnly', 'vue', 'production', 'fs']

async function compileModule(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source
  if (typeof source === 'string' || source instanceof URL) source = await fetch(source)
  if (!(source instanceof Response)) return WebAssembly.compile(source as BufferSource)
  if (!source.ok) throw new Error(`Cannot load ${source.url}: the server answered ${source.status}.`)
  // Streaming insists on this type, which not every server knows.
  if (source.headers.get('content-type') === 'application/wasm') return WebAssembly.compileStreaming(source)
  return WebAssembly.compile(await source.arrayBuffer())
}

let findVue: Platform['vue'] = () => undefined

export function getVue(): object {
  const vue = findVue()
  if (!vue)
    throw new Error("compileToFunction() needs Vue: call `await init({ vue })`, with `import * as vue from 'vue'`.")
  return vue
}

export function createInit(platform: Platform): (options?: InitOptions) => Promise<void> {
  let loading: Promise<void> | undefined
  let first: InitOptions = {}
  const load = async ({
    templatesOnly = false,
    wasm = platform.wasm(templatesOnly),
    vue,
    production = platform.production,
    fs = platform.fs,
  }: InitOptions): Promise<void> => {
    use(new Module(await compileModule(await wasm), fs), production)
    findVue = vue ? () => vue : platform.vue
  }
  return async (options = {}) => {
    for (const [name, value] of Object.entries(options)) {
      if (!OPTIONS.includes(name)) throw new TypeError(`init has no option "${name}".`)
      if (loading && value !== undefined && value !== first[name as keyof InitOptions]) {
        throw new Error(`olivine/wasm is already loaded, so its option "${name}" can no longer be set.`)
      }
    }
    if (!loading) {
      first = { ...options }
      loading = load(options)
      // A failed download can be tried again.
      loading.catch(() => (loading = undefined))
    }
    return loading
  }
}
