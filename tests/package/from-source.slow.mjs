// Each way to install from source. Each compiles Olivine afresh, so `npm test` leaves these out.
//
//   OLIVINE_PROFILE=dev CARGO_TARGET_DIR=/tmp/olivine-target node --test tests/package/from-source.slow.mjs
//
// They install what is committed, and not the working tree.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { projectRoot, scratch } from '../support/scratch.mjs'
import { npm } from '../support/tarball.mjs'

const COMPONENT = '<template><p>{{ a }}</p></template>'
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' })

test('installs from source', async t => {
  const clone = scratch(t)
  run(clone, 'git', 'clone', '--quiet', projectRoot, '.')
  const url = pathToFileURL(clone).href

  for (const [how, spec] of [
    ['a tarball', () => path.join(clone, npm(clone, 'pack').trim().split('\n').at(-1))],
    ['a git URL', () => `git+${url}`],
  ]) {
    await t.test(`npm install, from ${how}`, () => {
      const dir = scratch(t, { 'package.json': '{}' })
      npm(dir, `install ${JSON.stringify(spec())}`)
      assert.match(
        run(dir, process.execPath, '-p', `require('olivine').compileSfc('${COMPONENT}').code`),
        /_toDisplayString\(_ctx.a\)/,
      )
      assert.match(run(dir, 'npx', '--no-install', 'olivine', '--version'), /^olivine \d/)
    })
  }

  for (const [how, args] of [
    ['a path', ['--path', path.join(clone, 'crates/olivine_cli')]],
    ['a git URL', ['--git', url, 'olivine_cli']],
  ]) {
    await t.test(`cargo install, from ${how}`, () => {
      const dir = scratch(t, { 'src/A.vue': COMPONENT })
      run(
        dir,
        'cargo',
        'install',
        '--quiet',
        '--locked',
        '--root',
        dir,
        '--profile',
        process.env.OLIVINE_PROFILE ?? 'release',
        ...args,
      )
      run(dir, path.join(dir, 'bin/olivine'), 'build', 'src', '-o', 'out')
      assert.match(
        run(dir, process.execPath, '-p', "fs.readFileSync('out/A.vue.js', 'utf8')"),
        /_toDisplayString\(_ctx.a\)/,
      )
    })
  }
})
