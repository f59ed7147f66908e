import assert from 'node:assert/strict'
import { test } from 'node:test'
import dom from '@vue/compiler-dom'
import ssr from '@vue/compiler-ssr'
import { SourceMapConsumer } from 'source-map-js'
import { olivine } from '../support/cli.mjs'
import { scratch } from '../support/scratch.mjs'

const template = (input, ...flags) => olivine('.', ['template', ...flags], { input })
const SOURCE =
  '<div>\n  <!-- note -->  <x-a @click="go(é)">{{ a }} [[ b ]]</x-a>\n  <p id="still"><Card /></p><hr>\n</div>'

for (const [flags, options] of [
  ['', {}],
  ['--prefix-identifiers --cache-handlers', { prefixIdentifiers: true, cacheHandlers: true }],
  ['--mode module --hoist-static --scope-id data-v-1', { mode: 'module', hoistStatic: true, scopeId: 'data-v-1' }],
  ['--mode module --ts', { mode: 'module', isTS: true }],
  ['--whitespace preserve --comments false', { whitespace: 'preserve', comments: false }],
  [
    '--delimiters [[ ]] --custom-element x-*',
    { delimiters: ['[[', ']]'], isCustomElement: tag => tag.startsWith('x-') },
  ],
  ['--ssr --mode module', { mode: 'module' }],
]) {
  test(`template ${flags} prints the official code`, () => {
    const { status, stdout } = template(SOURCE, ...flags.split(' ').filter(Boolean))
    assert.equal(stdout, `${(flags.includes('--ssr') ? ssr : dom).compile(SOURCE, options).code}\n`)
    assert.equal(status, 0)
  })
}

test('--prod leaves out comments of both kinds', () => {
  assert.doesNotMatch(template(SOURCE, '--prod').stdout, /note|TEXT/)
})

test('reads a file, with or without a byte order mark', t => {
  const dir = scratch(t, { 'my view.html': `\ufeff${SOURCE}` })
  assert.equal(olivine(dir, ['template', 'my view.html']).stdout, template(SOURCE, '-').stdout)
})

test('--source-map leads from a name to its place', () => {
  const [code, encoded] = template(SOURCE, '--mode', 'module', '--source-map').stdout.split(
    /\/\/# sourceMappingURL=.*base64,/,
  )
  const lines = code.slice(0, code.indexOf('_ctx.go')).split('\n')
  const map = new SourceMapConsumer(JSON.parse(Buffer.from(encoded, 'base64')))
  const found = map.originalPositionFor({ line: lines.length, column: lines.at(-1).length })
  assert.deepEqual(found, { source: '<stdin>', line: 2, column: 30, name: 'go' })
})

test('--emit ast prints the tree', () => {
  const [element] = JSON.parse(template('<p :a="b">é</p>', '--emit', 'ast').stdout).children
  assert.deepEqual([element.tag, element.props[0].exp.content, element.children[0].content], ['p', 'b', 'é'])
  assert.equal(JSON.parse(template('<p v-if="a" />', '--emit', 'ast', '--vue2').stdout).if, 'a')
})

test('--vue2 prints the body of a function that returns the render functions', () => {
  const load = (...flags) => new Function(template('<p>{{ a }}<b><i /></b></p>', '--vue2', ...flags).stdout)()
  const { render, staticRenderFns } = load()
  assert.equal(String(render), "function () { with(this){return _c('p',[_v(_s(a)),_m(0)])} }")
  assert.equal(staticRenderFns.length, 1)
  assert.match(String(load('--ssr').render), /_ssrNode/)
})

test('an error has a code frame, and nothing is printed', () => {
  const { status, stdout, stderr } = template('<div>\n  é <p v-else>x</p>\n</div>')
  assert.deepEqual([status, stdout], [1, ''])
  assert.match(stderr, /^error: .*v-else.*\n --> <stdin>:2:5\n {2}\|\n2 \| {3}é <p v-else>x<\/p>\n {2}\| {5}\^{15}\n/)
})

test('errors on an endless line stay short and few', () => {
  const { stderr } = template(`${'é'.repeat(5000)}${'</p>'.repeat(5000)}`)
  assert.match(stderr, /<stdin>:1:5001\n/)
  assert.match(stderr, /and 4980 more in <stdin>/)
  assert.ok(stderr.length < 20_000)
})

test('a flag that would have no effect is refused', () => {
  for (const flags of [
    '--vue2 --source-map',
    '--vue2 --mode module',
    '--scope-id a',
    '--cache-handlers',
    '--ssr --hoist-static',
    '--emit ast --source-map',
  ]) {
    const { status, stderr } = template(undefined, ...flags.split(' '))
    assert.equal(status, 2, flags)
    assert.match(stderr, /^error: .*--/)
  }
})
