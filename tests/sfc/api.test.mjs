// The shapes of olivine/compiler-sfc, against the official package.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { createRequire } from 'node:module'
import test from 'node:test'
import { SourceMapConsumer } from 'source-map-js'
import { projectRoot, scratch } from '../support/scratch.mjs'
import { ID, memoryFs, official, olivine, places } from './support.mjs'

const require = createRequire(import.meta.url)

const FILE = `<!-- é😀 -->
<script lang="ts">
export default { inheritAttrs: false }
</script>
<script setup lang="ts" generic="T">
import Child from './Child.vue'
import { unused, type Shape } from './other'
const color = 'red'
</script>
<template>
  <Child :color><img src="./a.png"></Child>
</template>
<style scoped module="names" lang="">
:slotted(p) { color: v-bind(color) }
</style>
<style src="./b.css" />
<style> </style>
<i18n locale="en" global>
{}
</i18n>
`

/** Asserts that `use(compiler)` gives the same for both compilers. */
function assertSame(use) {
  const [ours, theirs] = [olivine, official].map(compiler => {
    compiler.parseCache.clear()
    return JSON.parse(JSON.stringify(use(compiler)))
  })
  assert.deepEqual(ours, theirs)
  return ours
}

const descriptorOf = (compiler, source, options) =>
  compiler.parse(source, { filename: '/app/A.vue', ...options }).descriptor
const runNode = (script, options) =>
  execFileSync(process.execPath, ['-e', script], { encoding: 'utf8', cwd: projectRoot, ...options })

test('it has every export of the official package', () => {
  const names = entry => Object.keys(require(entry)).sort()
  assert.deepEqual(names('olivine/compiler-sfc'), names('@vue/compiler-sfc'))
  assert.deepEqual(
    names('@vue/compiler-sfc').filter(name => olivine[name] === undefined),
    [],
  )
  assert.equal(olivine.version, official.version)
})

test('importing it and compiling loads no other package', () => {
  const script = `import('olivine/compiler-sfc').then(({ parse, compileScript, compileStyle }) => {
    const { descriptor } = parse(${JSON.stringify(FILE)})
    const { content, bindings, imports, map } = compileScript(descriptor, { id: 'a', inlineTemplate: true })
    const spread = { ...descriptor.template }
    compileStyle({ source: 'p {}', id: 'a', filename: 'a.css' })
    console.log(Object.keys(require.cache).filter(file => file.includes('node_modules') && !file.endsWith('package.json')).length)
  })`
  assert.equal(runNode(script), '0\n')
})

test('descriptors are the same, with their maps', () => {
  for (const options of [
    {},
    { pad: 'line' },
    { pad: 'space' },
    { ignoreEmpty: false, sourceMap: false },
    { sourceRoot: 'C:\\app' },
  ]) {
    assertSame(compiler => {
      const descriptor = descriptorOf(compiler, FILE, options)
      return { ...descriptor, template: { ...descriptor.template, ast: descriptor.template.ast.children.length } }
    })
  }
})

test('the same input gives the same object, until the cache is cleared or full', () => {
  const parse = (source = FILE, isCustomElement = Boolean) =>
    olivine.parse(source, { templateParseOptions: { isCustomElement } })
  const first = parse()
  assert.equal(parse(), first)
  assert.notEqual(parse(FILE, String), first)
  for (let count = 0; count < 600; count++) parse(`<template>${count}</template>`)
  assert.equal(olivine.parseCache.size, 500)
  assert.notEqual(parse(), first)
})

test('faults in the blocks are SyntaxErrors with the official codes and places', () => {
  for (const source of [
    '',
    '<template>é<p></template>',
    '<template>{{ a b }}</template>',
    '<script>a</script><script>b</script>',
    '<template functional />',
    '<script setup src="a" />',
  ]) {
    assert.notEqual(assertSame(compiler => places(compiler.parse(source).errors)).length, 0)
    assert.ok(olivine.parse(source).errors[0] instanceof SyntaxError)
  }
})

