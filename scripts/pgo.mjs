// Profile-guided optimisation. docs/contributing/profiling.md says what it gains, and when to train again.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { root } from './tasks.mjs'

/** @type {(...args: string[]) => string} */
export const rustc = (...args) => execFileSync('rustc', args, { cwd: root, encoding: 'utf8' }).trim()

export const hostTriple = () => rustc('--print', 'host-tuple')

/**
 * Where the profile for this Rust is, if there is one. It goes by symbols' names, which differ in every other Rust.
 * @param {string} triple
 */
export const profilePath = triple =>
  path.join(root, 'pgo', `rustc-${rustc('--version').split(' ')[1]}-${triple}.profdata`)

/** A hash of the two files whose edits can rename every symbol. */
function manifestsHash() {
  const texts = ['Cargo.toml', 'Cargo.lock'].map(name =>
    fs.readFileSync(path.join(root, name), 'utf8').replaceAll('\r', ''),
  )
  return createHash('sha256').update(texts.join('')).digest('hex')
}

/** @type {(profile: string) => string} */
const stampPath = profile => profile.replace(/profdata$/, 'stamp')

/** @type {(profile: string) => void} */
export const stamp = profile => fs.writeFileSync(stampPath(profile), `${manifestsHash()}\n`)

/**
 * The arguments with which Cargo gives `flags` to rustc. Unlike RUSTFLAGS, they can hold a path with spaces.
 * @param {string[]} flags
 */
export const withRustFlags = (...flags) => ['--config', `target.'cfg(all())'.rustflags=${JSON.stringify(flags)}`]

/** These move the rarely run parts of functions away, so that more of the rest stays in the processor's caches. */
const LAYOUT_FLAGS = ['-Cllvm-args=-enable-split-machine-functions', '-Cllvm-args=-enable-ext-tsp-block-placement']
/** This keeps those parts together, so that fewer of the addon's pages are read into memory. Zig's linker refuses it. */
const LINKER_FLAGS = ['-Clink-arg=-Wl,-z,keep-text-section-prefix']

/**
 * Cargo's arguments for building by the profile of `triple`, if there is one.
 * @param {string} triple
 * @param {boolean} [linksWithZig]
 */
export function guidance(triple, linksWithZig = false) {
  const profile = profilePath(triple)
  if (!fs.existsSync(profile)) return []
  if (fs.readFileSync(stampPath(profile), 'utf8').trim() !== manifestsHash()) {
    console.warn(
      'Cargo.toml or Cargo.lock has changed since the profile in pgo/ was recorded, so the addon may be slower. Run `npm run train`.',
    )
  }
  const flags = withRustFlags(
    `-Cprofile-use=${profile}`,
    ...(triple.startsWith('x86_64-unknown-linux') ? [...LAYOUT_FLAGS, ...(linksWithZig ? [] : LINKER_FLAGS)] : []),
  )
  // This is Cargo's default. cargo-zigbuild turns it off, which renames the symbols.
  return [...flags, '--config', 'target-applies-to-host=true']
}
