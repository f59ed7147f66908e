// Components that some release of Vue 3 compiles in its own way: at least one for each row of the table of changes.

const setup = (script, template, lang) =>
  `<script setup${lang ? ` lang="${lang}"` : ''}>\n${script}\n</script>\n<template>${template}</template>`
const STATE = `import { h, ref } from 'vue'
const n = ref(0), none = null, list = ['a', 'b']
const Show = (props, { slots }) => h('i', slots.default?.())
const vFill = { getSSRProps: () => ({ textContent: 'filled' }), updated: el => (el.id = 'updated') }
const note = () => {}
defineExpose({ step: () => n.value++ })`
const template = (html, lang) => setup(STATE, html, lang)
const style = css => `${template('<p />')}<style scoped>${css}</style>`
const withVars = html => `${template(html)}<style>p { top: v-bind(n) }</style>`

/** Each is a source, or a source with the options of `compileScript`. They are mounted with the prop `size: 1`. */
const CHANGED = {
  'state named like a global': `<script>
    export default { data: () => ({ console: { id: 'own' }, Error: { id: 'own' }, Symbol: { id: 'own' } }) }
    </script><template><p>{{ console.id }} {{ Error.id }} {{ Symbol.id }}</p></template>`,
  'boolean attributes': template(
    '<video :inert="n > 0" :hidden="n" :playsinline="n" :disableremoteplayback="n" :webkitdirectory="n" />',
  ),
  'fixed hidden': template(`<div>${'<p id="a" :hidden="0" /><p id="a" :hidden="false" />'.repeat(3)}</div>`),
  assets: template('<div><img src="./a%20b.png" srcset="./a%20b.png#c 2x"><img src="#d"><image href="#e" /></div>'),
  'a tag named like a prop': setup(`defineProps(['size'])`, '<Size />'),
  'same-name shorthand': template('<p :n />'),
  'v-is': template('<div><p v-is="Show">a</p></div>'),
  'a vnode hook with a dash': template('<p @vnode-mounted="n++">{{ n }}</p>'),
  'a component named like a tag of MathML': `<script>
    export default { components: { annotation: { render: () => 'own' } } }
    </script><template><div><annotation /></div></template>`,
  'a ref in a spread in a loop': `<script>export default { data: () => ({ n: 0 }), methods: { step() { this.n++ } } }</script>
    <template><div><p v-for="i in [n]" v-bind="{ ref: 'p' }" />{{ Array.isArray($refs.p) }}</div></template>`,
  'a line break in a textarea': template('<textarea>\na</textarea>'),
  'a key beside v-memo': template('<div><p v-memo="[n]" :key="n">{{ n }}</p></div>'),
  'a second v-else': template('<div><p v-if="n">a</p><p v-else>b</p><p v-else>c</p></div>'),
  'a slot that reads a plain variable': setup(
    `${STATE}\nlet count = 0\nconst Plain = { props: ['item'], render() { return this.$slots.default() } }`,
    '<div><Plain v-for="item in list" :item="item">{{ count++ }}</Plain>{{ n }}</div>',
  ),
  'type assertions': template('<p :id="(n as number)" :title="list.length!">{{ list.join() as string }}</p>', 'ts'),
  'a no-break space beside a slot': template('<Show><template #other>a</template>&nbsp;</Show>'),
  'a no-break space between branches': template('<div><p v-if="n" />&nbsp;<p v-else /></div>'),
  'v-model on a constant': template('<input v-model="list">'),
  'an error with a later code': template('<p v-html="n">a</p>'),
  'v-memo in a loop': template('<Show><p v-for="i in list" :key="i" v-memo="[n]">{{ n }}</p></Show>'),
  'branches of a slot': template('<div><slot v-if="n" /><slot v-else /></div>'),
  'a loop of fixed length': template(
    '<div><p v-for="i in 2" v-fill>a</p><p v-for="i in 2" ref="p" /><svg v-for="i in 2" />{{ n }}</div>',
  ),
  'a constant ref, and a hook in camel case': template(
    '<div><p :ref="note" /><p @vue:beforeUpdate="note"><b>{{ n }}</b></p></div>',
  ),
  'v-show in a transition': template('<Transition :css="false"><p v-show="n" :key="n" /></Transition>'),

  'v-model on a select': template(`<select v-model="n"><option value="0" /><option v-for="i in 1" :value="i - 1" />
    <optgroup><option v-for="i in 1" :value="i - 1" /></optgroup></select>`),
  'a transition group': `${template(`<div><TransitionGroup tag="ul" :css="false"><li v-if="n" key="a" /><!-- b --></TransitionGroup>
    <TransitionGroup :css="false"><li v-if="n" key="a" /></TransitionGroup></div>`)}<style scoped>p { top: 0 }</style>`,
  'a transition that appears': template('<div><Transition appear :css="false"><p /></Transition></div>'),
  'slots in transitions': template(
    '<div><TransitionGroup><slot /></TransitionGroup><Transition :css="false"><slot v-if="!n" /></Transition></div>',
  ),
  'v-html of null': template('<p v-html="none" />'),
  'content from a directive': template('<div><p v-fill /><p v-fill v-html="n" /><textarea v-fill v-text="n" /></div>'),
  'v-show before a style': template(`<div><p v-show="n" :style="{ display: 'flex' }" /></div>`),
  'a space between root branches': template('<p v-if="!n" /> <p v-else />'),
  'variables in a loop': withVars('<p v-for="i in list" />'),
  'variables in a transition': withVars('<Transition><p /></Transition>'),

  defineOptions: setup('defineOptions({ inheritAttrs: false })', '<p />'),
  'an own function named like a later macro': setup(
    'function defineSlots() { return 1 }\nconst one = defineSlots()',
    '<p>{{ typeof one }}</p>',
  ),
  'props and emit above their macros': setup(
    `const seen = [props.size, typeof emit]\nconst props = defineProps(['size'])\nconst emit = defineEmits([])`,
    '<p>{{ seen }}</p>',
  ),
  'defineModel without its option': setup(`const size = defineModel('size')`, '<p>{{ size }}</p>'),
  'a local model': [
    setup(
      `const size = defineModel('size', { local: true }), other = defineModel('other', { default: 5 })
      defineExpose({ step: () => size.value++ + other.value++ })`,
      '<p>{{ size }} {{ other }}</p>',
    ),
    { defineModel: true },
  ],
  'a model of text or a boolean': [
    setup(`const text = defineModel<string | boolean>('text', { default: '' })`, '<p>{{ text }}</p>', 'ts'),
    { defineModel: true },
  ],
  'destructured props': setup(
    `const { size, other = 'default' } = defineProps(['size', 'other'])\nconst read = () => size`,
    '<p>{{ size }} {{ read() }} {{ other }}</p>',
  ),
  'v-model on a reactive constant': setup(
    `import { reactive } from 'vue'\nconst picked = reactive([])`,
    '<input type="checkbox" v-model="picked">',
  ),
  'a default with a parameter': setup(
    'withDefaults(defineProps<{ list?: string[] }>(), { list(props) { return [] } })',
    '<p>{{ list }}</p>',
    'ts',
  ),
  'awaits after a block, and in a case': setup(
    'if (window) {\n  if (window) { window; }\n  await 1;\n  switch (1) { case 1: window; await 2 }\n}',
    '<p />',
  ),

  'is and where': style(':is(.a, .b) {} .a:where(.b) {} .a :is(.b) {}'),
  'the universal selector': style('* {} * .a {} .a * {} .a > *:hover {} .a * .b {}'),
  'nested rules': style('.a { top: 0; .b { top: 0 } @media print { top: 0 } } :deep(.a) { .b { top: 0 } }'),
  'deep inside a pseudo-class': style('.a :is(:deep(.b)) {} .a:has(:deep(.b)) {}'),
}

/** Each case as `{ name, source, options }`. */
export const changedComponents = () =>
  Object.entries(CHANGED).map(([name, entry]) => {
    const [source, options = {}] = [entry].flat()
    return { name, source, options }
  })
