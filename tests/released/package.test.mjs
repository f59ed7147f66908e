// A caller of the npm package that follows the docs of 0.1.0.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import * as olivine from 'olivine'
import * as dom from 'olivine/compiler-dom'
import * as sfc from 'olivine/compiler-sfc'
import * as ssr from 'olivine/compiler-ssr'
import * as vue2 from 'olivine/vue2'
import * as wasm from 'olivine/wasm'
import { projectRoot, scratch, writeFiles } from '../support/scratch.mjs'
import { needsWasm } from '../support/wasm.mjs'

const require = createRequire(import.meta.url)

const CARD = `<script setup lang="ts">
defineProps<{ title: string }>()
</script>
<template><h1>{{ title }}</h1></template>
<style scoped>h1 { color: v-bind(title) }</style>
<i18n lang="json">{}</i18n>`

test('each export is still there, for import and for require', async () => {
  for (const [entry, byType] of Object.entries(require('./exports.json'))) {
    for (const exports of [require(entry), await import(entry)])
      for (const [type, names] of Object.entries(byType))
        for (const name of names.split(' ')) assert.equal(typeof exports[name], type, `${name} of ${entry}`)
  }
  assert.equal(require('olivine/package.json').name, 'olivine')
})

test('a program that uses the released types still checks', () => {
  const tsc = path.join(projectRoot, 'node_modules/typescript/bin/tsc')
  const options = '--noEmit --strict --skipLibCheck --module node16 --target es2022 --types node'.split(' ')
  const program = fileURLToPath(new URL('program.ts', import.meta.url))
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...options, program], { encoding: 'utf8' })
  assert.equal(status, 0, stdout)
})

test('compileSfc, with each option', async t => {
  const compile = (options, source = CARD) => olivine.compileSfc(source, { filename: '/app/src/Card.vue', ...options })
  const { code, map, lang, id, styles, customBlocks, errors, warnings, dependencies } = compile()
  assert.deepEqual([map, lang, errors, warnings, dependencies], [undefined, 'ts', [], [], []])
  assert.match(code, /type: String, required: true.*export default/s)
  assert.ok(styles[0].scoped && styles[0].code.startsWith(`h1[data-v-${id}]`))
  assert.deepEqual(customBlocks, [{ type: 'i18n', content: '{}', attrs: { lang: 'json' } }])

  assert.doesNotMatch(compile({ isProd: true }).code, /type: String/)
  assert.match(compile({ isProd: true, customElement: true }).code, /type: String/)
  assert.match(compile({ ssr: true }).code, /ssrInterpolate/)
  assert.equal(compile({ stripTypes: true }).lang, 'js')
  assert.equal(compile({ id: 'mine' }).id, 'mine')
  assert.deepEqual(compile({ sourceMap: true, root: '/app' }).map.sources, ['src/Card.vue'])

  const [error] = compile({}, '<template>\n<p v-else /></template>').errors
  assert.deepEqual([error.code, error.loc.start.line], [30, 2])
  const [batched] = await olivine.compileSfcBatch([{ filename: '/app/src/Card.vue', source: CARD }], {})
  assert.equal(batched.code, code)

  const dir = scratch(t)
  const globals = path.join(dir, 'globals.d.ts')
  for (const type of ['Number', 'Boolean']) {
    writeFiles(dir, { 'globals.d.ts': `declare interface Props { a: ${type.toLowerCase()} }` })
    olivine.invalidateTypeCache(globals)
    const typed = compile({ globalTypeFiles: [globals] }, '<script setup lang="ts">defineProps<Props>()</script>')
    assert.ok(typed.code.includes(`a: { type: ${type}`))
  }
})

