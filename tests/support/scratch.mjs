// Folders that last as long as one test.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url))

/** Writes `files`, a record of relative paths and contents, under `dir`. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true })
    fs.writeFileSync(path.join(dir, name), content)
  }
}

/** A new folder with `files` in it, removed when the test `t` ends. `packages` lets it import ours. */
export function scratch(t, files = {}, { packages = false } = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'olivine-')))
  t.after(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 }))
  writeFiles(dir, files)
  if (packages) fs.symlinkSync(path.join(projectRoot, 'node_modules'), path.join(dir, 'node_modules'), 'junction')
  return dir
}
