// A small app with something of each kind that Vapor mode compiles, in two forms.

/** `mark` gives a component's attribute: ` vapor`, or nothing. */
const components = (mark, extra = { script: '', template: '' }) => ({
  'tsconfig.json': '{ "compilerOptions": { "target": "es2022", "module": "esnext", "moduleResolution": "bundler" } }',
  'index.html': '<div id="app"></div><script type="module" src="/src/client.js"></script>',
  'src/logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
  'src/types.ts': 'export interface Task { id: number; title: string }\nexport interface ListProps { tasks: Task[] }',
  'src/App.vue': `<script setup lang="ts"${mark('App')}>
import { ref } from 'vue'
import Counter from './Counter.vue'
import Entry from './Entry.vue'
import Heading from './Heading.vue'
import TaskList from './TaskList.vue'
import type { Task } from './types'
${extra.script}
const tasks = ref<Task[]>([{ id: 1, title: 'Wake' }, { id: 2, title: '<b>Wash</b>' }])
const draft = ref('')
const isCounting = ref(true)
const add = () => tasks.value.push({ id: tasks.value.length + 1, title: draft.value })
</script>

<template>
  <main>
    <Heading>静か</Heading>
    <Entry v-model="draft" @submit="add" />
    <TaskList :tasks>
      <template #task="{ task, index }">{{ index + 1 }}. {{ task.title }}</template>
    </TaskList>
    <button id="reverse" @click="tasks.reverse()">Reverse</button>
    <label><input id="counting" v-model="isCounting" type="checkbox" /> Count</label>
    <KeepAlive><Counter v-if="isCounting" /></KeepAlive>${extra.template}
  </main>
</template>`,
  'src/Heading.vue': `<template${mark('Heading')}>
  <h1><slot /></h1>
  <img src="./logo.svg" alt="" />
</template>`,
  'src/Entry.vue': `<script setup lang="ts"${mark('Entry')}>
import { useTemplateRef } from 'vue'

const text = defineModel<string>()
const emit = defineEmits<{ submit: [] }>()
const field = useTemplateRef<HTMLInputElement>('field')
</script>

<template>
  <input id="draft" ref="field" v-model.trim="text" @keydown.enter="emit('submit')" />
  <button id="focus" @click="field!.focus()">Edit</button>
  <Transition name="fade"><small v-if="text">{{ text.length }} letters</small></Transition>
</template>`,
  'src/TaskList.vue': `<script setup lang="ts"${mark('TaskList')}>
import { computed } from 'vue'
import type { ListProps } from './types'

const { tasks } = defineProps<ListProps>()
const ink = computed(() => (tasks.length > 2 ? 'rgb(2, 2, 2)' : 'rgb(1, 1, 1)'))
</script>

<template>
  <ul :class="{ long: tasks.length > 2 }">
    <li v-for="(task, index) in tasks" :key="task.id"><slot name="task" :task :index /></li>
    <li v-if="tasks.length > 2">Enough</li>
    <li v-else><slot name="more">Add more</slot></li>
  </ul>
</template>

<style scoped>
li { color: v-bind(ink); }
</style>`,
  'src/Counter.vue': `<script setup lang="ts"${mark('Counter')}>
import { ref } from 'vue'

const count = ref<number>(0)
const step = 1
</script>

<template>
  <button id="counter" @click="count += step">Count: {{ count }}</button>
</template>

<style scoped>
button { color: rgb(3, 3, 3); }
</style>`,
  'src/server.js': `import { createSSRApp } from 'vue'
import { renderToString } from 'vue/server-renderer'
import App from './App.vue'

process.stdout.write(await renderToString(createSSRApp(App)))`,
})

const client = (
  create,
  hydrate,
  plugin,
) => `import { ${[create, hydrate, plugin].filter(Boolean).join(', ')} } from 'vue'
import App from './App.vue'

const isRendered = document.querySelector('main')
;(isRendered ? ${hydrate} : ${create})(App)${plugin ? `.use(${plugin})` : ''}.mount('#app')
document.body.dataset.started = isRendered ? 'hydrated' : 'mounted'`

/** No file asks for Vapor: the plugin's `features.vapor` does. */
export const ALL_VAPOR = { ...components(() => ''), 'src/client.js': client('createVaporApp', 'createVaporSSRApp') }

/** Vapor components inside a root with a virtual DOM, and one with a virtual DOM inside them. */
export const MIXED = {
  ...components(name => (name === 'App' ? '' : ' vapor'), {
    script: "import Late from './Late.vue'\n",
    template: '\n    <Suspense><Late /></Suspense>',
  }),
  'src/Late.vue': `<script setup vapor>
import Badge from './Badge.vue'

const word = await Promise.resolve('late')
</script>

<template>
  <p id="late"><Badge :word>!</Badge></p>
</template>`,
  'src/Badge.vue': `<script>
export default { props: ['word'] }
</script>

<template>
  <b>{{ word }}<slot /></b>
</template>`,
  'src/client.js': client('createApp', 'createSSRApp', 'vaporInteropPlugin'),
}
