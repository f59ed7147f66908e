//! The wire formats that Olivine's Node addon and WebAssembly build share.

pub mod style;
