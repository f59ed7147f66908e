#!/usr/bin/env node
// `npx olivine`. The addon has the whole command, and hands back only `verify`, which needs Node.
import { addon } from '../addon'

const native = addon as { runCommand(args: string[], launcher: string[]): number | string }

// Deno starts a script without permissions. This one has loaded an addon, and so has them all.
const runtime = process.versions.deno ? [process.execPath, 'run', '--allow-all'] : [process.execPath]
// The command reads and writes the standard streams itself. Touching Node's would make them non-blocking.
const ending = native.runCommand(process.argv.slice(2), [...runtime, __filename])
if (typeof ending === 'number') process.exit(ending)

const { verify } = require('./verify') as typeof import('./verify')
verify(JSON.parse(ending)).then(
  status => (process.exitCode = status),
  (error: Error) => {
    console.error(`error: ${error.message}`)
    process.exitCode = 2
  },
)
