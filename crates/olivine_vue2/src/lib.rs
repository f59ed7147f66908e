//! Olivine's Vue 2 template compiler.
