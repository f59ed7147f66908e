<script setup>
// A table, with a field that filters nothing beside it.
import { ref } from 'vue'

const invoice = number => ({ number, customer: `Customer ${number % 97}`, cents: number * 137, isPaid: number % 3 === 0 })
const invoices = ref(Array.from({ length: 1000 }, (_, index) => invoice(index + 1)))
const [memo, current] = [ref(''), ref(0)]
const money = cents => `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, '0')}`

defineExpose({
  steps: {
    type: () => (memo.value += 'a'),
    select: n => (current.value = n + 1),
    pay: n => (invoices.value[n * 3].isPaid = true),
    prepend: n => invoices.value.unshift(invoice(5000 + n)),
    remove: () => invoices.value.splice(500, 1),
  },
})
</script>

<template>
  <section>
    <textarea v-model="memo" />
    <table>
      <tbody>
        <tr v-for="it in invoices" :key="it.number" :class="['invoice', { current: it.number === current }]" @click="current = it.number">
          <th scope="row">{{ it.number }}</th>
          <td :title="it.customer">{{ it.customer }}</td>
          <td :style="{ color: it.isPaid ? 'green' : 'red', textAlign: 'right' }">{{ money(it.cents) }}</td>
          <td>
            <span v-if="it.isPaid" class="badge">paid</span>
            <button v-else @click.stop="it.isPaid = true">Mark as paid</button>
          </td>
        </tr>
      </tbody>
    </table>
  </section>
</template>
