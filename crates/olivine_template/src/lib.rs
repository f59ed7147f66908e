//! Olivine's Vue 3 template compiler, client and server.
