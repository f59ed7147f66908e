//! The fixes in Vue 3's templates, for the client, the server and `@vue/compat`.

fixes! {
    from 0;

    ONCE_ON_ELSE = "once-on-else" {
        official: "`v-once` beside `v-else` or `v-else-if` has no effect, and later handlers are not cached.",
        right: "The branch is rendered once.",
        source: "`v-once` beside `v-if`.",
    }
}