test('a compiled script has the official fields', () => {
  for (const source of [
    FILE,
    '<script>\nexport default { props: ["a"] }\n</script>',
    '<script lang="coffee">\na\n</script>',
    '<script src="./a.js" />',
  ]) {
    assertSame(compiler => {
      const script = compiler.compileScript(descriptorOf(compiler, source), { id: ID, sourceMap: false })
      const kinds = statements => statements?.map(({ type, start }) => [type, start])
      return {
        ...script,
        scriptAst: kinds(script.scriptAst),
        scriptSetupAst: kinds(script.scriptSetupAst),
        isSetup: script.bindings?.__isScriptSetup,
      }
    })
  }
})

test('a fault in a script is thrown with its place and the code around it', () => {
  const compile = source => () => olivine.compileScript(descriptorOf(olivine, source), { id: ID, inlineTemplate: true })
  assert.throws(compile('<script setup>\nconst é = ;\n</script>'), error => {
    assert.match(error.message, /^\/app\/A\.vue:2:11: .*\n\n.*\n2  \|  const é = ;\n   \| {12}\^/)
    return error instanceof SyntaxError && error.loc.start.offset === 25
  })
  assert.throws(compile('<script setup>a</script>\n<template><p v-else /></template>'), {
    code: 30,
    message: /A\.vue[^]*\^\^\^/,
  })
  assert.throws(compile('<script>a</script><script setup lang="ts">b</script>'), { code: 1003 })
  assert.throws(compile('<template />'), /no <script>/)
})

test('a template that starts to use an import forces a reload', () => {
  const verdicts = assertSame(compiler => {
    const { imports } = compiler.compileScript(descriptorOf(compiler, FILE), { id: ID })
    return ['title', ':title="unused"'].map(prop =>
      descriptorOf(compiler, FILE.replace(':color', prop)).shouldForceReload(imports),
    )
  })
  assert.deepEqual(verdicts, [false, true])
})

