// Templates that the official compiler gets wrong. docs/fixes.md lists them.
import assert from 'node:assert/strict'
import test from 'node:test'
import { compile } from 'olivine/compiler-dom'
import { compile as compileForServer } from 'olivine/compiler-ssr'
import ts from 'typescript'
import { mount, Vue } from './page.mjs'

const MODES = [{}, { prefixIdentifiers: false, cacheHandlers: false }]

test('v-once directly inside a <template> renders once in each branch', async () => {
  const template =
    '<div><template v-if="a"><b v-once>{{ n }}</b></template><template v-else><Show v-once :n="n" /></template></div>'
  const { root, update } = mount(template, { a: true, n: 1 }, { components: { Show: ({ n }) => Vue.h('i', n) } })
  const seen = []
  for (const fields of [{ n: 2 }, { a: false }, { n: 3 }]) seen.push((await update(fields), root.textContent))
  assert.deepEqual(seen, ['1', '2', '2'])
})

test('v-once directly inside a keyed <template v-for> renders', async () => {
  const { root, update } = mount('<template v-for="k in 1" :key="k"><b v-once>{{ n }}</b></template>', { n: 1 })
  await update({ n: 2 })
  assert.equal(root.textContent, '1')
})

test('a constant that throws does so when it is rendered, and not when it is compiled', () => {
  for (const constant of ['1n + 1', '1n / 0n', "'a' in 1"]) {
    const errors = []
    const template = `<div><i :data-a="${constant}" />${'<i id="a" />'.repeat(5)}</div>`
    const Inner = {
      render: new Function('Vue', compile(template, { prefixIdentifiers: true, hoistStatic: true }).code)(Vue),
    }
    mount('<Inner />', {}, { components: { Inner }, errorCaptured: error => (errors.push(error), false) })
    assert.match(String(errors), /^(Type|Range)Error/, constant)
  }
})

/** What the handler passes to `log`. */
async function logged(handler, compilerOptions) {
  const calls = []
  await mount(
    `<p @click="${handler}" />`,
    { log: value => calls.push(value), a: 1, list: [1, 2] },
    { compilerOptions },
  ).fire('p', 'click')
  return calls
}

test('a // comment at the end of a handler ends there', async () => {
  for (const options of MODES) assert.deepEqual(await logged('log(1); log(2) // done', options), [1, 2])
})

test('so does one at the end of an expression that is not parsed', () => {
  const { root } = mount(
    '<p :id="a // why" :title="{ b: 1 }.b // so">{{ a // note }}</p>',
    { a: 2 },
    { compilerOptions: MODES[1] },
  )
  assert.equal(root.innerHTML, '<p id="2" title="1">2</p>')
})

test('a function followed by a statement is two statements', async () => {
  for (const options of MODES) assert.deepEqual(await logged('() => { log(1) }; log(2)', options), [2])
  assert.deepEqual(await logged('() => log(1);'), [1])
})

test('what a handler declares is its own', async () => {
  assert.deepEqual(await logged('let t = a + 1; log(t)'), [2])
  assert.deepEqual(await logged('function twice(x) { return x * 2 }; log(twice(a))'), [2])
  assert.deepEqual(await logged('log((function self(n) { return n ? self(n - 1) : a })(2))'), [1])
})

test('patterns in a handler assign to the state', async () => {
  assert.deepEqual(await logged('({ a = 5 } = {}); log(a)'), [5])
  assert.deepEqual(await logged('[, ...a] = list; log(a[0])'), [2])
})

test('so is what it declares in TypeScript', () => {
  const handler =
    'type L = Outer; interface I { p: Q }; const v: L = w as I; enum E { A = base, B = A + 1 }; log(v, E.B)'
  const { code } = compile(`<p @click="${handler}" />`, { prefixIdentifiers: true, isTS: true })
  const render = new Function('Vue', ts.transpile(code, { target: 'esnext' }))(Vue)
  const calls = []
  render({ w: 'w', base: 4, log: (...values) => calls.push(values) }, []).props.onClick()
  assert.deepEqual(calls, [['w', 5]])
})

test('a <Transition> that holds only a comment compiles', () => {
  assert.match(compile('<Transition><!-- later --></Transition>').code, /_createBlock\(_Transition\)/)
})

test('a <template v-slot> outside a component gets a located error', () => {
  assert.throws(
    () => compile('<p><template #a>b</template></p>'),
    error => error.code === 40 && error.loc.source === '#a',
  )
})

test('a symbol outside ASCII is not part of an identifier', () => {
  for (const source of ['{{ a×b }}', '{{ 名，姓 }}', '<p :a="“b”" />', '<p @click="a\u3000b" />', '<p :😀 />']) {
    assert.throws(() => compile(source, { prefixIdentifiers: true }), { message: /not valid JavaScript/ }, source)
  }
  const Names = (_, { attrs }) => Object.keys(attrs).join()
  assert.equal(mount('<Names a×b="1" 😀="2" 名="3" />', {}, { components: { Names } }).root.textContent, 'a×b,😀,名')
})

test('a blank value gives sound code', () => {
  const directives = [
    'v-bind=""',
    'v-on=" "',
    'v-html=""',
    'v-show=""',
    'v-memo=""',
    'v-memo="" v-for="a in b"',
    'v-x:a.b=""',
  ]
  for (const source of [
    ...directives.flatMap(it => [`<p ${it} id="a" />`, `<Box ${it} id="a" />`]),
    '<slot :name="" id="a" />',
    '<Box v-model:[]="a" />',
  ]) {
    for (const compiler of [compile, compileForServer])
      assert.doesNotThrow(() => new Function(compiler(source).code), source)
  }
  assert.equal(mount('<p v-bind="" v-html="" id="a" />', {}).root.innerHTML, '<p id="a"></p>')
})

test('a raw element whose start tag lacks its bracket leaves the white space around it condensed', () => {
  for (const tag of ['textarea', 'title']) {
    assert.equal(
      compile(`<div>\n <${tag} a="b"</${tag}>\n</div>`).code,
      compile(`<div><${tag} a="b"></${tag}></div>`).code,
    )
  }
})
