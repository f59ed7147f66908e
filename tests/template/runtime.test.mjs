// Compiled templates, mounted and updated by the real Vue runtime.
import assert from 'node:assert/strict'
import test, { afterEach } from 'node:test'
import { compileToFunction } from 'olivine'
import { mount, render, Vue, warnings, withWarnings } from './page.mjs'

afterEach(() => assert.deepEqual(warnings.splice(0), []))

test('text, bindings and branches follow the state', async () => {
  const template =
    '<p :id="id" class="a" :class="{ on: n }"><b v-if="n > 1">many</b><i v-else-if="n">one</i><template v-else>none: {{ n }}</template></p>'
  const { root, update } = mount(template, { id: 'x', n: 0 })
  assert.equal(root.innerHTML, '<p id="x" class="a">none: 0</p>')
  await update({ n: 1, id: 'y' })
  assert.equal(root.innerHTML, '<p id="y" class="a on"><i>one</i></p>')
  await update({ n: 2 })
  assert.equal(root.innerHTML, '<p id="y" class="a on"><b>many</b></p>')
})

test('a keyed list moves its elements', async () => {
  const { root, update } = mount('<i v-for="(name, n) in names" :key="name">{{ n }}{{ name }}</i>', {
    names: ['a', 'b'],
  })
  const [first] = root.children
  await update({ names: ['b', 'c', 'a'] })
  assert.equal(root.textContent, '0b1c2a')
  assert.equal(root.children[2], first)
})

test('handlers, modifiers and v-model write to the state', async () => {
  const template =
    '<p @click="outer++"><b @click.stop="inner++" /><input id="t" v-model.trim="text"><input id="c" type="checkbox" value="x" v-model="picked"></p>'
  const { state, fire } = mount(template, { outer: 0, inner: 0, text: '', picked: [] })
  await fire('b', 'click')
  await fire('#t', 'input', { value: ' hi ' })
  await fire('#c', 'change', { checked: true })
  assert.deepEqual(Vue.toRaw(state), { outer: 0, inner: 1, text: 'hi', picked: ['x'] })
})

test('slots get their props, and come and go', async () => {
  const Card = { render: render('<div><slot :size="2" /><slot name="foot">no foot</slot></div>') }
  const template =
    '<Card><template #default="{ size }">{{ size * n }}, </template><template v-if="n > 1" #foot>foot</template></Card>'
  const { root, update } = mount(template, { n: 1 }, { components: { Card } })
  assert.equal(root.textContent, '2, no foot')
  await update({ n: 2 })
  assert.equal(root.textContent, '4, foot')
})

test('v-once and v-memo hold their content back', async () => {
  const { root, update } = mount(
    '<i v-once>{{ n }}</i><i v-memo="[n > 2]">{{ n }}</i><i v-show="n < 3" v-text="n" />',
    { n: 1 },
  )
  await update({ n: 2 })
  assert.equal(root.textContent, '112')
  await update({ n: 3 })
  assert.equal(root.innerHTML, '<i>1</i><i>3</i><i style="display: none;">3</i>')
})

test('a stringified run gives the same page as its vnodes', () => {
  const item = `<i :id="1 + 1" title="&quot;&lt;">a &lt; {{ "&lt;b>" }}</i>`
  const template = `<div>${item.repeat(6)}</div>`
  assert.match(String(render(template)), /createStaticVNode/)
  assert.equal(
    mount(template).root.innerHTML,
    mount(template, {}, { compilerOptions: { hoistStatic: false } }).root.innerHTML,
  )
})

test('compileToFunction serves as the runtime compiler, and caches', async () => {
  const template = '<button @click="n++">{{ n }}</button>'
  assert.equal(compileToFunction(template), compileToFunction(template))
  assert.notEqual(compileToFunction(template), compileToFunction(template, { whitespace: 'preserve' }))

  const compiled = []
  Vue.registerRuntimeCompiler((source, options) => (compiled.push(source), compileToFunction(source, options)))
  const root = document.createElement('div')
  withWarnings(Vue.createApp({ template, data: () => ({ n: 0 }) })).mount(root)
  root.firstChild.click()
  await Vue.nextTick()
  assert.deepEqual([compiled, root.innerHTML], [[template], '<button>1</button>'])
})

test('compileToFunction throws a located error', () => {
  assert.throws(() => compileToFunction('<p>\n{{ a + }}</p>'), /line 2, column 4/)
  assert.throws(() => compileToFunction('<p><b></p>'), { name: 'SyntaxError', code: 24 })
})
