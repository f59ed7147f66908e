<script setup lang="ts">
import FilterTabs from './components/FilterTabs.vue'
import NewTask from './components/NewTask.vue'
import PanelCard from './components/PanelCard.vue'
import ProgressBar from './components/ProgressBar.vue'
import TaskItem from './components/TaskItem.vue'
import { useTasks } from './use-tasks'

const { filter, shown, progress, add, remove } = useTasks(['Pick the olives', 'Press the oil'])
</script>

<template>
  <PanelCard>
    <template #title>Tasks</template>
    <NewTask @add="add" />
    <ul v-if="shown.length">
      <TaskItem v-for="task in shown" :key="task.id" :task removable @toggle="task.done = $event" @remove="remove" />
    </ul>
    <p v-else>Nothing here.</p>
    <template #footer>
      <ProgressBar v-slot="{ percent }" :value="progress">{{ percent }}% done</ProgressBar>
      <FilterTabs v-model="filter" />
    </template>
  </PanelCard>
</template>

<style scoped>
ul {
  margin: 1rem 0;
  padding: 0;
}

ul :deep(input) {
  accent-color: #5a7d1e;
}
</style>
