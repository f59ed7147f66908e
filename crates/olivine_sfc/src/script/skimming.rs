//! The parts of a script's tree that the passes in this folder read. The others are left out where that can be done.
//!
//! A pass that looks deeper has to add to [`WANTED`], or to ask for the [whole](Parsed::whole) tree.

use olivine_base::{Diagnostic, Span};
use olivine_js::Dialect;
use olivine_js::skim::Wanted;
use oxc_allocator::Allocator;

use super::macros::MACROS;
use crate::syntax::Parsed;

const WANTED: Wanted = Wanted {
    macros: &MACROS,
    lists: &["props", "inject", "computed", "methods"],
    factories: &["data", "setup"],
};

pub(super) fn parse<'a>(
    arena: &'a Allocator,
    file: &'a str,
    span: Span,
    dialect: Dialect,
) -> Result<Parsed<'a>, Diagnostic> {
    Parsed::skim(arena, file, span, dialect, &WANTED)
        .map_or_else(|| Parsed::new(arena, file, span, dialect), Ok)
}

#[cfg(test)]
mod tests;
