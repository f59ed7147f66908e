<script setup lang="ts">
import type { Branch } from '~/types'

defineProps<Branch>()
</script>

<template>
  <li>
    {{ name }}
    <ul v-if="branches"><TreeBranch v-for="branch in branches" :key="branch.name" v-bind="branch" /></ul>
  </li>
</template>
