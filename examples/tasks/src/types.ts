export interface Task {
  id: number
  title: string
  done: boolean
}

export interface TaskItemProps {
  task: Task
  removable?: boolean
}

export enum Filter {
  All = 'All',
  Open = 'Open',
  Done = 'Done',
}
