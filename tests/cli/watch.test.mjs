import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { binary, readTree } from '../support/cli.mjs'
import { eventually } from '../support/eventually.mjs'
import { scratch, writeFiles } from '../support/scratch.mjs'

test('--watch builds what each change affects', async t => {
  // Hooks run in order, and the watcher has to stop before its folder goes.
  t.after(() => child.kill())
  const dir = scratch(t, {
    'src/A.vue': '<script setup lang="ts">import type { P } from "../shared/props"\ndefineProps<P>()</script>',
    'src/B.vue': '<template>one</template><style lang="scss">@use "ink"; a { color: ink.$a }</style>',
    'src/_ink.scss': '$a: red;',
    'shared/props.ts': 'export type { P } from "./deep/base"',
    'shared/deep/base.ts': 'export interface P { first: string }',
  })
  const child = spawn(binary, ['build', 'src', '-o', 'src/out', '--watch'], { cwd: dir })
  let log = ''
  child.stderr.on('data', text => (log += text))
  const tree = () => readTree(path.join(dir, 'src/out'))
  const after = (change, check) => {
    log = ''
    if (typeof change === 'function') change()
    else writeFiles(dir, change)
    return eventually(check)
  }
  await eventually(() => assert.match(log, /Watching/))
  assert.match(tree()['A.vue.js'], /first/)

  await t.test('a type file outside the input, and no more than its users', () =>
    after({ 'shared/deep/base.ts': 'export interface P { second: string }' }, () => {
      assert.match(tree()['A.vue.js'], /second/)
      assert.match(log, /^Built 1 component and 0 other files/)
    }),
  )

  await t.test('a Sass partial', () =>
    after({ 'src/_ink.scss': '$a: blue;' }, () => assert.match(tree()['B.vue.css'], /blue/)),
  )

  await t.test('a fault, and its mending', async () => {
    await after({ 'shared/deep/base.ts': 'export interface P {' }, () => assert.match(log, /base\.ts[^]*1 error/))
    assert.match(tree()['A.vue.js'], /second/)
    await after({ 'shared/deep/base.ts': 'export interface P { third: string }' }, () =>
      assert.match(tree()['A.vue.js'], /third/),
    )
  })

  await t.test('a save by renaming, which also drops a style', () => {
    const save = () => {
      writeFiles(dir, { 'src/B.vue~': '<template>two</template>' })
      fs.renameSync(path.join(dir, 'src/B.vue~'), path.join(dir, 'src/B.vue'))
    }
    return after(save, () => {
      assert.match(tree()['B.vue.js'], /two/)
      assert.deepEqual(Object.keys(tree()), ['A.vue.js', 'B.vue.js'])
    })
  })

  await t.test('a folder that comes, goes and comes again', async () => {
    for (const text of ['first', 'again']) {
      await after({ 'src/new/deep/c.ts': text }, () => assert.equal(tree()['new/deep/c.js'], text))
      await after({ 'src/new/deep/c.ts': 'edited' }, () => assert.equal(tree()['new/deep/c.js'], 'edited'))
      await after(
        () => fs.rmSync(path.join(dir, 'src/new'), { recursive: true }),
        () => assert.equal(tree()['new/deep/c.js'], undefined),
      )
    }
  })
})

test('--watch outlasts what happens to folders and configs', async t => {
  t.after(() => child.kill())
  const typed = from => `<script setup lang="ts">import type { P } from "${from}"\ndefineProps<P>()</script>`
  const props = name => `export interface P { ${name}: string }`
  const alias = name => JSON.stringify({ compilerOptions: { paths: { '@props': [`../${name}.ts`] } } })
  const dir = scratch(t, {
    'app/tsconfig.json': '{ "extends": "../configs/shared.json" }',
    'app/src/A.vue': typed('../../outer/types/props'),
    'app/src/B.vue': typed('@props'),
    'app/src/lib/deep/c.js': 'first',
    'outer/types/props.ts': props('first'),
    'configs/shared.json': alias('one'),
    'one.ts': props('one'),
    'two.ts': props('two'),
  })
  const at = name => path.join(dir, name)
  const move = (from, to) => fs.renameSync(at(from), at(to))
  const remove = name => fs.rmSync(at(name), { recursive: true, maxRetries: 10 })
  const child = spawn(binary, ['build', 'app/src', '-o', 'out', '--watch'], { cwd: dir })
  let log = ''
  child.stderr.on('data', text => (log += text))
  const expect = (name, text) =>
    eventually(() => assert.match(fs.readFileSync(at(`out/${name}`), 'utf8'), new RegExp(text)))
  /** Two edits, since the first may be seen only because of what came before it. */
  const assertLive = async (file, output, content = text => text) => {
    for (const text of ['once', 'twice']) {
      const unique = `${text}${log.length}`
      writeFiles(dir, { [file]: content(unique) })
      await expect(output, unique)
    }
  }
  await eventually(() => assert.match(log, /Watching/))

  for (const folder of ['app/src/lib', 'app/src', 'app']) {
    await t.test(`${folder} is renamed and back, and then swapped`, async () => {
      move(folder, 'away')
      move('away', folder)
      await assertLive('app/src/lib/deep/c.js', 'lib/deep/c.js')
      fs.cpSync(at(folder), at('copy'), { recursive: true })
      writeFiles(at('copy'), { [path.relative(folder, 'app/src/lib/deep/c.js')]: 'swapped' })
      move(folder, 'away')
      move('copy', folder)
      await expect('lib/deep/c.js', 'swapped')
      remove('away')
      await assertLive('app/src/lib/deep/c.js', 'lib/deep/c.js')
    })
  }

  await t.test('a folder of types outside the sources is made again', async () => {
    log = ''
    remove('outer')
    await eventually(() => assert.match(log, /1 error/))
    await assertLive('outer/types/props.ts', 'A.vue.js', props)
  })

  await t.test('a base config, and a jsconfig.json', async () => {
    await expect('B.vue.js', 'one')
    writeFiles(dir, { 'configs/shared.json': alias('two') })
    await expect('B.vue.js', 'two')
    remove('app/tsconfig.json')
    for (const name of ['one', 'two']) {
      writeFiles(dir, { 'app/jsconfig.json': alias(name) })
      await expect('B.vue.js', name)
    }
  })

  await t.test('the output folder is removed', async () => {
    const before = readTree(at('out'))
    move('out', 'old-out')
    await eventually(() => assert.deepEqual(readTree(at('out')), before))
    await assertLive('app/src/lib/deep/c.js', 'lib/deep/c.js')
  })
})