test("edits to the template's tree count, for the script too", () => {
  for (const inlineTemplate of [false, true]) {
    const content = assertSame(compiler => {
      // The official compiler remembers what a template uses by its text.
      const descriptor = descriptorOf(compiler, FILE.replace('<img', `<img alt="${inlineTemplate}"`))
      const [child] = descriptor.template.ast.children
      child.tag = 'unused'
      child.props.pop()
      return compiler.compileScript(descriptor, { id: ID, inlineTemplate }).content
    })
    assert.match(
      content,
      inlineTemplate ? /_createBlock\(_unref\(unused\), null/ : /__returned__ = \{ color, get unused/,
    )
  }
})

test("edits to a script's content count", () => {
  const descriptor = descriptorOf(olivine, FILE, { filename: 'Edited.vue' })
  descriptor.script.content = 'export default { name: "Renamed" }\n'
  descriptor.scriptSetup.content += 'const added = []\n'
  const { content, bindings } = olivine.compileScript(descriptor, { id: ID })
  assert.match(content, /Renamed[^]*const added = \[\]/)
  assert.equal(bindings.added, 'setup-const')
})

test('compileTemplate takes the official options', () => {
  const source = '<Box><img src="./a.png" srcset="/b.png 2x"><x-y data="./c.png" /><slot /></Box>'
  for (const options of [
    {},
    { scoped: true, slotted: false, isProd: true },
    { ssr: true, ssrCssVars: ['a.b'], scoped: true },
    { ssr: true, ssrCssVars: ['a'], isProd: true },
    { transformAssetUrls: false },
    { transformAssetUrls: { 'x-y': ['data'] } },
    { transformAssetUrls: { base: '/base', includeAbsolute: true } },
    { compilerOptions: { mode: 'function', cacheHandlers: false, isCustomElement: tag => tag === 'x-y' } },
  ]) {
    assertSame(compiler => {
      const { ast, map, ...result } = compiler.compileTemplate({
        source,
        filename: 'A.vue',
        id: `data-v-${ID}`,
        ...options,
      })
      return { ...result, components: ast.components, sources: map.sources }
    })
  }
})

test('with inMap, errors and mappings are in the file', () => {
  const source = '<script>a</script>\n\n<template>\n  <p v-else>{{ shown }}</p></template>'
  const compile = (compiler, file) => {
    const { content, map } = descriptorOf(compiler, file).template
    return compiler.compileTemplate({ source: content, inMap: map, filename: '/app/A.vue', id: ID })
  }
  assert.deepEqual(
    assertSame(compiler => places(compile(compiler, source).errors)),
    [[30, 33, 4, 3]],
  )
  const { code, map } = compile(olivine, source.replace(' v-else', ''))
  const lines = code.split('\n')
  const line = lines.findIndex(text => text.includes('_ctx.shown'))
  const origin = new SourceMapConsumer(map).originalPositionFor({
    line: line + 1,
    column: lines[line].indexOf('_ctx.shown'),
  })
  assert.deepEqual([origin.source, origin.line, origin.column], ['/app/A.vue', 4, 8])
})

test('warnings become tips', () => {
  const { tips } = olivine.compileTemplate({ source: '<p><div /></p>', filename: 'A.vue', id: ID })
  assert.match(tips[0], /<div>[^]*\^\^\^/)
})

test('Pug is dedented and compiled by the installed package', () => {
  const source =
    '<script setup>const list = []</script>\n<template lang="pug">\n    ul.list\n      li(v-for="item in list" hidden) {{ item }}\n</template>'
  const templateOptions = { preprocessLang: 'pug', preprocessOptions: { doctype: 'html' } }
  const content = assertSame(
    compiler =>
      compiler.compileScript(descriptorOf(compiler, source), { id: ID, inlineTemplate: true, templateOptions }).content,
  )
  assert.match(content, /_renderList\(list/)
})

test('a fault in preprocessing is returned, and names a missing package', () => {
  const compile = options => olivine.compileTemplate({ source: 'p(', filename: 'A.vue', id: ID, ...options })
  assert.match(compile({ preprocessLang: 'pug' }).errors[0].message, /A\.vue:1/)
  assert.match(compile({ preprocessLang: 'ejs' }).errors[0].message, /npm install -D ejs/)
  const preprocessCustomRequire = lang => ({ render: (source, _, done) => done(null, `<i>${lang} ${source}</i>`) })
  assert.match(compile({ preprocessLang: 'own', preprocessCustomRequire }).code, /"i", null, "own p\("/)
})

test('types are read through `fs`, reported, kept, and read again when invalidated', () => {
  const files = {
    '/app/tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    '/app/src/props.ts': "import type { Size } from 'sizes'\nexport interface Props { size: Size }",
    '/app/node_modules/sizes/package.json': '{ "types": "main.d.ts" }',
    '/app/node_modules/sizes/main.d.ts': 'export type Size = number',
  }
  const fs = memoryFs(files)
  const source = `<script setup lang="ts">import type { Props } from '@/props'\ndefineProps<Props>()</script>`
  const compile = compiler => compiler.compileScript(descriptorOf(compiler, source), { id: ID, fs })
  const { deps } = assertSame(compiler => (({ content, deps }) => ({ content, deps }))(compile(compiler)))
  assert.deepEqual(deps, ['/app/src/props.ts', '/app/node_modules/sizes/main.d.ts'])
  files[deps[1]] = 'export type Size = string'
  assert.match(compile(olivine).content, /type: Number/)
  olivine.invalidateTypeCache(deps[1])
  assert.match(compile(olivine).content, /type: String/)
})

test('types are found in packages whose `exports` leave them out', () => {
  const fs = memoryFs({
    '/app/node_modules/old/package.json': '{ "types": "types/main.d.ts", "exports": { ".": "./main.js" } }',
    '/app/node_modules/old/main.js': '',
    '/app/node_modules/old/types/main.d.ts': 'export type A = Date',
    '/app/node_modules/old/types/deep.d.ts': 'export type B = Error',
  })
  const source = `<script setup lang="ts">defineProps<{ a: import('old').A, b: import('old/types/deep').B }>()</script>`
  assert.match(
    assertSame(compiler => compiler.compileScript(descriptorOf(compiler, source), { id: ID, fs }).content),
    /Date[^]*Error/,
  )
})

test('what `fs` throws reaches the caller, and is not remembered', () => {
  const descriptor = descriptorOf(olivine, `<script setup lang="ts">defineProps<{ a: import('./a').A }>()</script>`)
  const failure = new Error('locked')
  const fs = { fileExists: file => file === '/app/a.ts', readFile: () => assert.fail(failure) }
  assert.throws(
    () => olivine.compileScript(descriptor, { id: ID, fs }),
    error => error === failure,
  )
  fs.readFile = () => 'export type A = Date'
  assert.match(olivine.compileScript(descriptor, { id: ID, fs }).content, /type: Date/)
})

test('options that cannot be honoured are refused', () => {
  const descriptor = descriptorOf(olivine, FILE)
  assert.throws(
    () => olivine.compileScript(descriptor, { id: ID, babelParserPlugins: ['doExpressions'] }),
    /does not support.*doExpressions/,
  )
  assert.throws(() => olivine.parse(FILE, { compiler: require('@vue/compiler-dom') }), /does not support a custom/)
  assert.throws(() => olivine.resolveTypeElements(), /does not support `resolveTypeElements`/)
  assert.deepEqual(olivine.parse(FILE, { compiler: require('olivine/compiler-dom') }).errors, [])
})

test('rewriteDefault and rewriteDefaultAST', () => {
  const plugins = ['typescript', 'decorators-legacy']
  for (const source of [
    'a',
    'export  default {} as A',
    'export default class A {}',
    '@a export default class A {}',
    'let a\nexport { a as default , a }',
    "export { default } from 'a'",
    "export { b, a as default } from 'a'",
  ]) {
    assertSame(compiler => {
      const text = new compiler.MagicString(source)
      compiler.rewriteDefaultAST(
        compiler.babelParse(source, { sourceType: 'module', plugins }).program.body,
        text,
        'main',
      )
      return [compiler.rewriteDefault(source, 'main', plugins), text.toString()]
    })
  }
  assert.throws(() => olivine.rewriteDefault('a b', 'main'), SyntaxError)
})

test('the utilities work as those of their own packages', () => {
  assertSame(compiler => {
    const [tree, seen] = [compiler.babelParse('({ a } = b); c => c + d').program, []]
    compiler.walk(tree, { enter: node => seen.push(node.type, compiler.isStaticProperty(node)) })
    compiler.walkIdentifiers(tree, (node, parent, stack) =>
      seen.push(node.name, compiler.isInDestructureAssignment(parent, stack)),
    )
    class Text extends compiler.MagicString {}
    const names = compiler.extractIdentifiers(tree.body[0].expression.left).map(({ name }) => name)
    return [
      seen,
      names,
      new Text('a') instanceof compiler.MagicString,
      compiler.errorMessages,
      compiler.generateCodeFrame('a\nb', 2, 3),
    ]
  })
})

test('a newer Vue is warned about once, and an older one never', t => {
  const script = `console.warn = console.log
    const { parse } = require(${JSON.stringify(require.resolve('olivine/compiler-sfc'))})
    parse('<template>a</template>'), parse('<template>b</template>')`
  const outputWith = version =>
    runNode(script, { cwd: scratch(t, { 'node_modules/vue/package.json': JSON.stringify({ version }) }) })
  assert.equal(outputWith('3.5.999').match(/3\.5\.999 is newer/g).length, 1)
  assert.equal(outputWith('3.4.38'), '')
})
