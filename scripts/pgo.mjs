// Profile-guided optimisation. docs/performance.md says what it gains, and when to train again.
import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { root } from './tasks.mjs'

/** @type {(...args: string[]) => string} */
export const rustc = (...args) => execFileSync('rustc', args, { cwd: root, encoding: 'utf8' }).trim()

/** Where the profile for this Rust is, if there is one. It goes by symbols' names, which differ in every other Rust. */
export function profilePath() {
  return path.join(root, 'pgo', `rustc-${rustc('--version').split(' ')[1]}-${rustc('--print', 'host-tuple')}.profdata`)
}

/**
 * The arguments with which Cargo gives `flag` to rustc. Unlike RUSTFLAGS, they can hold a path with spaces.
 * @param {string} flag
 */
export const withRustFlag = flag => ['--config', `target.'cfg(all())'.rustflags=${JSON.stringify([flag])}`]
