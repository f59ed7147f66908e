<script lang="ts">
export default defineComponent({ props: { kilos: Array<number> } })
</script>

<template>
  <BasePanel title="Yield" open><meter v-for="(weight, year) in kilos" :key="year" :value="weight" max="9" /></BasePanel>
</template>
