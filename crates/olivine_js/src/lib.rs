//! Olivine's boundary with the oxc JavaScript parser.
//!
//! Everything that parses JavaScript goes through this crate, which keeps oxc's recursion off the
//! end of the stack and reports its errors as [`Diagnostic`](olivine_base::Diagnostic)s.

pub mod constant;
mod depth;
mod dialect;
pub mod expression;
pub mod filters;
mod lexer;
mod names;
mod parse;
pub mod pattern;
pub mod skim;
mod strip_types;
pub mod tree;

pub use depth::with_stack_for;
pub use dialect::Dialect;
pub use names::{is_allowed_global, is_reserved_word, is_simple_identifier};
pub use oxc_allocator::Allocator;
pub use parse::{parse_expression, parse_program, syntax_error};
pub use strip_types::{StripOptions, strip_types};
