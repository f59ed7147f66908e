//! Puts modules together from the parts that the compilers of scripts and templates return. Nothing else does.
//!
//! | Module | For | Made by |
//! | --- | --- | --- |
//! | The scripts, with the template if it is inlined | `compileScript` | [`script_module`] |
//! | That, with the render function and the export | `compileSfc` | `component` |
//! | That, with imports that load without a bundler | The command | [`link`] |
//!
//! Two rules hold here. Generated code is never searched, since it holds the user's text: each part says where its
//! places are. And the code that is added depends on no name that the user can declare.

pub(crate) mod component;
pub mod link;
mod script;

pub use self::script::script_module;
