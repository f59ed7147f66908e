//! Exact output of the script compiler, the type resolver and the whole-file compile.

mod component;
mod imported_types;
mod macros;
mod support;
mod types;
