//! The wire formats that Olivine's Node addon and WebAssembly build share.

pub mod style;

pub mod vue2;
