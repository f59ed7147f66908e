<script>
// Nested loops of components with slots, in the Options API.
import Panel from './parts/Panel.vue'
import Tag from './parts/Tag.vue'

const ticket = id => ({ id, title: `Ticket ${id}`, votes: id % 9, labels: ['bug', `area ${id % 4}`] })
const column = id => ({ id, name: `Column ${id}`, tickets: Array.from({ length: 40 }, (_, index) => ticket(id * 100 + index)) })

export default {
  components: { Panel, Tag },
  data: () => ({ columns: [1, 2, 3, 4, 5, 6].map(column), search: '', opened: 0 }),
  computed: {
    steps() {
      return {
        type: () => (this.search += 'a'),
        open: n => (this.opened = 100 + n),
        add: n => this.columns[2].tickets.unshift(ticket(9000 + n)),
        move: () => this.columns[1].tickets.push(this.columns[0].tickets.pop()),
      }
    },
  },
  methods: {
    plural: (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`,
  },
}
</script>

<template>
  <div>
    <input v-model="search" />
    <section v-for="column in columns" :key="column.id">
      <h2>{{ column.name }}: {{ plural(column.tickets.length, 'ticket') }}</h2>
      <Panel v-for="ticket in column.tickets" :key="ticket.id" :look="{ raised: ticket.id === opened }" @open="opened = ticket.id">
        <template #title>{{ ticket.title }}</template>
        <Tag v-for="label in ticket.labels" :key="label">{{ label }}</Tag>
        <Tag @click="ticket.votes++">{{ plural(ticket.votes, 'vote') }}</Tag>
      </Panel>
    </section>
  </div>
</template>
