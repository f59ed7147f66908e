<script setup lang="ts">
import type { Flag } from '~/types'

const { title, open } = defineProps<{ title: string; open?: Flag }>()
const ink = 'olive'
</script>

<template>
  <section :data-open="JSON.stringify(open)">
    <h2>{{ title }}</h2>
    <Transition><div v-if="open"><slot :title /></div></Transition>
  </section>
</template>

<style scoped>
h2 { color: v-bind(ink); }
:slotted(img) { width: 1em; }
</style>
