//! Spans, diagnostics, source maps and JavaScript's text rules, shared by Olivine's compilers.
//!
//! Inside the compilers every position is a byte offset into UTF-8. [`LineIndex`] turns offsets into
//! the lines and UTF-16 columns that JavaScript tools count in, only when somebody asks for them.

pub mod byte_set;
mod diagnostic;
pub mod editor;
pub mod fix;
pub mod limits;
mod line_index;
pub mod source_map;
mod span;
pub mod stack;
mod target;
pub mod text;
pub mod trap;

pub use byte_set::ByteSet;
pub use diagnostic::{Diagnostic, Severity};
pub use fix::{Fix, Fixes};
pub use line_index::{LineIndex, Position};
pub use span::Span;
pub use target::Target;
