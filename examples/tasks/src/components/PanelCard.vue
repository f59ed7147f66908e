<template>
  <section>
    <h1><slot name="title" /></h1>
    <slot />
    <footer v-if="$slots.footer"><slot name="footer" /></footer>
  </section>
</template>

<style scoped lang="scss">
$gap: 1.5rem;

section {
  padding: $gap;
  border-radius: $gap * 0.5;
  background: white;
  box-shadow: 0 1px 4px rgba(black, 0.15);

  h1 {
    margin: 0 0 1rem;
  }
}

footer {
  display: flex;
  align-items: end;
  gap: $gap;
}

:slotted(p) {
  font-style: italic;
}
</style>
