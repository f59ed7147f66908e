// Components on the runtimes of other releases of Vue 3. Nothing names a version: that of the working folder is found.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { JSDOM } from 'jsdom'
import { compileSfc } from 'olivine'
import { projectRoot, scratch, writeFiles } from '../support/scratch.mjs'
import { VAPOR_VERSION, link, requireOf, vueFolder } from './support.mjs'

const { window } = new JSDOM('<!doctype html><body></body>')
// Vue looks for these when it loads.
for (const name of ['window', 'document', 'Document', 'Element', 'HTMLElement', 'ShadowRoot', 'SVGElement'])
  globalThis[name] = window[name]

const component = (template, rest = '') =>
  `<script setup>const { state } = defineProps(['state'])</script><template>${template}</template>${rest}`

for (const version of ['3.5.0', '3.5.43', VAPOR_VERSION]) {
  for (const isProd of [false, true]) {
    test(`on Vue ${version}, in ${isProd ? 'production' : 'development'}`, async t => {
      const Vue = requireOf(version)('./')
      const { renderToString } = requireOf(version)('./server-renderer')
      assert.equal(Vue.version, version)
      const warn = t.mock.method(console, 'warn', () => {})
      t.after(() => process.chdir(projectRoot))
      const project = scratch(t)
      link(project, { vue: vueFolder(version) })
      process.chdir(project)

      let count = 0
      async function load(source, ssr = false) {
        const name = `src/Example${count++}`
        const { code, errors } = compileSfc(source, {
          filename: path.join(project, `${name}.vue`),
          isProd,
          ssr,
          id: 'x',
        })
        assert.deepEqual(errors, [])
        writeFiles(project, { [`${name}.mjs`]: code })
        return (await import(pathToFileURL(path.join(project, `${name}.mjs`)))).default
      }
      async function mount(source, data, slots) {
        const [Child, state, root] = [await load(source), Vue.reactive(data), document.createElement('div')]
        Vue.createApp(() => Vue.h(Child, { state }, slots)).mount(root)
        return { root, update: fields => (Object.assign(state, fields), Vue.nextTick()) }
      }
      const serverHtml = async (source, state) => renderToString(Vue.createSSRApp(await load(source, true), { state }))
      const field = { default: () => [Vue.h('input')] }

      await t.test('the branches of a slot share no state', async () => {
        const { root, update } = await mount(component('<slot v-if="state.ok" /><slot v-else />'), { ok: true }, field)
        root.querySelector('input').value = 'typed'
        await update({ ok: false })
        assert.equal(root.querySelector('input').value, '')
      })

      await t.test("a keyed slot's state moves with its item", async () => {
        for (const template of [
          '<slot v-for="item in state.items" :key="item" />',
          '<template v-for="item in state.items" :key="item"><slot /></template>',
        ]) {
          const { root, update } = await mount(component(template), { items: ['a', 'b'] }, field)
          root.querySelector('input').value = 'typed'
          await update({ items: ['b', 'a'] })
          const values = Array.from(root.querySelectorAll('input'), input => input.value)
          assert.deepEqual(values, ['', 'typed'], template)
        }
      })

      await t.test('the server checks a checkbox for its true-value only', async () => {
        const box = '<input type="checkbox" v-model="state.m" true-value="yes" false-value="no">'
        const source = component(`<label>${box}</label>`)
        assert.match(await serverHtml(source, { m: 'yes' }), / checked/)
        assert.doesNotMatch(await serverHtml(source, { m: 'no' }), / checked/)
      })

      await t.test('the server sets the variables of v-bind()', async () => {
        const source = component('<p />', '<style>p { color: v-bind("state.ink") }</style>')
        assert.match(await serverHtml(source, { ink: 'olive' }), /<p style="--[^:"]+:olive;"/)
      })

      await t.test("a template reads its instance's attributes and slots", async () => {
        const source = component('<p>{{ Object.keys($props) }}{{ $attrs.id }} {{ Boolean($slots.default) }}</p>')
        assert.match((await mount(source, {}, field)).root.textContent, /"state".* true/s)
      })

      assert.deepEqual(
        warn.mock.calls.map(call => call.arguments),
        [],
      )
    })
  }
}
