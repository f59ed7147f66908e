// What the editor holds until it is edited.

const MARKUP = `<section class="grove">
  <h3 title="Harvest">Olive grove</h3>
  <p :class="{ full: picked >= 3 }">Picked: {{ picked }}</p>
  <button @click="picked++">Pick one</button>
  <ul v-if="picked">
    <li v-for="kind in kinds.slice(0, picked)" :key="kind">
      {{ kind }}
    </li>
  </ul>
  <p v-else><em>The basket is empty.</em></p>
</section>
`

const TEMPLATE_BLOCK = `<template>\n${MARKUP.replace(/^(?=.)/gm, '  ')}</template>`

const KINDS = "['Kalamata', 'Picholine', 'Arbequina']"

export const SAMPLES = {
  template: MARKUP,
  vue3Component: `<script setup lang="ts">
import { ref } from 'vue'

const { color = 'olivedrab' } = defineProps<{ color?: string }>()
const picked = ref(0)
const kinds = ${KINDS}
</script>

${TEMPLATE_BLOCK}

<style scoped>
h3 { margin: 0; color: v-bind(color); }
.full { font-weight: bold; }
</style>
`,
  vue2Component: `<script>
export default {
  data: () => ({
    picked: 0,
    kinds: ${KINDS},
  }),
}
</script>

${TEMPLATE_BLOCK}

<style scoped>
h3 { margin: 0; color: olivedrab; }
.full { font-weight: bold; }
</style>
`,
}

export const SAMPLE_DATA = `{
  picked: 0,
  kinds: ${KINDS},
}
`
