<script setup>
// Rows of several elements over plain data, inside a slot.
import { ref, shallowRef } from 'vue'
import Panel from './parts/Panel.vue'

const entry = id => ({ id, term: `Term ${id}`, meaning: `What term ${id} means`, links: id % 4 ? [] : [id - 1, id + 1] })
const entries = shallowRef(Array.from({ length: 600 }, (_, index) => entry(index + 1)))
const [query, marked] = [ref(''), ref(0)]

defineExpose({
  steps: {
    type: () => (query.value += 'a'),
    mark: n => (marked.value = n + 1),
    edit: n => (entries.value = entries.value.with(n, { ...entries.value[n], meaning: 'Edited' })),
  },
})
</script>

<template>
  <Panel>
    <template #title>Glossary</template>
    <input v-model="query" />
    <dl>
      <template v-for="{ id, term, meaning, links } in entries" :key="id">
        <dt :id="`term-${id}`" :class="{ marked: id === marked }">{{ term }}</dt>
        <dd>
          {{ meaning }}
          <a v-for="link in links" :key="link" :href="`#term-${link}`" @click="marked = link">{{ link }}</a>
        </dd>
      </template>
    </dl>
  </Panel>
</template>
