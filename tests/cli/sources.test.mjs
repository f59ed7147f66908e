// The command never replaces a file among the sources that is not its own output.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { olivine, readTree } from '../support/cli.mjs'
import { scratch, writeFiles } from '../support/scratch.mjs'

const onUnix = { skip: process.platform === 'win32' }
const STYLED = '<template>a</template><style>a {}</style><style>b {}</style>'
const read = (dir, name) => fs.readFileSync(path.join(dir, name), 'utf8')

function assertBuilds(dir, ...args) {
  const { status, stderr } = olivine(dir, ['build', ...args])
  assert.equal(status, 0, stderr)
}

/** Asserts that the build fails for `reason`, and leaves each of `files` as it is. */
function assertKeeps(dir, files, reason, ...args) {
  const { status, stderr } = olivine(dir, ['build', ...args])
  assert.match(stderr, reason)
  assert.equal(status, 1)
  for (const [name, text] of Object.entries(files)) assert.equal(read(dir, name), text)
}

test('a file of the user in an output folder among the sources is kept, in every build', t => {
  for (const [source, own] of [
    ['index.js', 'index.js'],
    ['index.ts', 'index.js'],
    ['logo.svg', 'logo.svg'],
    ['A.vue', 'A.vue.js'],
    ['A.vue', 'A.vue.2.css'],
  ]) {
    const files = { [`src/${source}`]: source === 'A.vue' ? STYLED : 'one', [`src/lib/${own}`]: 'mine' }
    const dir = scratch(t, { ...files, 'src/B.vue': STYLED, 'src/other.js': '' })
    for (const _ of [1, 2]) assertKeeps(dir, files, /did not write[^]*Wrote nothing for 1 file/, 'src', '-o', 'src/lib')
  }
})

test('its own outputs there are replaced, until the user takes one over', t => {
  const dir = scratch(t)
  for (const text of ['one', 'two']) {
    writeFiles(dir, { 'src/a.js': text, 'src/deep/b.txt': text, 'src/A.vue': `<template>${text}</template>` })
    assertBuilds(dir, 'src', '-o', 'src/lib')
    for (const name of ['a.js', 'deep/b.txt', 'A.vue.js']) assert.match(read(dir, `src/lib/${name}`), new RegExp(text))
  }
  const files = { 'src/lib/a.js': 'edited', 'src/lib/later.js': 'mine' }
  writeFiles(dir, { ...files, 'src/later.js': 'three' })
  assertKeeps(dir, files, /2 errors/, 'src', '-o', 'src/lib')
})

test('a `dist` from a release that kept no record is built over, and so is a folder that Git ignores', t => {
  const old = { 'a.js': 'old', 'b.js': 'old', 'A.vue.js': 'old' }
  for (const [out, rules] of [
    ['dist', {}],
    ['out', { '.gitignore': 'out' }],
  ]) {
    const dir = scratch(t, { ...rules, 'a.js': 'fresh', 'b.ts': 'let broken: =', 'A.vue': STYLED })
    writeFiles(path.join(dir, out), old)
    assert.equal(olivine(dir, ['build', '.', '-o', out]).status, 1)
    writeFiles(dir, { 'b.ts': 'fresh' })
    assertBuilds(dir, '.', '-o', out)
    assert.deepEqual([read(dir, `${out}/a.js`), read(dir, `${out}/b.js`)], ['fresh', 'fresh'])
    assert.match(read(dir, `${out}/A.vue.js`), /export default/)
  }
})

test('a file beside a named source is kept', t => {
  const files = { 'src/a.ts': 'one', 'src/a.js': 'mine' }
  assertKeeps(scratch(t, files), files, /did not write/, 'src/a.ts', '-o', 'src')
})

test('a link in the output folder does not lead the build into the sources', onUnix, t => {
  for (const target of ['../src/lib', '../shared']) {
    const files = { 'src/lib/a.js': 'import "./B.vue"', 'src/lib/deep/c.ts': '', 'src/lib/B.vue': STYLED }
    const dir = scratch(t, { ...files, 'shared/a.js': 'mine', 'dist/old.txt': '' })
    fs.symlinkSync('../shared', path.join(dir, 'src/shared'))
    fs.symlinkSync(target, path.join(dir, 'dist/lib'))
    const sources = () => [readTree(path.join(dir, 'src/lib')), readTree(path.join(dir, 'shared'))]
    const before = sources()
    assertKeeps(dir, files, /A link in the output folder leads to/, 'src', '-o', 'dist')
    assert.deepEqual(sources(), before)
  }
})

test('a link to any other place is followed', onUnix, t => {
  const dir = scratch(t, { 'src/lib/a.js': 'fresh', 'served/a.js': 'old', 'dist/old.txt': '' })
  fs.symlinkSync('../served', path.join(dir, 'dist/lib'))
  assertBuilds(dir, 'src', '-o', 'dist')
  assert.equal(read(dir, 'served/a.js'), 'fresh')
})

test('a link among the sources makes the output folder one of them', onUnix, t => {
  const files = { 'src/a.js': 'one', 'lib/a.js': 'mine' }
  const dir = scratch(t, files)
  fs.symlinkSync('../lib', path.join(dir, 'src/lib'))
  assertKeeps(dir, files, /did not write/, 'src', '-o', 'lib')
})

test('two sources for one output are both errors', t => {
  for (const files of [
    { 'A.vue': STYLED, 'A.vue.2.css': '' },
    { 'A.vue': STYLED, 'A.vue.2.scss': '' },
    { 'A.vue': STYLED, 'A.vue.css.map': '' },
    { 'A.vue': STYLED, 'A.vue.js.map': '' },
    { 'a.ts': '', 'a.js.map': '' },
    { 'a.ts': '', 'a.js/b.txt': '' },
  ]) {
    const dir = scratch(t)
    writeFiles(path.join(dir, 'src'), files)
    assertKeeps(dir, {}, /would both be written[^]*Wrote nothing for 2 files/, 'src', '-o', 'out', '--source-map')
    assert.deepEqual(readTree(path.join(dir, 'out')), {})
  }
})

test('files that only look alike are built', t => {
  assertBuilds(
    scratch(t, { 'src/A.vue': STYLED, 'src/A.vue.3.css': '', 'src/a.ts': '', 'src/a.js.map': '' }),
    'src',
    '-o',
    'out',
  )
})

test('the temporary files of a killed build are removed by the next', t => {
  const litter = { 'out/.olivine-123-0.tmp': 'half', 'out/gone/.olivine-123-17.tmp': '' }
  const dir = scratch(t, { ...litter, 'src/a.js': '', 'out/.olivine-notes.tmp': 'mine' })
  assertBuilds(dir, 'src', '-o', 'out')
  assert.deepEqual(Object.keys(readTree(path.join(dir, 'out'))), ['.olivine-notes.tmp', 'a.js'])
})

test('"Wrote nothing" is true if only the last output of a source cannot be written', t => {
  const dir = scratch(t, { 'src/A.vue': STYLED, 'out/A.vue.js/in-the-way': '', 'out/A.vue.css': 'old' })
  assertKeeps(dir, { 'out/A.vue.css': 'old' }, /Wrote nothing for 1 file/, 'src', '-o', 'out')
  assert.deepEqual(Object.keys(readTree(path.join(dir, 'out'))), ['A.vue.css', 'A.vue.js/in-the-way'])
})
