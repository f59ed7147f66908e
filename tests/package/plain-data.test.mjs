// Results are built on demand, which must not show to callers that treat them as plain data.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import v8 from 'node:v8'
import official from '@vue/compiler-sfc'
import { compileSfc } from 'olivine'
import dom from 'olivine/compiler-dom'
import olivine from 'olivine/compiler-sfc'
import vue2 from 'olivine/vue2'
import { SourceMapConsumer } from 'source-map-js'
import { reactive } from 'vue'

const component = (gap = ' ') => `<script>
const title = "a${gap}b"
export default {}
</script>
<script setup>
import Card from './Card.vue' /* a${gap}b */
const marker = 1 + title
</script>
<template>
  <Card title="a${gap}b"><p id="a${gap}b">a${gap}b{{ title }}</p></Card>
  <i>{{ marker }}</i>
</template>
<style scoped>
a { content: "a${gap}b" }
.marker { color: red }
</style>`

/** Each result of compiling a file, none of which has been read. */
function resultsOf(compiler, source = component(), filename = 'A.vue') {
  compiler.parseCache.clear()
  const { descriptor } = compiler.parse(source, { filename })
  const { template, styles } = descriptor
  const common = { id: 'a', filename }
  const style = { ...common, scoped: true, source: styles[0].content }
  return {
    templateBlock: template,
    styleBlock: styles[0],
    script: compiler.compileScript(descriptor, common),
    inlined: compiler.compileScript(descriptor, { ...common, inlineTemplate: true }),
    template: compiler.compileTemplate({ ...common, source: template.content, inMap: template.map }),
    style: compiler.compileStyle({ ...style, inMap: styles[0].map }),
    loneStyle: compiler.compileStyle({ ...style, postcssOptions: { map: { inline: false, annotation: false } } }),
  }
}

const COPIES = { structuredClone, 'v8.serialize': value => v8.deserialize(v8.serialize(value)) }

for (const [name, copy] of Object.entries(COPIES)) {
  test(`${name} copies blocks and scripts whole`, () => {
    const { templateBlock, styleBlock, script, style } = resultsOf(olivine)
    assert.equal(copy(templateBlock).ast.children[0].tag, 'Card')
    assert.equal(copy(styleBlock).map.mappings, styleBlock.map.mappings)
    assert.equal(copy(style).code, style.code)
    const { bindings, imports, scriptAst, scriptSetupAst, map } = copy(script)
    assert.deepEqual(
      [bindings, imports.Card.source, scriptAst.length, scriptSetupAst[0].type, map.mappings],
      [resultsOf(official).script.bindings, './Card.vue', 2, 'ImportDeclaration', script.map.mappings],
    )
    for (const field of ['bindings', 'imports', 'scriptAst', 'scriptSetupAst'])
      assert.ok(Object.keys(copy(resultsOf(olivine).script[field])).length > 0, field)
    const plain = olivine.parse('<script>export default { props: ["a"] }</script>').descriptor
    assert.deepEqual(copy(olivine.compileScript(plain, { id: 'a' })).bindings, { a: 'props' })
    assert.match(copy(compileSfc(component(), { sourceMap: true })).code, /marker/)
  })

  test(`a tree that ${name} has copied compiles as the original does`, () => {
    const { ast, content: source } = resultsOf(olivine).templateBlock
    const compile = tree => olivine.compileTemplate({ id: 'a', filename: 'A.vue', source, ast: tree }).code
    assert.equal(compile(ast), compile(copy(ast)))
  })
}

function deepFreeze(value) {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  Object.freeze(value)
  for (const key of Reflect.ownKeys(value)) if (key !== 'rawResult') deepFreeze(value[key])
  return value
}

test('results can be frozen before they are read', () => {
  const { templateBlock, script, template } = deepFreeze(resultsOf(olivine))
  assert.equal(templateBlock.ast.children[0].tag, 'Card')
  assert.equal(script.bindings.marker, 'setup-const')
  assert.throws(() => (script.bindings = {}), TypeError)
  assert.deepEqual(template.ast.components, ['Card'])
  assert.equal(Object.freeze(dom.compile('<p />').ast).children[0].tag, 'p')
  assert.equal(deepFreeze(vue2.compile('<p><b /></p>')).ast.children[0].tag, 'b')
})

test('results can be edited, spread and made reactive', () => {
  const { script, templateBlock } = resultsOf(olivine)
  script.bindings.added = 'props'
  script.imports = {}
  assert.deepEqual([{ ...script }.bindings.added, { ...script }.imports], ['props', {}])
  assert.equal(reactive(templateBlock).ast.children[0].tag, 'Card')
})

test("a script's map turns into JSON and into a URL", () => {
  const [{ map }, theirs] = [resultsOf(olivine).script, resultsOf(official).script.map]
  assert.deepEqual(JSON.parse(map.toString()), { ...map })
  const [[head, data], [theirHead]] = [map, theirs].map(it => it.toUrl().split(','))
  assert.deepEqual([head, Buffer.from(data, 'base64').toString()], [theirHead, `${map}`])
})

test('maps name their source as the official ones do', () => {
  for (const filename of ['/app/A.vue', 'C:\\app\\A.vue', './a/../b c/[é]#%.vue']) {
    const [ours, theirs] = [olivine, official].map(compiler =>
      Object.entries(resultsOf(compiler, component(), filename)).map(([name, { map }]) => [name, map.sources[0]]),
    )
    assert.deepEqual(ours, theirs)
  }
})

test('only a line feed starts a line of a map', () => {
  for (const [name, { code, content, map }] of Object.entries(resultsOf(olivine, component('\u2028')))) {
    const lines = (code ?? content).split('\n')
    const index = lines.findLastIndex(line => /(const |\.|\(|{{ )marker/.test(line))
    const place = { line: index + 1, column: lines[index].lastIndexOf('marker') }
    const { line } = new SourceMapConsumer(map).originalPositionFor(place)
    assert.match(map.sourcesContent[0].split('\n')[line - 1], /marker/, name)
  }
})
