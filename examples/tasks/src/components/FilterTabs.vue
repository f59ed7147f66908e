<script setup lang="ts">
import { Filter } from '../types'

const chosen = defineModel<Filter>({ required: true })
</script>

<template>
  <nav>
    <button v-for="filter in Filter" :key="filter" :aria-pressed="filter === chosen" @click="chosen = filter">
      {{ filter }}
    </button>
  </nav>
</template>

<style scoped>
button {
  border: none;
  border-radius: 1rem;
  padding: 0 0.6rem;
  background: none;

  &[aria-pressed='true'] {
    background: #5a7d1e;
    color: white;
  }
}
</style>
