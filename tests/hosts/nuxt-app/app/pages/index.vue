<script setup lang="ts">
import type { Branch } from '~/types'

const tree: Branch = { name: 'trunk', branches: [{ name: 'bough', branches: [{ name: 'twig' }] }] }
</script>

<template>
  <div>
    <BasePanel v-slot="{ title }" title="オリーブ" open>
      <img src="~/assets/leaf.svg" :alt="title" />
      <ul><TreeBranch v-bind="tree" /></ul>
    </BasePanel>
    <base-panel title="Closed">Hidden</base-panel>
    <pick-counter />
    <WindowWidth><b>in the browser</b></WindowWidth>
    <ClientOnly>
      <p id="mounted">Mounted</p>
      <template #fallback><p>Waiting</p></template>
    </ClientOnly>
  </div>
</template>
