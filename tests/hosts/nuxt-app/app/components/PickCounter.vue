<script setup lang="ts">
const count = ref(0)
</script>

<template>
  <button id="pick" @click="count++">Picked {{ count }}</button>
</template>
