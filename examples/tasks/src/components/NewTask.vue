<script setup lang="ts">
import { ref } from 'vue'

const emit = defineEmits<{ add: [title: string] }>()
const title = ref('')

function submit(): void {
  emit('add', title.value)
  title.value = ''
}
</script>

<template>
  <form @submit.prevent="submit">
    <input v-model.trim="title" aria-label="New task" placeholder="What needs doing?" />
    <button :disabled="!title">Add</button>
  </form>
</template>

<style scoped>
form {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 0.5rem;
}
</style>
