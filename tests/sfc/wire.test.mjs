// The two ends of the bridge must agree on the options.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import test from 'node:test'
import { projectRoot } from '../support/scratch.mjs'

test('js/wire.ts is what the tables of options give', () => {
  const { addon } = createRequire(import.meta.url)(path.join(projectRoot, 'dist/addon.js'))
  const committed = fs.readFileSync(path.join(projectRoot, 'js/wire.ts'), 'utf8').replaceAll('\r\n', '\n')
  assert.equal(committed, addon.wireSource(), 'Run `npm run build:dev`, and commit js/wire.ts.')
})
