//! Olivine's compiler for the styles of Vue components.
