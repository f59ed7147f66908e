// Each fix on the real runtime: right by default, and wrong with that one fix turned off.
import assert from 'node:assert/strict'
import test from 'node:test'
import { compileToFunctions, ssrCompileToFunctions } from 'olivine/vue2'
import { Vue, window } from './dom.mjs'
import { fromPackages } from './support.mjs'

const Box = {
  render(h) {
    return h('p', [this.$scopedSlots.head?.({}), this.$scopedSlots.foot?.({}), this.$scopedSlots.default?.({})])
  },
}

/** The text after each of two clicks on the button. */
async function afterClicks(template, bugForBug) {
  const vm = new Vue({
    ...compileToFunctions(`<div>${template}</div>`, { bugForBug, warn: assert.fail }),
    components: { Box },
    data: () => ({ n: 0, name: 'click', row: { kind: 'add' } }),
    computed: { actions: vm => ({ add: vm.数える }) },
    methods: {
      数える(event) {
        this.n += event?.type === 'click' ? 1 : 100
      },
    },
  }).$mount()
  const texts = []
  for (const _ of [1, 2]) {
    vm.$el.querySelector('button')?.click()
    await vm.$nextTick()
    texts.push(vm.$el.textContent)
  }
  return texts.join()
}

const handlers = ['数える', 'actions[row.kind]', 'actions?.add', 'async () => { n++ }', 'async e => 数える(e)']
handlers.push('async function count() { n++ }', '値 => 数える(値)', '(e, step = Number(1)) => n += step')
const branch = text => `<Box v-slot="props">${text}</Box>`
const CLIENT = [
  ...handlers.map(code => ['handler-not-called', `<button @click="${code}">{{ n }}</button>`, '1,2']),
  ['handler-not-called', '<button @click.stop="数える">{{ n }}</button>', '1,2'],
  ['dynamic-event-twice', '<button @[name]="n++" v-on:[name]="n += 10">{{ n }}</button>', '11,22'],
  ['dynamic-event-twice', '<button @name="n += 10" @[name]="n++">{{ n }}</button>', '1,2'],
  [
    'slot-replaces-namesake',
    `<Box><template v-for="s in ['head']" #[s]>H</template><template v-for="s in ['foot']" #[s]>F</template></Box>`,
    'HF,HF',
  ],
  [
    'slot-replaces-namesake',
    '<button @click="n++" /><Box><template v-if="n < 2" #head>a</template><template v-if="n > 1" #head>b</template></Box>',
    'a,b',
  ],
  [
    'branch-keeps-other-slot',
    `<button @click="n++" /><b v-if="!n" /><b v-else-if="n < 2">${branch('one')}</b><b v-else>${branch('two')}</b>`,
    'one,two',
  ],
]

for (const [fix, template, expected] of CLIENT) {
  test(`${fix}: ${template}`, async () => {
    assert.equal(await afterClicks(template, false), expected)
    assert.notEqual(await afterClicks(template, [fix]), expected)
  })
}

const renderer = fromPackages('vue-server-renderer').createRenderer()

/** What a browser makes of an attribute that the server wrote. */
async function served(attributes, name, bugForBug) {
  const functions = ssrCompileToFunctions(`<p><b ${attributes}></b></p>`, { bugForBug, warn: assert.fail })
  const page = window.document.createElement('div')
  page.innerHTML = await renderer.renderToString(new Vue({ ...functions, data: { key: 'lang' } }))
  return page.querySelector('b')?.getAttribute(name)
}

for (const [fix, attributes, name, expected] of [
  ['server-unescaped-attribute', `title='a "b"'`, 'title', 'a "b"'],
  ['server-unescaped-attribute', 'title="&amp;lt;"', 'title', '&lt;'],
  ['server-unescaped-attribute', `class='x["y"]'`, 'class', 'x["y"]'],
  ['server-unescaped-attribute', `style='top: 0;\n font-family: "A"'`, 'style', 'top: 0;\n font-family: "A"'],
  ['server-drops-computed-name', `:[key]="'e' + 'n'"`, 'lang', 'en'],
]) {
  test(`${fix}: ${attributes}`, async () => {
    assert.equal(await served(attributes, name, false), expected)
    assert.notEqual(await served(attributes, name, [fix]), expected)
  })
}

test('what only looks like those keeps the official code', () => {
  const template = `<div><a href="?a=1&b=2" title="&copy;" @click="処理($event)" @input="async(a)" @[a]="b[0] = c[1]" />
    <b v-if="a">${branch('one')}</b><b v-else>${branch('two')}</b>
    <Box><template #head>a</template><template #head>b</template></Box></div>`
  for (const toFunctions of [compileToFunctions, ssrCompileToFunctions])
    assert.equal(...[false, true].map(bugForBug => String(toFunctions(template, { bugForBug }).render)))
})
