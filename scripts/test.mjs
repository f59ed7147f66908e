// Sets up, builds, and runs the Rust and the JavaScript tests.
import fs from 'node:fs'
import path from 'node:path'
import { root, run } from './tasks.mjs'

// The JavaScript tests run against the same optimised addon that users get.
run(process.execPath, ['scripts/build.mjs'])
run(process.execPath, ['scripts/build-wasm.mjs', '--optional'])
run('cargo', ['test', '--workspace'])
run('cargo', ['build', '-p', 'olivine_cli'])

const areas = fs.readdirSync(path.join(root, 'tests'), { withFileTypes: true }).filter(entry => entry.isDirectory())
const files = areas.flatMap(({ name }) => fs.readdirSync(path.join(root, 'tests', name)).map(file => `tests/${name}/${file}`))
run(process.execPath, ['--test', '--test-reporter=spec', ...files.filter(file => file.endsWith('.test.mjs'))])
