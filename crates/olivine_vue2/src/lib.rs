//! Olivine's Vue 2 template compiler.
//!
//! [`compile`] runs three stages, each of which is public:
//!
//! 1. [`parse()`]: the [`scan`]ner reports tags, text and comments to a builder, which makes a [`Tree`].
//! 2. [`optimize()`] marks the parts that never change, or [`optimize_for_server`] those that can be
//!    written as strings.
//! 3. [`generate()`] writes `with(this){return _c(...)}`.
//!
//! Expressions are copied as text. Only [`check()`] parses them, to report the ones that are wrong.

/// Appends each of several strings to a `String`.
macro_rules! push {
    ($out:expr, $($part:expr),+ $(,)?) => {{ $($out.push_str($part);)+ }};
}

mod assignment;
pub mod blocks;
mod check;
mod generate;
mod hooks;
pub mod key_order;
mod message;
mod optimize;
mod options;
mod parse;
pub mod scan;
mod tags;
pub mod tree;

pub use check::check;
pub use generate::{Code, Region, generate};
pub use hooks::{Hooks, NoHooks, Wrapped};
pub use message::{Message, Origin};
pub use optimize::{optimize, optimize_for_server};
pub use options::{Options, SetupBinding, Whitespace};
pub use oxc_allocator::Allocator;
pub use parse::{TextPart, apply_filters, parse, text_parts};
pub use tags::TagFacts;
pub use tree::Tree;

/// Runs every stage. Errors and tips are in the tree's [`messages`](Tree::messages).
pub fn compile<'a>(
    arena: &'a Allocator,
    source: &'a str,
    options: &Options,
    hooks: &mut dyn Hooks<'a>,
) -> (Tree<'a>, Code) {
    let mut tree = parse(arena, source, options, hooks);
    if options.ssr {
        optimize_for_server(&mut tree);
    } else if options.optimize {
        optimize(&mut tree);
    }
    let code = generate(&mut tree, options, hooks);
    if options.checks {
        check(&mut tree, &code);
    }
    (tree, code)
}
