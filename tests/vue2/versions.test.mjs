// Components on the runtimes of Vue 2.6, whose helpers differ from those of 2.7.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { createRequire } from 'node:module'
import path from 'node:path'
import test from 'node:test'
import { JSDOM } from 'jsdom'
import { compile, compileToFunctions, install, ssrCompileToFunctions } from 'olivine/vue2'
import { installPackages } from '../support/packages.mjs'
import { needsWasm } from '../support/wasm.mjs'

const project = installPackages(new URL('old-packages', import.meta.url))
const filename = path.join(project, 'src/App.vue')
const fromProject = createRequire(filename)
const { window } = new JSDOM('<!doctype html><body></body>')
Object.assign(globalThis, { window, document: window.document })

const FALLBACK = '<p><slot>fallback</slot></p>'
const CHILDREN = {
  Box: '<b><slot :n="1">fallback</slot></b>',
  Relay: '<Box><template #default="all"><slot v-bind="all" /></template></Box>',
}

/** Each template, with its text at first and after `on` has become true. */
const CASES = [
  ['<Box />', 'fallback', 'fallback'],
  ['<Box><template v-if="on" #default="{ n }">{{ n }}</template></Box>', 'fallback', '1'],
  ['<Box><template #[on?`default`:`other`]>named</template></Box>', 'fallback', 'named'],
  ['<Box v-if="on" #default>yes</Box><Box v-else #default>no</Box>', 'no', 'yes'],
  ['<i v-for="item in [on]"><Box #default="{ n }">{{ item }} {{ n }}</Box></i>', 'false 1', 'true 1'],
  ['<Relay><template v-if="on" #default>yes</template><template v-else #default>no</template></Relay>', 'no', 'yes'],
  ['<u :[on?`id`:`lang`]="1" @[`click`].once.ctrl="on = 1">{{ on }}</u>', 'false', 'true'],
]

async function assertRuns(Vue, optionsFor) {
  const warnings = []
  Object.assign(Vue.config, { productionTip: false, devtools: false, warnHandler: message => warnings.push(message) })
  for (const [name, template] of Object.entries(CHILDREN)) Vue.component(name, optionsFor(template))
  for (const [template, ...texts] of CASES) {
    const vm = new Vue({ ...optionsFor(`<div>${template}</div>`), data: { on: false } }).$mount()
    const before = vm.$el.textContent
    vm.on = true
    await vm.$nextTick()
    assert.deepEqual([template, before, vm.$el.textContent, warnings], [template, ...texts, []])
  }
}

test("components run on the file's Vue 2.6.10, which is found", () =>
  assertRuns(fromProject('vue'), template => ({ ...compileToFunctions(template, { filename }) })))

for (const version of ['2.6.0', '2.6.6', '2.6.7', '2.6.12', '2.6.13']) {
  test(`install() compiles for its own Vue ${version}`, () => {
    const Vue = fromProject(`vue-${version}`)
    install(Vue)
    return assertRuns(Vue, template => ({ template }))
  })
}

test('on 2.6.0, as with its own compiler, a false v-if beside slot-scope lets the fallback show', () => {
  const Vue = fromProject('vue-2.6.0')
  const compiled = template => ({ ...compileToFunctions(template, { vueVersion: '2.6.0' }) })
  for (const tag of ['template', 'i']) {
    const template = `<Box><${tag} v-if="on" slot-scope="{ n }">{{ n }}</${tag}></Box>`
    const options = on => ({ ...compiled(template), components: { Box: compiled(CHILDREN.Box) }, data: { on } })
    assert.deepEqual(
      [false, true].map(on => new Vue(options(on)).$mount().$el.textContent),
      ['fallback', '1'],
    )
  }
})

test('the server renders a fallback on 2.6.10', async () => {
  const app = new (fromProject('vue'))({ ...ssrCompileToFunctions(FALLBACK, { filename }) })
  assert.match(await fromProject('vue-server-renderer').createRenderer().renderToString(app), />fallback<\/p>/)
})

test("with no file name, the working folder's Vue counts", () => {
  const entry = createRequire(import.meta.url).resolve('olivine/vue2')
  const script = `require(${JSON.stringify(entry)}).compile(${JSON.stringify(FALLBACK)}).render`
  const render = execFileSync(process.execPath, ['-p', script], { cwd: project, encoding: 'utf8' })
  assert.match(render, /_t\("default",\[_v/)
})

function assertTakesOption(compiler) {
  assert.match(compiler(FALLBACK, { vueVersion: '2.6.12' }).render, /_t\("default",\[_v/)
  assert.match(compiler(FALLBACK, { vueVersion: '2.6.13', filename }).render, /_t\("default",function/)
  assert.throws(() => compiler(FALLBACK, { vueVersion: 'latest' }), /from the option `vueVersion`/)
  assert.throws(() => compiler(FALLBACK, { vueVersion: '3.5.0' }), /compiler for Vue 3/)
}

test('the option wins, and must name a Vue 2', () => assertTakesOption(compile))

test('WebAssembly takes the option', needsWasm, async () => {
  const { init, vue2 } = await import('olivine/wasm')
  await init()
  assertTakesOption(vue2.compile)
})

test('Vue 2.5 is an error', () => {
  assert.throws(() => compile('<a />', { vueVersion: '2.5.22' }), /2\.5\.22 is too old.*2\.6\.0/)
})
