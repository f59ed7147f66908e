//! Olivine's compiler for Vue 3 single-file components.
//!
//! [`descriptor`] splits a file into blocks. [`script`] compiles the scripts, and asks [`types`] for props
//! and events that are declared as types. [`component`] does all of it, templates and styles included.

pub mod component;
mod css_vars;
pub mod descriptor;
mod editor;
pub mod script;
mod syntax;
pub mod types;
mod usage;

pub use css_vars::server_css_vars;
pub use editor::Code;
pub use usage::TemplateUsage;
