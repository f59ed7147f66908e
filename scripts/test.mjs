// Sets up, builds, and runs the Rust and the JavaScript tests.
//
//   npm test                                     everything
//   OLIVINE_PROFILE=dev npm test -- cli style    these folders of tests/ alone, on a quick build
import fs from 'node:fs'
import path from 'node:path'
import { cargoOutput, defaultProfile, root, run } from './tasks.mjs'

const chosen = process.argv.slice(2)

// By default the JavaScript tests run the same optimised addon and command that users get.
run(process.execPath, ['scripts/build.mjs'])
run(process.execPath, ['scripts/build-wasm.mjs', '--optional'])
process.env.OLIVINE_BIN = path.join(
  cargoOutput(defaultProfile),
  process.platform === 'win32' ? 'olivine.exe' : 'olivine',
)

// The addon has no Rust tests, and would be compiled once more for nothing.
if (chosen.length === 0) run('cargo', ['test', '--locked', '--workspace', '--exclude', 'olivine_node'])

const folders = fs.readdirSync(path.join(root, 'tests'), { withFileTypes: true }).filter(entry => entry.isDirectory())
const areas = chosen.length > 0 ? chosen : folders.map(({ name }) => name)
const files = areas.flatMap(area => fs.readdirSync(path.join(root, 'tests', area)).map(file => `tests/${area}/${file}`))
run(process.execPath, [
  '--test',
  '--test-reporter=spec',
  '--test-concurrency=2',
  ...files.filter(file => file.endsWith('.test.mjs')),
])
