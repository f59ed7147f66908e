//! Olivine's compiler for Vue 3 single-file components.
//!
//! [`descriptor`] splits a file into blocks. [`script`] compiles the scripts, and asks [`types`] for props
//! and events that are declared as types. [`assemble`] joins scripts and templates into modules. [`component`]
//! does all of it, styles included.

pub mod assemble;
pub mod component;
pub mod descriptor;
mod errors;
pub mod script;
mod syntax;
pub mod traps;
mod tsconfig;
pub mod types;
mod usage;

pub use script::server_css_vars;
pub use tsconfig::strip_options;
pub use usage::TemplateUsage;
