<script setup lang="ts">
const width = window.innerWidth
</script>

<template>
  <output id="width">{{ width }} wide<slot /></output>
</template>
