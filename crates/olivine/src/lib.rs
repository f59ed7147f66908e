//! Vue's compiler in Rust: the same bytes as the official compilers.

mod arena;
pub mod sfc;
pub mod style;
pub mod template;
pub mod vue2;

pub use arena::with_arena;
pub use olivine_base::source_map::{Mapping, SourceMap};
pub use olivine_base::{Diagnostic, Fixes, LineIndex, Position, Severity, Span, Target};
