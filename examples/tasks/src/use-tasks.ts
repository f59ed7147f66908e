import { computed, ref } from 'vue'
import { Filter, type Task } from './types'

export function useTasks(titles: string[]) {
  let lastId = 0
  const create = (title: string): Task => ({ id: ++lastId, title, done: false })

  const tasks = ref(titles.map(create))
  const filter = ref(Filter.All)
  return {
    filter,
    shown: computed(() => tasks.value.filter(task => filter.value !== (task.done ? Filter.Open : Filter.Done))),
    progress: computed(() => tasks.value.filter(task => task.done).length / (tasks.value.length || 1)),
    add: (title: string): void => void tasks.value.push(create(title)),
    remove: (id: number): void => void (tasks.value = tasks.value.filter(task => task.id !== id)),
  }
}
