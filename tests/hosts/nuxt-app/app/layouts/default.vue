<template>
  <nav>
    <NuxtLink to="/">Grove</NuxtLink>
    <NuxtLink to="/harvest">Harvest</NuxtLink>
  </nav>
  <main><slot /></main>
</template>