for (const [name, compiler] of Object.entries({ olivine, 'olivine/compiler-sfc': sfc })) {
  test(`the steps of ${name}`, async () => {
    compiler.registerTS(() => assert.fail('TypeScript is not needed'))
    const { descriptor, errors } = compiler.parse(CARD, { filename: 'Card.vue' })
    assert.deepEqual([errors, descriptor.cssVars, descriptor.template.ast.children[0].tag], [[], ['title'], 'h1'])
    assert.equal(compiler.parse(CARD, { filename: 'Card.vue' }).descriptor, descriptor)
    assert.ok(compiler.parseCache.size > 0)

    const script = compiler.compileScript(descriptor, { id: 'a', genDefaultAs: 'main' })
    assert.deepEqual([{ ...script.bindings }, script.scriptSetupAst.length], [{ title: 'props' }, 1])
    assert.match(script.content, /const main = /)
    assert.equal(descriptor.shouldForceReload(script.imports), false)
    const common = { id: 'data-v-a', filename: 'Card.vue', scoped: true }
    const compilerOptions = { bindingMetadata: script.bindings }
    const template = compiler.compileTemplate({ ...common, source: descriptor.template.content, compilerOptions })
    assert.match(template.code, /\$props\.title/)
    for (const compile of [compiler.compileStyle, compiler.compileStyleAsync])
      assert.match((await compile({ ...common, source: descriptor.styles[0].content })).code, /var\(--a-title\)/)

    assert.match(compiler.version, /^3\.5\./)
    assert.equal(compiler.shouldTransformRef(), false)
    assert.match(compiler.generateCodeFrame('a b', 2, 3), /1 +\| +a b\n +\| +\^/)
    assert.match(compiler.rewriteDefault('export default {}', 'main'), /const main = \{\}/)
    assert.match(compiler.errorMessages[30], /v-else/)
  })

  test(`the utilities of ${name}`, () => {
    const source = 'const { a } = b; export default c'
    const { program } = compiler.babelParse(source, { sourceType: 'module' })
    const text = new compiler.MagicString(source)
    compiler.rewriteDefaultAST(program.body, text, 'main')
    assert.match(text.toString(), /const main = c/)
    const [types, used] = [[], []]
    compiler.walk(program, { enter: node => void types.push(node.type) })
    compiler.walkIdentifiers(program, node => used.push(node.name))
    const pattern = program.body[0].declarations[0].id
    assert.deepEqual([types[0], used, compiler.extractIdentifiers(pattern)[0].name], ['Program', ['b', 'c'], 'a'])
    assert.equal(compiler.isStaticProperty(pattern.properties[0]), true)
    assert.equal(compiler.isInDestructureAssignment(pattern, []), false)
  })
}

