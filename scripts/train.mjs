// Records the profile in pgo/ that release builds are optimised by, and then builds the addon with it.
// It needs `rustup component add llvm-tools`.
import fs from 'node:fs'
import path from 'node:path'
import { hostTriple, profilePath, rustc, stamp } from './pgo.mjs'
import { cargoOutput, run } from './tasks.mjs'

const merger = path.join(rustc('--print', 'target-libdir'), '../bin/llvm-profdata')
run(merger, ['--version'])

const counts = cargoOutput('pgo-counts')
run(process.execPath, ['scripts/build.mjs', '--profile', 'release', '--addon-only', '--count-into', counts])
fs.rmSync(counts, { recursive: true, force: true })
process.env.NODE_ENV = 'production'
run(process.execPath, ['benches/exercise.mjs'])
delete process.env.NODE_ENV

const profile = profilePath(hostTriple())
fs.mkdirSync(path.dirname(profile), { recursive: true })
// Code that never ran is left out, so that it is optimised as usual and not as cold code.
run(merger, ['merge', '--sparse', '--output', profile, counts])
stamp(profile)
run(process.execPath, ['scripts/build.mjs', '--profile', 'release', '--addon-only'])
