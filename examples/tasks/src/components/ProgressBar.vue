<script setup lang="ts">
import { computed } from 'vue'

const props = defineProps<{ value: number }>()
const percent = computed(() => Math.round(props.value * 100))
</script>

<template>
  <div class="progress">
    <slot :percent />
    <div class="fill" />
  </div>
</template>

<style scoped>
.progress {
  flex: 1;
}

.fill {
  width: v-bind('percent + "%"');
  height: 4px;
  background: #5a7d1e;
}
</style>
