//! The wire formats that Olivine's Node addon and WebAssembly build share.

pub mod component;
pub mod descriptor;
mod fault;
pub mod script;
pub mod style;

pub mod vue2;

pub mod template;
