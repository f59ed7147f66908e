// For the tests that need the WebAssembly build.
import fs from 'node:fs'

export const wasmFile = new URL('../../dist/wasm/olivine.wasm', import.meta.url)
const isBuilt = fs.existsSync(wasmFile)

/** Options for `test()`: skips it, loudly, when there is no WebAssembly build. */
export const needsWasm = isBuilt ? {} : { skip: 'no WebAssembly build' }
if (!isBuilt) console.warn('\n*** WEBASSEMBLY TESTS SKIPPED: run `rustup target add wasm32-unknown-unknown`. ***\n')
