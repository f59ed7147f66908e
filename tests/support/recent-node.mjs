// Nuxt, Vitest and pnpm need a newer Node than Olivine does.
import fs from 'node:fs'
import path from 'node:path'
import { projectRoot } from './scratch.mjs'

const [major, minor] = process.versions.node.split('.').map(Number)
const isOwnRecent = major > 24 || (major === 24 && minor >= 15)
const prefix = path.resolve(projectRoot, process.env.OLIVINE_RECENT_NODE ?? 'target/node24')

/** The folder that has its `node` and `npm`. */
export const recentNodeFolder = isOwnRecent ? path.dirname(process.execPath) : path.join(prefix, 'bin')

const isThere = isOwnRecent || fs.existsSync(path.join(recentNodeFolder, 'node'))
const advice = `Run them with Node 24.15 or later, or install one: micromamba create -p ${prefix} -c conda-forge nodejs=24`
if (!isThere && process.env.CI) throw new Error(`These tests need a newer Node. ${advice}`)
if (!isThere) console.warn(`\n*** TESTS OF HOSTS SKIPPED. ${advice} ***\n`)

/** Options for `test()`: skips it, loudly, when there is no such Node. */
export const needsRecentNode = isThere ? {} : { skip: 'no recent Node' }
