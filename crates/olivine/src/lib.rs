//! Vue's compiler in Rust: the same bytes as the official compilers.

pub mod style;

pub mod vue2;
