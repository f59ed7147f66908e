//! Vue's compiler in Rust: the official compilers' bytes, except where those are wrong.
//!
//! [`Target::bug_for_bug`] turns the fixes off.

mod arena;
pub mod sfc;
pub mod style;
pub mod template;
pub mod vue2;

pub use arena::with_arena;
pub use olivine_base::source_map::{Mapping, SourceMap};
pub use olivine_base::{Diagnostic, Fixes, LineIndex, Position, Severity, Span, Target};
