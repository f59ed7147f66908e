// What one step of olivine/compiler-sfc keeps for the next must never show in the results.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import path from 'node:path'
import test from 'node:test'
import { inspect } from 'node:util'
import * as official from '@vue/compiler-sfc'
import * as olivine from 'olivine/compiler-sfc'

const file = text =>
  `<script setup>const { a: b } = defineProps(['a']); let c</script><template><p>  ${text}  {{ b + c }} <!-- é --></p></template>`

/** Runs `steps` on each compiler, with nothing in its cache. */
function assertSame(steps) {
  const [actual, expected] = [olivine, official].map(compiler => (compiler.parseCache.clear(), steps(compiler)))
  assert.deepEqual(actual, expected)
}

const render = (compiler, { template }, options) =>
  compiler.compileTemplate({ id: 'a', filename: 'A.vue', source: template.content, ast: template.ast, ...options }).code

test('templates compile alike in any order, and more than once', () => {
  for (const order of [
    [0, 1],
    [1, 0],
    [1, 1],
    [1, 0, 1],
  ]) {
    assertSame(compiler => {
      const descriptors = ['one', 'two'].map(text => compiler.parse(file(text)).descriptor)
      return order.map((index, step) => render(compiler, descriptors[index], { ssr: step === 1, ssrCssVars: [] }))
    })
  }
})

test('a template keeps the options that it was parsed with', () => {
  for (const templateParseOptions of [
    { whitespace: 'preserve' },
    { comments: false },
    { delimiters: ['[[', ']]'] },
    { isNativeTag: () => false },
  ]) {
    assertSame(compiler => {
      const descriptors = [{ templateParseOptions }, {}].map(options => compiler.parse(file('one'), options).descriptor)
      return descriptors.map(descriptor => render(compiler, descriptor))
    })
  }
})

test('a transform can parse and compile another file', () => {
  assertSame(compiler => {
    let inner
    const nodeTransforms = [() => void (inner ??= render(compiler, compiler.parse(file('two')).descriptor))]
    return [render(compiler, compiler.parse(file('one')).descriptor, { compilerOptions: { nodeTransforms } }), inner]
  })
})

test('two copies of the package can take turns on one addon', () => {
  const require = createRequire(import.meta.url)
  const dist = path.dirname(require.resolve('olivine'))
  for (const name of Object.keys(require.cache))
    if (name.startsWith(dist) && name.endsWith('.js')) delete require.cache[name]
  const second = require('olivine/compiler-sfc')
  assert.notEqual(second.parse, olivine.parse)
  assertSame(compiler => {
    const { descriptor } = compiler.parse(file('one'))
    second.parse(file(String(Math.random())))
    return [compiler.compileScript(descriptor, { id: 'a' }).content, render(compiler, descriptor)]
  })
})

test('bindings can be passed on unread, printed, or edited', () => {
  for (const use of [
    () => {},
    bindings => inspect(bindings).includes("c: 'setup-let'"),
    bindings => (bindings.c = 'data'),
    bindings => delete bindings.c,
  ]) {
    assertSame(compiler => {
      const { descriptor } = compiler.parse(file('one'))
      const { bindings } = compiler.compileScript(descriptor, { id: 'a' })
      return [use(bindings), render(compiler, descriptor, { compilerOptions: { bindingMetadata: bindings } }), bindings]
    })
  }
})

test('a script sees the same template, whichever file was parsed or compiled last', () => {
  // The official compiler remembers what a template uses by its text alone, so each way to parse has a text of its own.
  const sourceFor =
    options => `<script setup lang="ts">import { reactive } from 'vue'; import { a, b, C } from './x'; const m = reactive({})</script>
    <template><C v-model="m">{{ a }} [[ b ]]${options ? '!' : ''}</C></template>`
  const between = [
    () => {},
    compiler => compiler.parse(file('two')),
    (compiler, descriptor) => compiler === olivine && render(compiler, descriptor),
  ]
  for (const templateParseOptions of [undefined, { delimiters: ['[[', ']]'] }]) {
    for (const interrupt of between) {
      assertSame(compiler => {
        const { descriptor } = compiler.parse(sourceFor(templateParseOptions), { templateParseOptions })
        interrupt(compiler, descriptor)
        return [false, true].map(
          inlineTemplate => compiler.compileScript(descriptor, { id: 'a', inlineTemplate }).content,
        )
      })
    }
  }
})

test('any text survives as a filename, a binding or the end of a script', () => {
  for (const odd of ['a\nb', '"\\', '😀,12', '7']) {
    assertSame(compiler => {
      const filename = `/${odd}/Tree.vue`
      const source = `<script>export default { props: [${JSON.stringify(odd)}, 'p'] } // ${odd.replace('\n', '')}</script><template><Tree :a="p"/></template>`
      const { descriptor } = compiler.parse(source, { filename })
      const { content, bindings } = compiler.compileScript(descriptor, { id: 'a' })
      return [
        content,
        render(compiler, descriptor, { filename, compilerOptions: { bindingMetadata: bindings } }),
        bindings,
      ]
    })
  }
  assert.throws(
    () => render(olivine, olivine.parse(file('one')).descriptor, { filename: 7 }),
    /`filename` must be a string/,
  )
})

test('compileScript and compileTemplate read inherited options', () => {
  assertSame(compiler => {
    const { descriptor } = compiler.parse(file('one'))
    const script = compiler.compileScript(descriptor, Object.create({ id: 'a', genDefaultAs: 'main' }))
    return [
      script.content,
      compiler.compileTemplate(Object.create({ id: 'a', filename: 'A.vue', source: '<p/>', ssr: true, ssrCssVars: [] }))
        .code,
    ]
  })
})
