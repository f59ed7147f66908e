//! Olivine's Vue 3 template compiler, client and server.
//!
//! It has three stages, which [`compile`] runs in turn: [`parse()`] makes an [`ast`], [`transform()`]
//! works out the code for each node and optimises it, and [`generate()`] writes that code out.

mod arena;
pub mod ast;
mod bindings;
mod decisions;
mod fault;
mod generate;
mod helpers;
mod hooks;
pub mod html;
mod ir;
mod names;
mod options;
mod parse;
mod transform;
pub mod usage;

pub use arena::Arena;
pub use bindings::{BindingType, Bindings};
pub use decisions::{Decision, DecisionKind};
pub use generate::{Output, Parts, generate};
pub use hooks::{DirectiveOutput, DirectiveTransform, Hooks, NodeTransform, Runtime, TagQuestion, TagRules};
pub use options::{AssetUrls, Mode, Options, ParseMode, Whitespace};
pub use parse::{Parsed, parse};
pub use transform::{Context, Import, Transformed, prefix_expression, transform};

/// Compiles a template. The output's diagnostics are those of all three stages.
pub fn compile<'a>(arena: &'a Arena, source: &'a str, options: &Options<'_>, hooks: &Hooks<'_>) -> Output {
    let Parsed { root, diagnostics } = parse(arena, source, options, hooks);
    let mut output = compile_tree(arena, root, options, hooks);
    // Faults in the options have no place, and come before all others.
    let first_located = output.diagnostics.iter().take_while(|fault| fault.span.is_none()).count();
    output.diagnostics.splice(first_located..first_located, diagnostics);
    output
}

/// Transforms a parsed or hand-built tree, in place, and generates its code.
pub fn compile_tree<'a>(
    arena: &'a Arena,
    root: &'a ast::Root<'a>,
    options: &Options<'_>,
    hooks: &Hooks<'_>,
) -> Output {
    generate(transform(arena, root, options, hooks), options)
}
