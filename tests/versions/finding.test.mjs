// Where the version of Vue comes from. What is found is remembered, so each case has a process of its own.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { test } from 'node:test'
import { projectRoot, scratch } from '../support/scratch.mjs'
import { link } from './support.mjs'

/** Each of the three lines of releases compiles this in its own way. */
const SOURCE = '<template><slot v-if="a" /><A v-model:model.trim="a" /></template>'

const PRELUDE = `
const { compileSfc, compileSfcBatch } = require('olivine')
const sfc = require('olivine/compiler-sfc')
const source = ${JSON.stringify(SOURCE)}
const lineOf = ({ code }) => (code.includes('modelModifiers$') ? '3.6' : code.includes('{ key: 0 }') ? 'early 3.5' : 'late 3.5')
const of = (filename, options) => lineOf(compileSfc(source, { filename, ...options }))`

const vueAt = (folder, version) => ({ [`${folder}/node_modules/vue/package.json`]: JSON.stringify({ version }) })

function project(t, files) {
  const dir = scratch(t, files)
  link(dir, { olivine: projectRoot })
  return dir
}

/** The value of `expression` in a new process, or the message that it throws, and the warnings. */
function evaluate(cwd, expression, variable = '') {
  const script = `${PRELUDE}
    ;(async () => ${expression})().catch(error => error.message).then(value => console.log(JSON.stringify(value)))`
  const env = { ...process.env, OLIVINE_VUE_VERSION: variable }
  const { status, stdout, stderr } = spawnSync(process.execPath, ['-e', script], { cwd, env, encoding: 'utf8' })
  assert.equal(status, 0, stderr)
  return { value: JSON.parse(stdout), warnings: stderr.split('\n').filter(Boolean) }
}

const quietly = value => ({ value, warnings: [] })

test('with no Vue, the default', t => {
  assert.deepEqual(evaluate(project(t), `[sfc.version, of('App.vue')]`), quietly(['3.5.49', 'late 3.5']))
})

test("each package of a workspace gets its own Vue, also through pnpm's links", t => {
  const dir = project(t, {
    ...vueAt('.', '3.5.43'),
    ...vueAt('packages/old', '3.5.13'),
    ...vueAt('node_modules/.pnpm/vue@3.6.0-rc.9', '3.6.0-rc.9'),
  })
  link(path.join(dir, 'packages/new'), { vue: path.join(dir, 'node_modules/.pnpm/vue@3.6.0-rc.9/node_modules/vue') })
  const files = [
    'packages/old/src/A.vue',
    path.join(dir, 'packages/new/src/deep/A.vue'),
    'packages/other/A.vue',
    path.join(scratch(t), 'Outside.vue'),
  ]
  const expression = `{
    const files = ${JSON.stringify(files)}
    const batch = await compileSfcBatch(files.map(filename => ({ filename, source })))
    const steps = files.map(filename => sfc.compileTemplate({ source, filename, id: 'x' }))
    return [sfc.version, files.map(file => of(file)), batch.map(lineOf), steps.map(lineOf)]
  }`
  const lines = ['early 3.5', '3.6', 'late 3.5', 'late 3.5']
  assert.deepEqual(evaluate(dir, expression), quietly(['3.5.43', lines, lines, lines]))
  assert.deepEqual(evaluate(path.join(dir, 'packages/new'), 'sfc.version'), quietly('3.6.0-rc.9'))
})

test('the option wins over the variable, and that over what is installed', t => {
  const dir = project(t, vueAt('.', '3.5.43'))
  const expression = `[sfc.version, of('A.vue'), of('A.vue', { vueVersion: '3.6' })]`
  assert.deepEqual(evaluate(dir, expression, '3.5.13'), quietly(['3.5.13', 'early 3.5', '3.6']))
  // A variable for Vue 2 is for the other compiler.
  assert.deepEqual(evaluate(dir, expression, '2.6.10'), quietly(['3.5.43', 'late 3.5', '3.6']))
})

for (const [installed, matched, line, warning] of [
  ['3.5.999', '3.5.49', 'late 3.5', /3\.5\.999 is newer/],
  ['3.99.0', '3.6.0-rc.9', '3.6', /3\.99\.0 is newer/],
  ['2.7.16', '3.5.49', 'late 3.5', /2\.7\.16 needs olivine\/vue2/],
]) {
  test(`Vue ${installed} gets the code of ${matched}, and one warning`, t => {
    const { value, warnings } = evaluate(
      project(t, vueAt('.', installed)),
      `[of('a/A.vue'), of('b/B.vue'), sfc.version]`,
    )
    assert.deepEqual(value, [line, line, matched])
    assert.equal(warnings.length, 1)
    assert.match(warnings[0], warning)
  })
}

test('a version that cannot be read is an error that says where it came from', t => {
  const dir = project(t, {
    ...vueAt('word', 'next'),
    ...vueAt('none', undefined),
    'cut/node_modules/vue/package.json': '{ "version": "3.',
  })
  assert.match(evaluate(dir, `of('A.vue', { vueVersion: '^3.5.0' })`).value, /the option `vueVersion`: `\^3\.5\.0`/)
  assert.match(evaluate(dir, `of('A.vue')`, 'latest').value, /the variable OLIVINE_VUE_VERSION: `latest`/)
  for (const folder of ['word', 'none', 'cut']) {
    const { value } = evaluate(dir, `of('${folder}/A.vue')`)
    assert.ok(value.includes(`from ${path.join(dir, folder, 'node_modules/vue/package.json')}:`), value)
  }
})
