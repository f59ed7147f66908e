//! Olivine's Node addon.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub mod component;
pub mod descriptor;
pub mod script;
pub mod style;

pub mod vue2;

pub mod template;
