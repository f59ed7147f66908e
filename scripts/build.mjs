// Builds the addon, the CLI and the package's JavaScript.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'

const root = fileURLToPath(new URL('..', import.meta.url))
const { values: flags } = parseArgs({
  options: { profile: { type: 'string', default: 'release' }, 'addon-only': { type: 'boolean' } },
})

/** @type {(command: string, args: string[]) => void} */
const run = (command, args) => void execFileSync(command, args, { cwd: root, stdio: 'inherit' })

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const LIBRARY_NAMES = { darwin: 'libolivine_node.dylib', win32: 'olivine_node.dll' }

const crates = flags['addon-only'] ? ['olivine_node'] : ['olivine_node', 'olivine_cli']
run('cargo', ['build', '--profile', flags.profile, ...crates.flatMap(name => ['-p', name])])

const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', flags.profile === 'dev' ? 'debug' : flags.profile)
const addon = path.join(root, 'dist', `olivine.${process.platform}-${process.arch}.node`)
fs.mkdirSync(path.dirname(addon), { recursive: true })
// Writing into a library that a running process has loaded would crash that process.
fs.rmSync(addon, { force: true })
fs.copyFileSync(path.join(target, LIBRARY_NAMES[process.platform] ?? 'libolivine_node.so'), addon)

run(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')])
