// The files of a generated case: its two templates with their scripts, and the components that every case can use.
import { print } from './tree.mjs'

/** The state of `App` and of `Kid`, each with the values that a step can give it. The first is the one it starts with. */
export const STATE = {
  yes: [true, false],
  no: [false, true],
  n: [1, 0, 2, 3],
  s: ['a', 'b', '', '<i>&amp;"', '\nb'],
  title: ['t', null, 'u'],
  tag: ['b', 'i'],
  name: ['title', 'lang'],
  slot: ['default', 'head'],
  user: [null, { name: 'u', tags: ['x'] }, { name: 'v', tags: [] }],
  list: [['a', 'b'], ['b', 'a'], [], ['c', 'a', 'b'], ['b']],
  picks: [['b'], [], ['a', 'b']],
  rows: [
    [
      { id: 1, label: 'a', on: true },
      { id: 2, label: 'b', on: false },
    ],
    [
      { id: 2, label: 'c', on: true },
      { id: 0, label: 'd', on: false },
      { id: 1, label: 'a', on: true },
    ],
    [],
  ],
  rest: [{ id: 'r', class: 'rest' }, { lang: 'en', style: { top: '1px' } }, {}],
}

const NAMES = Object.keys(STATE).join(', ')

const script = own => `import { computed, reactive, ref } from 'vue'
import { log, register, start } from 'harness'
import Box from './Box.vue'
import Field from './Field.vue'
import Pair from './Pair.vue'
import Rows from './Rows.vue'
${own}
${Object.keys(STATE)
  .map(name => `const ${name} = ref(start('${name}'))`)
  .join('\n')}
const form = reactive({ text: 'a', on: true })
const FIXED = 'fixed'
const SIZES = ['s', 'm']
const double = computed(() => n.value * 2)
let loose = n
const twice = value => [value, value].join('')
const getForm = () => form
const note = event => log('note', event?.type ?? event)
register({ ${NAMES} })`

const APP = script(`import Kid from './Kid.vue'`)
const KID = script(`const { label = 'none', flag: isFlagged } = defineProps({ label: String, flag: Boolean })
const emit = defineEmits(['pick'])
const model = defineModel()`)

const STYLE = '<style scoped>b { order: 1 }</style>'

/** The source of each file of a case, by its name. */
export const filesOf = ({ templates, isScoped }) => ({
  App: `<script setup>${APP}</script><template>${print(templates.App)}</template>${isScoped ? STYLE : ''}`,
  Kid: `<script setup>${KID}</script><template>${print(templates.Kid)}</template>`,
})

export const SHARED_FILES = {
  Box: `<script setup>defineProps(['label'])</script>
    <template><span><slot name="head" :item="label">no head</slot>|<slot :item="label">empty</slot></span></template>`,
  Pair: `<script setup>defineOptions({ inheritAttrs: false })</script>
    <template><b v-bind="$attrs">1</b><slot item="p" /><i v-if="$slots.head"><slot name="head" item="h" /></i></template>`,
  Rows: `<script setup>defineProps({ items: { default: () => ['x', 'y'] } })</script>
    <template><span><u v-for="item in items" :key="item"><slot :item /></u></span></template>`,
  Field: `<script setup>const [model, modifiers] = defineModel(), other = defineModel('other')</script>
    <template><span><input v-model="model">{{ other }}{{ Object.keys(modifiers).join() }}</span></template>`,
}
