// Valid templates that the official compiler gets wrong. docs/fixes.md lists them.
import assert from 'node:assert/strict'
import test from 'node:test'
import { compile, ssrCompile } from 'olivine/vue2'
import { mount, warnings, window } from './dom.mjs'

test('a filter applies after a division, whatever the dividend ends in', () => {
  const options = {
    data: () => ({ 合計: 6, café: 6, 𠮷: 6, n: 6, order: { 総額: 6, 人数: 2, in: 6 } }),
    filters: { yen: n => `¥${n}` },
  }
  const divisions = [
    '合計 / 2',
    '合計/2',
    'order.総額 / order.人数',
    'café / 2',
    '𠮷 / 2',
    'n\n/ 2',
    'n\t/ 2',
    'n\u3000/ 2',
    '(n)\r\n  / 2',
    'order.in\n/ 2',
    "'6' / 2",
    '`6` / 2',
  ]
  for (const division of divisions) {
    const { $el } = mount(`<p :title="${division} | yen">{{ ${division} | yen }}</p>`, options)
    assert.deepEqual([division, $el.title, $el.textContent], [division, '¥3', '¥3'])
  }
  assert.equal(
    mount('<p>{{ typeof\n/a|b/ | yen }} {{ 合計 &&\n/a|b/.source | yen }}</p>', options).$el.textContent,
    '¥object ¥a|b',
  )
  assert.deepEqual(warnings, [])
})

test("the names of Object's members compile like any other", () => {
  for (const name of ['constructor', 'toString', 'hasOwnProperty', 'valueOf']) {
    const template = word =>
      `<p ${word}="a"><b @${word}="a" @keyup.${word}="a" v-${word}:${word}.${word}="a" :${word}.prop="a" /><${word} #${word}>a</${word}></p>`
    for (const compiler of [compile, ssrCompile]) {
      const { render, errors } = compiler(template(name))
      assert.deepEqual([render, errors], [compiler(template('other')).render.replaceAll('other', name), []])
    }
  }
  const seen = []
  const { $el } = mount('<p v-constructor="1" @keyup.constructor="see(2)" />', {
    directives: { constructor: (_, { value }) => seen.push(value) },
    methods: { see: value => seen.push(value) },
  })
  $el.dispatchEvent(new window.KeyboardEvent('keyup', { key: 'constructor' }))
  assert.deepEqual(seen, [1, 2])
})

test('.exact with all four system keys runs', () => {
  const vm = mount('<p @click.ctrl.shift.alt.meta.exact="n++" />', { data: { n: 0 } })
  vm.$el.dispatchEvent(new window.MouseEvent('click', { ctrlKey: true, shiftKey: true, altKey: true, metaKey: true }))
  vm.$el.click()
  assert.equal(vm.n, 1)
})

test('an interpolation between custom delimiters can span a CRLF', () => {
  assert.equal(mount('<p>[[ 1 +\r\n 1 ]]</p>', { delimiters: ['[[', ']]'] }).$el.textContent, '2')
})

test('a backslash in a name stays a backslash', () => {
  const Box = {
    render(h) {
      return h('p', [...Object.keys(this.$listeners), ...Object.keys(this.$scopedSlots)].join())
    },
  }
  assert.equal(mount('<Box @a\\n="1" #b\\ />', { components: { Box } }).$el.textContent, 'a\\n,b\\')
})

test('broken code is an error in a v-else branch and in a scoped slot too', () => {
  for (const source of [
    '<p><b v-if="a" /><b v-else :c="1 +" /></p>',
    '<Box><template #a><b :c="1 +" /></template></Box>',
  ]) {
    assert.deepEqual(
      compile(source, { outputSourceRange: true }).errors.map(({ start, end }) => source.slice(start, end)),
      [':c="1 +"'],
    )
  }
  assert.match(compile('<p :a="b; c" />').errors[0], /does not give valid JavaScript.*b; c/)
  assert.deepEqual(compile('<Box #a><b @c="if (d) e()" :f="g as H" /></Box>').errors, [])
})
