// The ways to turn the optimiser on and off.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { compileSfc } from 'olivine'
import { compile } from 'olivine/compiler-dom'
import { olivine, readTree } from '../support/cli.mjs'
import { projectRoot, scratch } from '../support/scratch.mjs'

const LOOP = '<p v-for="it in list" :class="{ a: it }">{{ it }}</p>'
const file = template => `<template>${template}</template>`
const isOptimized = code => code.includes('_renderRows(')

function runNode(script, env) {
  const options = { cwd: projectRoot, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' }
  return execFileSync(process.execPath, ['-e', `console.warn = console.log; ${script}`], options)
}

test('it is off by default, and a template that has nothing to gain keeps its bytes', () => {
  assert.equal(isOptimized(compileSfc(file(LOOP)).code), false)
  assert.equal(isOptimized(compileSfc(file(LOOP), { optimize: true }).code), true)
  const plain = file('<Box :a="b" @c="d"><p v-if="e" :class="{ f }">{{ g }}</p></Box>')
  assert.equal(compileSfc(plain, { optimize: true }).code, compileSfc(plain).code)
})

test('the variable turns it on, unless the option says otherwise', () => {
  const script = `const { compileSfc, compileTemplate, compileToFunction } = require('olivine')
    const [loop, step] = [${JSON.stringify(LOOP)}, { id: 'a', filename: 'A.vue' }]
    const codes = [
      compileSfc('<template>' + loop + '</template>').code,
      compileTemplate({ ...step, source: loop }).code,
      compileSfc('<template>' + loop + '</template>', { optimize: false }).code,
      compileTemplate({ ...step, source: loop, compilerOptions: { optimize: false } }).code,
      String(compileToFunction(loop)),
    ]
    console.log(codes.map(code => +code.includes('_renderRows(')).join(''))`
  assert.equal(runNode(script, { OLIVINE_OPTIMIZE: '1' }), '11000\n')
  assert.throws(() => runNode(script, { OLIVINE_OPTIMIZE: 'yes' }), /OLIVINE_OPTIMIZE must be 1 or 0/)
})

test('it needs prefixed identifiers', () => {
  assert.throws(() => compile(LOOP, { optimize: true }), /needs prefixed identifiers/)
})

test('it says once that it leaves out Vapor and @vue/compat', () => {
  const script = `const { compileSfc, compileTemplate } = require('olivine')
    for (const id of ['a', 'b']) {
      const compilerOptions = { optimize: true, compatConfig: { MODE: 2 } }
      const { code, tips } = compileTemplate({ id, filename: 'A.vue', source: ${JSON.stringify(LOOP)}, compilerOptions })
      const { warnings } = compileSfc(${JSON.stringify(file(LOOP))}, { optimize: true, vapor: true, vueVersion: '3.6' })
      console.log(code.includes('_renderRows'), tips.length, warnings.length)
    }`
  assert.match(runNode(script), /^.*@vue\/compat.*\n\n.*Vapor.*\n\nfalse 0 0\nfalse 0 0\n$/)
})

test('a comment turns it off for an element or a file', () => {
  for (const options of [{}, { isProd: true }, { ssr: true }]) {
    const code = (template, optimize = true) =>
      compileSfc(file(`<main v-bind="a">${template}</main>`), { ...options, optimize }).code
    for (const template of [
      `<!-- olivine-no-optimize -->\n  ${LOOP}`,
      `<!-- olivine-no-optimize: it reads the clock --><div>${LOOP}<Box :a="{ b }" /></div>`,
      `${LOOP}<!-- olivine-no-optimize-file -->`,
    ])
      assert.equal(code(template), code(template, false), template)
    assert.notEqual(
      code(`<!-- olivine-no-optimize --><hr>${LOOP}`),
      code(`<!-- olivine-no-optimize --><hr>${LOOP}`, false),
    )
  }
})

test('the command builds with it, and lists the loops that it cannot skip', t => {
  const loops = [
    LOOP,
    '<p v-for="it in list"><input v-model="it.a"></p>',
    '<p v-for="it in list"><slot /></p>',
    '<p v-for="it in list" v-focus />',
    '<p v-for="it in list" v-memo="[it]" />',
    '<!-- olivine-no-optimize --><p v-for="it in list" ref="all" />',
  ]
  const dir = scratch(t, { 'src/A.vue': file(loops.join('\n')) })
  const built = (flags, env) => (
    olivine(dir, ['build', 'src', '-o', 'out', ...flags], { env }),
    readTree(`${dir}/out`)['A.vue.js']
  )
  assert.deepEqual([built([]), built(['--optimize']), built([], { OLIVINE_OPTIMIZE: '1' })].map(isOptimized), [
    false,
    true,
    true,
  ])
  assert.ok(isOptimized(olivine(dir, ['template', '--mode', 'module', '--optimize'], { input: LOOP }).stdout))
  for (const flags of [[], ['--bundler']]) {
    const { status, stdout } = olivine(dir, ['check', 'src', '--optimize', '--format', 'json', ...flags])
    const listed = JSON.parse(stdout).problems.map(({ start, name, message }) => `${start.line} ${name} ${message}\n`)
    assert.match(listed.join(''), /^2 loop-not-optimized .*v-model.*Move .*\n3 .*<slot>.*\n4 .*directive.*\n$/)
    assert.equal(status, 0)
  }
})
