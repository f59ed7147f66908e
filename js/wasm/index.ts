// olivine/wasm in Node.
import fs from 'node:fs'
import path from 'node:path'
import { createInit } from './init'

export * from './api'

async function readModule(templatesOnly: boolean): Promise<BufferSource> {
  const file = path.join(__dirname, templatesOnly ? 'olivine-templates.wasm' : 'olivine.wasm')
  if (fs.existsSync(file)) return fs.promises.readFile(file)
  throw new Error(
    'This copy of olivine was built without WebAssembly. Run `npm run build:wasm` in a clone of its repository, and pack that.',
  )
}

/** Loads the compiler. Every other export needs this to have resolved. */
export const init = createInit({
  wasm: readModule,
  vue: () => require('vue'),
  production: process.env.NODE_ENV === 'production',
  fs: {
    fileExists: file => fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false,
    readFile: file => fs.readFileSync(file, 'utf8'),
    realpath: file => fs.realpathSync.native(file),
  },
})
