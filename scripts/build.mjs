// Builds the addon, the CLI and the package's JavaScript.
//
//   --profile NAME   a Cargo profile; by default OLIVINE_PROFILE, or else `release`
//   --addon-only     leave out the CLI
//   --target TRIPLE  cross-compile. Linux targets go through cargo-zigbuild, and may end in a glibc version.
//   --count-into DIR have the addon count what it runs, for train.mjs
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { withFixes } from './fixes-page.mjs'
import { parseArgs } from 'node:util'
import { guidance, hostTriple, withRustFlags } from './pgo.mjs'
import { cargoOutput, defaultProfile, installPackages, root, run } from './tasks.mjs'

const { values: flags } = parseArgs({
  options: {
    profile: { type: 'string', default: defaultProfile },
    'addon-only': { type: 'boolean' },
    target: { type: 'string' },
    'count-into': { type: 'string' },
  },
})

/**
 * A Rust target in Node's words, as js/addon.ts looks for it.
 * @param {string} triple
 */
function nodePlatform(triple) {
  const platform = triple.includes('darwin') ? 'darwin' : triple.includes('windows') ? 'win32' : 'linux'
  return `${platform}-${triple.startsWith('aarch64') ? 'arm64' : 'x64'}`
}

installPackages()
// This says what to do if there is no Rust.
run('cargo', ['--version'])

const { profile, target, 'count-into': counts } = flags
const triple = target?.replace(/\.[\d.]+$/, '') ?? hostTriple()
const usesZig = target?.includes('linux')
const guided = counts
  ? withRustFlags(`-Cprofile-generate=${counts}`)
  : profile === 'release'
    ? guidance(triple, usesZig)
    : []
// Symbols must have the names that are in the profile. They have others without `--target`, and beside the CLI.
const addonTarget = target ?? (guided.length > 0 ? triple : undefined)

/** @type {(name: string, onto: string | undefined, ...args: string[]) => void} */
function build(name, onto, ...args) {
  const command = usesZig ? 'zigbuild' : 'build'
  run('cargo', [command, ...(onto ? ['--target', onto] : []), '--profile', profile, '-p', name, ...args])
}
build('olivine_node', addonTarget, ...guided)
if (!flags['addon-only']) {
  // With the addon's flags, the command shares its compiled crates, and its profile.
  build('olivine_cli', addonTarget, ...guided)
  if (addonTarget && !target) {
    const name = process.platform === 'win32' ? 'olivine.exe' : 'olivine'
    fs.rmSync(path.join(cargoOutput(profile), name), { force: true })
    fs.copyFileSync(path.join(cargoOutput(profile, triple), name), path.join(cargoOutput(profile), name))
  }
}

const platform = target ? nodePlatform(target) : `${process.platform}-${process.arch}`
const library =
  { darwin: 'libolivine_node.dylib', win32: 'olivine_node.dll' }[platform.split('-')[0]] ?? 'libolivine_node.so'
const addon = path.join(root, 'dist', `olivine.${platform}.node`)
fs.mkdirSync(path.dirname(addon), { recursive: true })
// Writing into a library that a running process has loaded would crash that process.
fs.copyFileSync(path.join(cargoOutput(profile, addonTarget && triple), library), `${addon}.tmp`)
fs.renameSync(`${addon}.tmp`, addon)

// The options and the fixes are defined in Rust. Other builds take these two files as they are committed.
if (profile === 'dev' && !target) {
  const [native, page] = [createRequire(import.meta.url)(addon), path.join(root, 'docs/fixes.md')]
  fs.writeFileSync(path.join(root, 'js/wire.ts'), native.wireSource())
  fs.writeFileSync(page, withFixes(fs.readFileSync(page, 'utf8'), native))
}

run(process.execPath, ['scripts/build-js.mjs'])
