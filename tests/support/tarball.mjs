import { execSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { projectRoot, scratch } from './scratch.mjs'

/** Runs npm in `cwd`, and gives what it prints. */
export const npm = (cwd, command) =>
  execSync(`npm ${command} --no-audit --no-fund --loglevel=error`, { cwd, encoding: 'utf8' })

/** Packs the package as it is built now. A plain `npm pack` would build it again, under the other tests. */
export function packBuilt(t) {
  const { scripts: _scripts, ...manifest } = JSON.parse(fs.readFileSync(path.join(projectRoot, 'package.json'), 'utf8'))
  const dir = scratch(t, { 'package.json': JSON.stringify(manifest) })
  for (const name of manifest.files) fs.cpSync(path.join(projectRoot, name), path.join(dir, name), { recursive: true })
  return path.join(dir, npm(dir, 'pack').trim())
}

/** Installs the packed package in an empty project. Gives that project's `require`. */
export function installBuilt(t) {
  const dir = scratch(t, { 'package.json': '{}' })
  npm(dir, `install --prefer-offline ${JSON.stringify(packBuilt(t))}`)
  return createRequire(path.join(dir, 'package.json'))
}
