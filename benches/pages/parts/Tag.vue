<template>
  <small class="tag"><slot /></small>
</template>