test('each option of the template compilers', () => {
  const MODULE = { mode: 'module' }
  const CASES = [
    ['<p>{{ a }}</p>', {}, /with \(_ctx\)/],
    ['<p>{{ a }}</p>', MODULE, /^import /],
    ['<p>{{ a }}</p>', { prefixIdentifiers: true }, /_ctx\.a/],
    ['<p>[[ a ]]</p>', { delimiters: ['[[', ']]'] }, /toDisplayString\(a\)/],
    ['<p>a  b</p>', { whitespace: 'preserve' }, /"a {2}b"/],
    ['<p><!--a--></p>', { comments: false }, /Block\("p"\)/],
    ['<p><b /></p>', { hoistStatic: true }, /CACHED/],
    ['<p @click="a" />', { ...MODULE, cacheHandlers: true }, /_cache\[0\]/],
    ['<slot />', { ...MODULE, scopeId: 'data-v-a', slotted: false }, /undefined, true\)/],
    ['{{ a }}', { ...MODULE, inline: true, bindingMetadata: { a: dom.BindingTypes.SETUP_REF } }, /a\.value/],
    ['{{ a as b }}', { ...MODULE, isTS: true, expressionPlugins: ['typescript'] }, /_ctx: any.*_ctx\.a as b/s],
    ['<Tree />', { filename: 'Tree.vue' }, /"Tree", true/],
    ['<p />', { ...MODULE, optimizeImports: true }, /const _openBlock = openBlock/],
    ['<p />', { runtimeGlobalName: 'Mine' }, /_Vue = Mine/],
    ['<p />', { ...MODULE, runtimeModuleName: 'mine' }, /from "mine"/],
    ['<x-a />', { isCustomElement: tag => tag === 'x-a' }, /Block\("x-a"/],
    ['<p />', { isNativeTag: () => false }, /resolveComponent\("p"/],
    ['<p><b></p>', { isVoidTag: tag => tag === 'b' }, /VNode\("b"\)/],
    ['<p>a  b</p>', { isPreTag: () => true }, /"a {2}b"/],
    ['<pre>\na</pre>', { isIgnoreNewlineTag: () => false }, /"\\na"/],
  ]
  for (const [source, options, expected] of CASES) assert.match(dom.compile(source, options).code, expected)
  assert.deepEqual(dom.compile('<p />', { sourceMap: true, filename: 'a.html' }).map.sources, ['a.html'])
  assert.equal(dom.parse('<a />', { ns: dom.Namespaces.SVG }).children[0].ns, dom.Namespaces.SVG)
  assert.equal(dom.parse('<a><b></a>', { parseMode: 'sfc' }).children[0].children[0].content, '<b>')
  const server = ssr.compile('<p />', { ...MODULE, ssrCssVars: '{ a }', ssrRuntimeModuleName: 'mine' })
  assert.match(server.code, /from "mine".*_cssVars/s)

  const codes = []
  dom.compile('<p v-else v-html />', { onError: error => codes.push(error.code) })
  assert.deepEqual(codes, [dom.ErrorCodes.X_V_ELSE_NO_ADJACENT_IF, dom.DOMErrorCodes.X_V_HTML_NO_EXPRESSION])
  assert.equal(olivine.compileToFunction('<p>{{ a }}</p>')({ a: 1 }, []).children, '1')
})

test('transforms, with the builders and the queries', () => {
  const MINE = Symbol()
  dom.registerRuntimeHelpers({ [MINE]: 'mine' })
  const seen = []
  const nodeTransform = (node, context) => {
    if (dom.isText(node) || dom.isTemplateNode(node) || dom.isSlotOutlet(node)) seen.push(node.type)
    if (node.tag === 'hr') context.removeNode()
    if (node.tag !== 'b') return
    const { arg } = dom.findProp(node, 'id')
    seen.push(dom.isStaticExp(arg), dom.isStaticArgOf(arg, 'id'), dom.findDir(node, 'bind').exp.content)
    seen.push(context.parent.tag, context.childIndex, context.grandParent === context.root, { ...node }.tag)
    const sum = dom.processExpression(dom.createSimpleExpression('x + 1'), context)
    context.replaceNode(dom.createInterpolation(dom.createCompoundExpression([context.helper(MINE), '(', sum, ')'])))
    context.onWarn(dom.createCompilerError(1000, dom.locStub, { 1000: 'Mine.' }))
  }
  const tip = ({ exp }, _, context) => {
    const value = dom.createObjectExpression([dom.createObjectProperty('a', dom.createArrayExpression([exp]))])
    const call = dom.createCallExpression(context.helper(dom.UNREF), [value, context.hoist('[1]')])
    return { props: [dom.createObjectProperty('title', call)] }
  }
  const root = dom.createRoot(dom.parse('<div v-tip="t"><hr><b :id="i" /><slot /></div>').children)
  const options = { nodeTransforms: [nodeTransform], directiveTransforms: { tip } }
  const { code } = dom.compile(root, { mode: 'module', ...options, onWarn: ({ message }) => seen.push(message) })
  assert.deepEqual(seen, [true, true, '_ctx.i', 'div', 0, true, 'b', 'Mine.', dom.NodeTypes.ELEMENT])
  assert.match(code, /mine as _mine.*title: _unref\(\{ a: \[_ctx\.t\] \}, _hoisted_1\).*_mine\(_ctx\.x \+ 1\)/s)
  assert.deepEqual([dom.helperNameMap[dom.UNREF], dom.isSimpleIdentifier('a.b')], ['unref', false])
})

function useVue2(compiler) {
  assert.equal(compiler.compile('<p>{{ a }}</p>').render, `with(this){return _c('p',[_v(_s(a))])}`)
  assert.match(compiler.ssrCompile('<p><b>a</b></p>').render, /_ssrNode\("<b>a<\/b>"\)/)
  for (const compile of [compiler.compileToFunctions, compiler.ssrCompileToFunctions])
    assert.equal(compile('<p />').render.call({ _c: tag => tag }), 'p')
  assert.equal(compiler.parseComponent('<template><p /></template>').template.content, '<p />')
  assert.match(compiler.generateCodeFrame('a b', 2, 3), /\^/)
  const modules = [{ preTransformNode: element => void (element.tag = 'i') }]
  assert.match(compiler.compile('<p />', { modules }).render, /_c\('i'\)/)
  assert.equal(compiler.compile('<b>', { outputSourceRange: true }).errors[0].start, 0)
}

test('olivine/vue2', () => {
  useVue2(vue2)
  const Vue = require('vue2')
  vue2.install(Vue)
  assert.equal(typeof Vue.compile('<p />').render, 'function')
})

test('olivine/wasm', needsWasm, async () => {
  await wasm.init({ wasm: fs.readFileSync(require.resolve('olivine/olivine.wasm')), production: false })
  assert.equal(wasm.compile(wasm.parse('<p />')).code, dom.compile('<p />').code)
  assert.equal(wasm.compile('<p />', { ssr: true }).code, ssr.compile('<p />').code)
  assert.equal(wasm.compileToFunction('<p />')({}, []).type, 'p')
  wasm.invalidateTypeCache('a.ts')
  assert.equal(wasm.compileSfc(CARD).code, olivine.compileSfc(CARD).code)
  useVue2(wasm.vue2)
})
