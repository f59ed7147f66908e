// A small app with something of each kind that a host passes through the compiler.
export const APP = {
  'tsconfig.json':
    '{ "compilerOptions": { "target": "es2022", "module": "esnext", "moduleResolution": "bundler", "paths": { "@/*": ["./src/*"] } } }',
  'src/main.js': "export { default } from './App.vue'",
  'src/logo.svg': '<svg id="logo"/>',
  'src/types.ts': 'export interface CardProps { title: string; level?: 1 | 2 }',
  'src/App.vue': `<script setup lang="ts">
import { ref } from 'vue'
import Counter from './Counter.vue'
import TitledCard from './components/TitledCard.vue'

const count = ref<number>(0)
const ink = ref('olive')
</script>

<template>
  <TitledCard title="静か" data-test="card">
    <img src="./logo.svg" srcset="./logo.svg 2x" alt="" />
    <Counter v-model="count" />
    <template #footer="{ level }"><i v-for="n in level" :key="n">{{ n + count }}</i></template>
  </TitledCard>
</template>

<style scoped lang="scss">
$gap: 2px;
img { margin: $gap; color: v-bind(ink); }
:deep(button) { animation: pulse 1s; }
@keyframes pulse { to { opacity: 0; } }
</style>`,
  'src/Counter.vue': `<script>
export default { props: ['modelValue'], emits: ['update:modelValue'] }
</script>

<template>
  <button @click.stop="$emit('update:modelValue', modelValue + 1)">{{ modelValue }}</button>
</template>`,
  'src/components/TitledCard.vue': `<script setup lang="ts">
import type { CardProps } from '@/types'

const { title, level = 2 } = defineProps<CardProps>()
</script>

<template>
  <section :class="$style.card">
    <h1 v-if="title">{{ title }}</h1>
    <slot />
    <slot name="footer" :level />
  </section>
</template>

<style module>
.card { border: 1px solid; }
</style>`,
}
