/** The error for a call of the `compiler-sfc` of Vue 2.7, which is another API than Vue 3's. */
export function refuseVue2Sfc(): never {
  throw new Error(
    "Olivine cannot stand in for Vue 2.7's vue/compiler-sfc, but it compiles Vue 2's templates. With " +
      '@vitejs/plugin-vue2, leave out the option `compiler`, and pass olivine/vue2 as `template.compiler`. In place ' +
      'of an override of @vue/compiler-sfc, use olivine/register, which leaves Vue 2.7 alone.',
  )
}
