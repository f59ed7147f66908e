// Sets of pinned packages that cannot live in the project's own node_modules.
import { execSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

/** Installs the packages of the folder at `url` from its lock file, unless that is done. Returns the folder. */
export function installPackages(url) {
  const dir = fileURLToPath(url)
  const stamp = `node_modules/.installed-${createHash('sha256')
    .update(fs.readFileSync(path.join(dir, 'package-lock.json')))
    .digest('hex')}`
  const isInstalled = () => fs.existsSync(path.join(dir, stamp))
  if (isInstalled()) return dir

  // Test files run side by side, so each installs out of sight, and the first to finish moves its copy in.
  const staging = fs.mkdtempSync(path.join(dir, '.staging-'))
  try {
    for (const file of ['package.json', 'package-lock.json'])
      fs.copyFileSync(path.join(dir, file), path.join(staging, file))
    execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: staging,
      stdio: ['ignore', 'ignore', 'inherit'],
    })
    fs.writeFileSync(path.join(staging, stamp), '')
    if (!isInstalled()) {
      if (fs.existsSync(path.join(dir, 'node_modules')))
        fs.renameSync(path.join(dir, 'node_modules'), path.join(staging, 'outdated'))
      fs.renameSync(path.join(staging, 'node_modules'), path.join(dir, 'node_modules'))
    }
  } catch (error) {
    if (!isInstalled()) throw error
  } finally {
    fs.rmSync(staging, { recursive: true, force: true })
  }
  return dir
}
