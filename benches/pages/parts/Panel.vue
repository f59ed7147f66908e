<script setup>
defineProps({ look: { type: Object, default: () => ({}) } })
defineEmits(['open'])
</script>

<template>
  <article :class="['panel', { raised: look.raised }]">
    <header @click="$emit('open')"><slot name="title" /></header>
    <slot />
  </article>
</template>
