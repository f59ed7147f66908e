// olivine/wasm in a browser or a web worker. `npm run build:wasm` bundles it into dist/wasm/olivine.mjs.
import { createInit } from './init.js'

export * from './api.js'

/** Loads the compiler. Every other export needs this to have resolved. */
export const init = createInit({
  wasm: templatesOnly =>
    templatesOnly ? new URL('olivine-templates.wasm', import.meta.url) : new URL('olivine.wasm', import.meta.url),
  vue: () => (globalThis as { Vue?: object }).Vue,
  production: false,
})
