import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import official from '@vue/compiler-sfc'
import { compileStyle, compileStyleAsync } from 'olivine/compiler-sfc'
import { SourceMapConsumer } from 'source-map-js'
import { needsBrowser, openPage } from '../support/browser.mjs'
import { scratch } from '../support/scratch.mjs'

const base = { filename: path.resolve('A.vue'), id: 'data-v-x', scoped: true }

/** The options for the first style block of a component, as a host passes them. */
function block(component) {
  const [{ content, map, lang }] = official.parse(component, { filename: base.filename }).descriptor.styles
  return { ...base, source: content, inMap: map, preprocessLang: lang }
}

function originOf(text, { code, map }) {
  const lines = code.slice(0, code.indexOf(text)).split('\n')
  const { line, column } = new SourceMapConsumer(map).originalPositionFor({
    line: lines.length,
    column: lines.at(-1).length,
  })
  return [line, column]
}

for (const [lang, body] of Object.entries({
  css: '.a\n{ b: 0;\n  top: v-bind(y) }',
  scss: '$c: 0; .a { b: $c;\n  .b {\n  top: v-bind(y) } }',
  less: '@c: 0; .a { b: @c;\n  .b {\n  top: v-bind(y) } }',
  stylus: '.a\n  b: 0\n  top: v-bind(y)',
})) {
  test(`compiles ${lang}, with a map back to the component`, () => {
    const options = block(`<template>é</template>\n<style lang="${lang}">\n${body}\n</style>`)
    const result = compileStyle(options)
    assert.deepEqual(result.errors, [])
    assert.equal(result.code, official.compileStyle({ ...options, inMap: undefined }).code)
    assert.deepEqual(originOf('top', result), [5, 2])
  })
}

test('reads indented Sass, and reports what it imports', t => {
  const dir = scratch(t, { '_ink.scss': '$ink: red;' })
  const source = '@use "ink"\n.a\n  color: ink.$ink'
  const { code, dependencies } = compileStyle({
    ...base,
    filename: path.join(dir, 'A.vue'),
    source,
    preprocessLang: 'sass',
  })
  assert.equal(code, '.a[data-v-x] {\n  color: red;\n}')
  assert.deepEqual([...dependencies], [path.join(dir, '_ink.scss')])
})

test('locates a syntax error in the component', () => {
  const { code, errors } = compileStyle(block('<template>é</template>\n<style>\n.a { top: 0\n  left: 0 }\n</style>'))
  assert.equal(code, '')
  assert.deepEqual([errors[0].name, errors[0].file, errors[0].line], ['CssSyntaxError', base.filename, 3])
})

test('runs PostCSS plugins before scoping', async () => {
  const plugin = {
    postcssPlugin: 'rename',
    Once: (_root, { result }) => void result.messages.push({ type: 'dependency', file: '/tokens.json' }),
    Rule: rule => void (rule.selector = rule.selector.replace('.old', '.new')),
  }
  const options = { ...base, source: '.old { top: v-bind(y) }', postcssPlugins: [plugin] }
  for (const result of [compileStyle(options), await compileStyleAsync(options)]) {
    assert.equal(result.code, official.compileStyle(options).code)
    assert.deepEqual([...result.dependencies], ['/tokens.json'])
    assert.equal(result.rawResult.root.first.selector, '.new[data-v-x]')
  }
  const failure = new Error('from a plugin')
  const failing = { postcssPlugin: 'fail', Once: () => Promise.reject(failure) }
  assert.deepEqual((await compileStyleAsync({ ...options, postcssPlugins: [failing] })).errors, [failure])
})

test('honours the map options of PostCSS', () => {
  const compile = map => compileStyle({ ...base, source: '\n\n.a { top: 0 }', postcssOptions: { map } })
  const separate = compile({ from: '/src/A.vue', inline: false, annotation: false })
  assert.deepEqual([separate.map.sources, originOf('top', separate)], [['/src/A.vue'], [3, 5]])
  assert.match(compile(true).code, /sourceMappingURL=data:application\/json/)
})

test('compiles CSS modules', async () => {
  const options = { ...base, scoped: false, source: '.a-b { top: 0 }', modules: true }
  const modulesOptions = { generateScopedName: 'm_[local]', localsConvention: 'camelCaseOnly' }
  const { code, modules } = await compileStyleAsync({ ...options, modulesOptions })
  assert.deepEqual([code, modules], ['.m_a-b { top: 0\n}', { aB: 'm_a-b' }])
  assert.throws(() => compileStyle(options), /compileStyleAsync/)
})

test('quoted keyframes play', needsBrowser, async t => {
  const source =
    '@keyframes "a, b" { to { top: 1px } } @keyframes c { to { top: 1px } } p { animation: 9s "a, b", "c" 9s }'
  const { page } = await openPage(t)
  await page.setContent(`<style>${compileStyle({ ...base, source }).code}</style><p data-v-x></p>`)
  const playing = await page.evaluate(() => document.getAnimations().map(animation => animation.animationName))
  assert.deepEqual(playing, ['a, b-x', 'c-x'])
})
