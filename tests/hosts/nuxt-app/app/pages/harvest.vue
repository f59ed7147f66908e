<script setup lang="ts">
definePageMeta({ title: 'Harvest' })
const { data: kilos } = await useAsyncData('kilos', async () => [3, 5, 8])
const isShown = ref(false)
</script>

<template>
  <div>
    <LazyYieldChart :kilos hydrate-on-visible />
    <label><input v-model="isShown" type="checkbox" /> Count</label>
    <LazyPickCounter v-if="isShown" />
    <NuxtLink to="/nowhere">Nuxt's diagnostics warn of this link</NuxtLink>
  </div>
</template>
