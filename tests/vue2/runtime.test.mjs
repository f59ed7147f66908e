// Compiled templates on the real Vue 2.7 runtime.
import assert from 'node:assert/strict'
import test, { afterEach } from 'node:test'
import { compileToFunctions, install } from 'olivine/vue2'
import { mount, Vue, warnings, window } from './dom.mjs'

afterEach(() => assert.deepEqual(warnings.splice(0), []))

const COUNTER = '<p><button @click="n++">{{ n }}</button><i v-if="n % 2">odd</i><b v-else><u>even</u></b></p>'

async function assertCounts(page, options) {
  document.body.innerHTML = page
  const vm = new Vue({ el: '#app', data: { n: 0 }, ...options?.() })
  assert.equal(document.body.firstChild.innerHTML, '<button>0</button><b><u>even</u></b>')
  document.querySelector('button').click()
  await vm.$nextTick()
  assert.equal(document.body.firstChild.innerHTML, '<button>1</button><i>odd</i>')
}

const APP = '<div id="app">replaced</div>'
const APP_AND_TEMPLATE = `${APP}<script type="text/x-template" id="counter">${COUNTER}</script>`

test('mounts from render, which wins over template', () =>
  assertCounts(APP, () => ({ ...compileToFunctions(COUNTER), template: '<hr>' })))
test('mounts from a template string', () => assertCounts(APP, () => ({ template: COUNTER })))
test('mounts from a template #id', () => assertCounts(APP_AND_TEMPLATE, () => ({ template: '#counter' })))
test('mounts from a template element', () =>
  assertCounts(APP_AND_TEMPLATE, () => ({ template: document.body.lastChild })))
test('mounts from the markup of el', () => assertCounts(COUNTER.replace('<p>', '<p id="app">')))

test('installing twice changes nothing, and gives Vue.compile', () => {
  const { $mount } = Vue.prototype
  install(Vue)
  assert.deepEqual([Vue.prototype.$mount, Vue.compile], [$mount, compileToFunctions])
})

test('a component can have its own delimiters and keep its comments', () => {
  assert.equal(
    mount('<p>{{ a }}[[ 1 + 1 ]]<!--c--></p>', { delimiters: ['[[', ']]'], comments: true }).$el.innerHTML,
    '{{ a }}2<!--c-->',
  )
})

test('what cannot be mounted is a warning', () => {
  const warningOf = options => {
    new Vue(options).$destroy()
    return warnings.splice(0)[0]
  }
  document.body.innerHTML = APP
  assert.match(warningOf({ el: 'body' }), /cannot be <html> or <body>/)
  assert.match(warningOf({ el: '#missing', template: '<p/>' }), /no element #missing/)
  assert.match(warningOf({ el: document.createElement('p'), template: '#missing' }), /#missing is not in the page/)
  assert.match(warningOf({ el: document.createElement('p'), template: 5 }), /must be markup/)
  assert.match(warningOf({ el: '#app', template: '<p><b></p>' }), /<b> is never closed/)
})

test('v-model follows each control, also one whose type changes', async () => {
  const vm = mount(
    `<form><input v-model.trim="form.text"><input type="checkbox" value="1" v-model.number="list"><input type="radio" value="r" v-model="radio">
      <select v-model="form['pick']"><option>a</option><option>b</option></select><input :type="type" v-model="either"></form>`,
    { data: { form: { text: '' }, list: [], radio: '', type: 'text', either: '' } },
  )
  const set = (index, values, event) =>
    Object.assign(vm.$el.elements[index], values).dispatchEvent(new window.Event(event))
  set(0, { value: ' typed ' }, 'input')
  set(1, { checked: true }, 'change')
  set(2, { checked: true }, 'change')
  set(3, { value: 'b' }, 'change')
  vm.type = 'checkbox'
  await vm.$nextTick()
  set(4, { checked: true }, 'change')
  assert.deepEqual(JSON.parse(JSON.stringify(vm.$data)), {
    form: { text: 'typed', pick: 'b' },
    list: [1],
    radio: 'r',
    type: 'checkbox',
    either: true,
  })
})

test('slots, .sync, filters and v-once update as they should', async () => {
  const List = {
    props: ['items'],
    template: `<ul @click="$emit('update:items', [...items, 3])"><li v-for="item in items"><slot :item="item" /></li></ul>`,
  }
  const vm = mount(
    '<div><List :items.sync="items" #default="{ item }">{{ item | times(10) }}</List><b v-once>{{ items.length }}</b></div>',
    {
      components: { List },
      filters: { times: (a, b) => a * b },
      data: { items: [1, 2] },
    },
  )
  vm.$el.firstChild.click()
  await vm.$nextTick()
  assert.equal(vm.$el.innerHTML, '<ul><li>10</li><li>20</li><li>30</li></ul><b>2</b>')
})
