//! Compiles the CSS of a component's `<style>` block.
//!
//! ```
//! use olivine::style::{self, Options};
//!
//! let mut options = Options::new("7ba5bd90");
//! options.scoped = true;
//! let output = style::compile("a :deep(b) { color: v-bind(ink) }", &options)?;
//! assert_eq!(output.code, "a[data-v-7ba5bd90] b { color: var(--7ba5bd90-ink)\n}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use olivine_css::{CompiledStyle as Output, StyleOptions as Options, compile};
