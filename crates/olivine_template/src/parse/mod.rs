//! The first stage: text to tree.
//!
//! The [`tokenizer`] finds the pieces of the markup and hands them to the [`tree`] builder. Both
//! recover from every error in the way that the official parser does, since tools rely on the codes
//! and places of the errors that follow.

mod compat;
mod loop_head;
mod props;
mod tag;
mod text;
mod tokenizer;
mod tree;

use olivine_base::{Diagnostic, limits};

use crate::arena::Arena;
use crate::ast::{Children, Root};
use crate::options::Options;
use crate::tag_rules::Tags;

/// A template's tree, and the errors found on the way.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed<'a> {
    /// The tree. After an error, it is the parser's best guess.
    pub root: &'a Root<'a>,
    /// The errors.
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) fn parse<'a>(
    arena: &'a Arena,
    source: &'a str,
    options: &Options<'_>,
    tags: Tags<'_>,
) -> Parsed<'a> {
    let (open, close) = options.delimiters;
    let error = if open.is_empty() || close.is_empty() {
        Some(Diagnostic::error("The option `delimiters` needs two marks that are not empty.", None))
    } else {
        limits::check_source_size(source).err()
    };
    if let Some(error) = error {
        return Parsed {
            root: arena.alloc(Root::new(source, Children::default())),
            diagnostics: vec![error],
        };
    }
    let mut parsed = tokenizer::Tokenizer::new(tree::TreeBuilder::new(arena, source, options, tags)).run();
    crate::errors::renumber(&mut parsed.diagnostics, options.target);
    parsed
}
