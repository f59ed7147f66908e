// No bundler follows the command, so it has to find every syntax error.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compileScript, parse } from '@vue/compiler-sfc'
import { olivine } from '../support/cli.mjs'
import { scratch } from '../support/scratch.mjs'

const INVALID = [
  'continue',
  'break',
  'for (;;) { break nowhere }',
  'one: { continue one }',
  'for (;;) { () => { break } }',
  'l: for (;;) f(() => { for (;;) continue l })',
  '[(a = 0)] = b',
  'for (([a]) of b) ;',
  'l: l: ;',
  'let q; { var q }',
  'for (let i;;) { var i }',
  'for (let i, i;;) ;',
  'try {} catch (e) { let e }',
  'try {} catch ([e, e]) {}',
  'let a; delete a',
  'class A { #a; m() { delete this.#a } }',
  'with (a) {}',
  'eval = 1',
  'arguments++',
  'function eval() {}',
  '(arguments) => 1',
  'function f(static) {}',
  'class A { #a; #a }',
  'class A { m() { this.#b } }',
  'class A { constructor() {} constructor() {} }',
  'class A { constructor() { super() } }',
  'class A { a = arguments }',
  'super.x',
  'function f() { super.x }',
  'new.target',
  '"\\01"',
  '"\\8"',
  'if (a) function f() {}',
  'l: function f() {}',
  'function f(a = 1) { "use strict" }',
  'async function f(a = await 1) {}',
  'function* f(a = yield) {}',
  'x = { __proto__: 1, __proto__: 2 }',
  'x = { a = 1 }',
  'switch (a) { default: default: }',
  'for (var a = 1 in b) ;',
  '{ import a from "a" }',
]

function check(t, files, ...flags) {
  const { problems } = JSON.parse(olivine(scratch(t, files), ['check', '.', '--format', 'json', ...flags]).stdout)
  return problems
}

/** The entries of `INVALID` that get no error on the second line of a file that `wrap` makes. */
function accepted(t, extension, wrap, ...flags) {
  const files = Object.fromEntries(INVALID.map((code, n) => [`${n}.${extension}`, wrap(`\n${code}\n`)]))
  const errors = check(t, files, ...flags).filter(({ severity, start }) => severity === 'error' && start.line === 2)
  return INVALID.filter((_, n) => !errors.some(({ file }) => file === `${n}.${extension}`))
}

test('refuses in a component what the official compiler refuses', t => {
  for (const attributes of ['', ' setup', ' setup lang="ts"']) {
    const wrap = code => `<script${attributes}>${code}</script>`
    assert.deepEqual(accepted(t, 'vue', wrap), [])
    assert.deepEqual(accepted(t, 'vue', wrap, '--bundler'), [])
  }
  for (const code of INVALID)
    assert.throws(() => compileScript(parse(`<script setup>${code}</script>`).descriptor, { id: 'a' }), code)
})

test('refuses the same in modules', t => {
  for (const extension of ['js', 'mjs', 'ts'])
    assert.deepEqual(
      accepted(t, extension, code => `${code}export {}`),
      [],
    )
})

test('an error that only the whole module has is placed in the component', t => {
  const [{ severity, start }] = check(t, { 'A.vue': '<template>\n\n<p :id="a + \'\\01\'" /></template>' })
  assert.deepEqual([severity, start.line], ['error', 3])
})

test('a classic script is built, with a warning', t => {
  const problems = check(t, { 'vendor.js': 'with (Math) floor(010)' })
  assert.match(problems.map(it => `${it.severity} ${it.message}`).join(), /^warning .*classic script[^,]*, but/)
})
