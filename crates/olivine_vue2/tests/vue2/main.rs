//! Tests of the Vue 2 compiler. Those that need Vue itself are in the repository's `tests/vue2`.

mod output;
mod stages;
