//! Olivine's compiler for Vue 3 single-file components.
