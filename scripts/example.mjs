// Builds examples/tasks with the CLI, into examples/tasks/dist or the folder given. --serve then serves it.
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { installPackages, root, run } from './tasks.mjs'

const { values: flags, positionals } = parseArgs({ options: { serve: { type: 'boolean' } }, allowPositionals: true })
const out = positionals[0] ?? 'examples/tasks/dist'

installPackages()
const args = ['build', 'examples/tasks/src', '-o', out, '--source-map']
// The tests have built the command already. Otherwise Cargo's `dev` profile is the quickest way to it.
if (process.env.OLIVINE_BIN) run(path.resolve(root, process.env.OLIVINE_BIN), args)
else run('cargo', ['run', '--locked', '-p', 'olivine_cli', '--', ...args])
// The page's import map looks for Vue here. This build of Vue has no compiler in it.
fs.copyFileSync(
  path.join(root, 'node_modules/vue/dist/vue.runtime.esm-browser.prod.js'),
  path.resolve(root, out, 'vue.js'),
)

if (flags.serve) {
  const { default: sirv } = await import('sirv')
  const server = http.createServer(sirv(path.resolve(root, out), { dev: true })).listen(0, '127.0.0.1', () => {
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())
    console.log(`The app is at http://127.0.0.1:${port}/`)
  })
} else {
  console.log(`The app is in ${out}. To see it in a browser: npm run example -- --serve`)
}
