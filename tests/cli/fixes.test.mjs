// The switch that turns fixes off, in each entry point, and the page that lists them.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import test from 'node:test'
import { compileSfc, compileSfcBatch } from 'olivine'
import * as dom from 'olivine/compiler-dom'
import * as sfc from 'olivine/compiler-sfc'
import * as vue2 from 'olivine/vue2'
import { withFixes } from '../../scripts/fixes-page.mjs'
import { olivine } from '../support/cli.mjs'
import { projectRoot, scratch } from '../support/scratch.mjs'

const TEMPLATE = '<p v-if="a" /><p v-else v-once />'
const SOURCE = `<script setup>let a</script><template>${TEMPLATE}</template>`
const isOnce = code => code.includes('withMemo')
const descriptor = () => sfc.parse(SOURCE).descriptor

/** Each says whether its fix was applied. */
const CALLS = [
  ['once-on-else', bugForBug => isOnce(dom.compile(TEMPLATE, { bugForBug }).code)],
  ['once-on-else', bugForBug => isOnce(compileSfc(SOURCE, { bugForBug }).code)],
  [
    'once-on-else',
    async bugForBug => isOnce((await compileSfcBatch([{ filename: 'A.vue', source: SOURCE }], { bugForBug }))[0].code),
  ],
  [
    'once-on-else',
    bugForBug => isOnce(sfc.compileScript(descriptor(), { id: 'a', inlineTemplate: true, bugForBug }).content),
  ],
  [
    'once-on-else',
    bugForBug =>
      isOnce(
        sfc.compileTemplate({ id: 'a', filename: 'A.vue', source: TEMPLATE, ast: descriptor().template.ast, bugForBug })
          .code,
      ),
  ],
  [
    'star-is-dropped',
    bugForBug => {
      const { code, errors } = sfc.compileStyle({
        id: 'a',
        filename: 'A.vue',
        source: '* + p {}',
        scoped: true,
        bugForBug,
      })
      if (errors.length > 0) throw errors[0]
      return code.startsWith('*')
    },
  ],
  ['handler-not-called', bugForBug => vue2.compile('<p @click="é" />', { bugForBug }).render.includes('apply')],
]

test('the option turns off all fixes, or those that it names', async () => {
  for (const [fix, isFixed] of CALLS) {
    const results = await Promise.all(
      [undefined, false, ['pseudo-left-in'], ['pseudo-left-in', fix], true].map(isFixed),
    )
    assert.deepEqual(results, [true, true, true, false, false], String(isFixed))
    await assert.rejects(async () => isFixed(['no-such-fix']), /no fix named `no-such-fix`/, String(isFixed))
    await assert.rejects(async () => isFixed('all'), TypeError, String(isFixed))
  }
})

test('the variable does the same, unless the option is given', () => {
  const script = `for (const bugForBug of [undefined, false])
    console.log(require('olivine').compileSfc(${JSON.stringify(SOURCE)}, { bugForBug }).code.includes('withMemo'))`
  const run = names =>
    spawnSync(process.execPath, ['-e', script], {
      cwd: projectRoot,
      encoding: 'utf8',
      env: { ...process.env, OLIVINE_BUG_FOR_BUG: names },
    })
  for (const names of ['all', 'pseudo-left-in, once-on-else']) assert.equal(run(names).stdout, 'false\ntrue\n')
  assert.match(run('1').stderr, /no fix named `1`/)
})

test('the command takes the flag, and else the variable', t => {
  const dir = scratch(t, { 'a.html': TEMPLATE })
  const run = (flags, names = '') =>
    olivine(dir, ['template', ...flags, 'a.html'], { env: { ...process.env, OLIVINE_BUG_FOR_BUG: names } })
  const runs = [run([]), run(['--bug-for-bug=pseudo-left-in'], 'all'), run(['--bug-for-bug']), run([], 'once-on-else')]
  assert.deepEqual(
    runs.map(({ status, stdout }) => [status, isOnce(stdout)]),
    [
      [0, true],
      [0, true],
      [0, false],
      [0, false],
    ],
  )
  for (const { status, stderr } of [run(['--bug-for-bug=nope']), run([], 'nope')]) {
    assert.equal(status, 2)
    assert.match(stderr, /no fix named `nope`/)
  }
})

test('a CSS module keeps the `:global()` that is its own', () => {
  const style = attributes => `<template><p /></template><style ${attributes}>:deep(:global(.a)) {}</style>`
  for (const [attributes, isKept] of [
    ['scoped module', true],
    ['scoped', false],
  ]) {
    const filename = `${attributes}.vue`
    const [{ content }] = sfc.parse(style(attributes), { filename }).descriptor.styles
    const codes = [
      compileSfc(style(attributes)).styles[0],
      sfc.compileStyle({ id: 'a', filename, source: content, scoped: true }),
    ]
    assert.deepEqual(
      codes.map(({ code }) => code.includes(':global')),
      [isKept, isKept],
    )
  }
})

test('docs/fixes.md has the table of fixes, and each name that `check` takes', t => {
  const { addon } = createRequire(import.meta.url)(path.join(projectRoot, 'dist/addon.js'))
  const page = fs.readFileSync(path.join(projectRoot, 'docs/fixes.md'), 'utf8').replaceAll('\r\n', '\n')
  assert.equal(page, withFixes(page, addon), 'Run `npm run build:dev`, and commit docs/fixes.md.')
  const taken = /possible values: (.*)\]/
    .exec(olivine(scratch(t), ['check', '.', '--allow', 'x']).stderr)[1]
    .split(', ')
  const listed = page.slice(0, page.indexOf('## Where the modes still differ')).matchAll(/^\| `([a-z-]+)` \|/gm)
  assert.deepEqual(new Set(Array.from(listed, row => row[1])), new Set(taken))
})
