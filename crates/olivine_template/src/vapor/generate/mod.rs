//! From the [`Program`] to its code, in one buffer.
//!
//! Identical output depends on the order in which helpers are first used, since they are imported in that order.
//! It is not always the order of the text: see [`Generator::hold`].

mod access;
mod block;
mod caching;
mod class;
mod component;
mod conditions;
mod effects;
mod events;
mod expression;
mod loops;
mod module;
mod names;
mod operations;
mod props;
mod scope;
mod selectors;
mod slots;
mod writer;

use olivine_base::source_map::Mapping;
use olivine_base::{Diagnostic, Span, limits, stack};

use super::helpers::Helper;
use super::ir::{Declarations, Program};
use super::value::Values;
use crate::arena::{Arena, ArenaExt};
use crate::names::NameSet;
use crate::options::Options;
use crate::output::Output;
use names::Names;
use scope::Scope;

/// More than the frames of one level of blocks take.
const STACK_PER_LEVEL: usize = 4096;

struct Generator<'a, 'o> {
    arena: &'a Arena,
    options: &'o Options<'o>,
    values: Values<'a, 'o>,
    declarations: &'o Declarations<'a>,
    code: String,
    mappings: Vec<Mapping>,
    level: usize,
    /// Code that is on its way to an earlier place.
    moved: String,
    names: Names<'a>,
    scope: Scope<'a>,
    delegated_events: NameSet<'a>,
    /// How many cursors the current block has declared.
    cursors: u32,
    /// How many loops and slots with patterns enclose the current block.
    pattern_depth: u32,
    /// How many defaults of patterns are being written.
    open_defaults: u32,
    is_in_slot: bool,
    needs_ref_setter: bool,
    /// The code at which a limit was passed.
    too_large: Option<Span>,
}

/// Also returns the names of the helpers. `size` is that of the template's source.
pub(super) fn generate<'a>(
    arena: &'a Arena,
    program: &Program<'a>,
    options: &Options<'_>,
    size: usize,
    diagnostics: Vec<Diagnostic>,
) -> (Output, &'a [&'a str]) {
    let Program { root, ref declarations } = *program;
    let mut generator = Generator {
        arena,
        options,
        values: Values { arena, options },
        declarations,
        code: String::with_capacity(1024 + size * 2),
        mappings: Vec::new(),
        level: 0,
        moved: String::new(),
        names: Names::new(arena, options, declarations.templates.len()),
        scope: Scope::new(arena),
        delegated_events: NameSet::default(),
        cursors: 0,
        pattern_depth: 0,
        open_defaults: 0,
        is_in_slot: false,
        needs_ref_setter: false,
        too_large: None,
    };
    let mut output = Output { diagnostics, ..Output::default() };
    if declarations.depth <= 8 {
        generator.module(root, &mut output);
    } else if let Err(error) =
        stack::with_room(declarations.depth * STACK_PER_LEVEL, || generator.module(root, &mut output))
    {
        output.diagnostics.push(error);
    }
    if generator.is_full() {
        output.diagnostics.push(limits::output_too_large(generator.too_large.unwrap_or(Span::at(0))));
        return (Output { diagnostics: output.diagnostics, ..Output::default() }, &[]);
    }
    let imports_unref = generator.names.imports.contains(&Helper::Unref);
    let helpers = arena.collect(generator.names.imports.iter().map(|helper| helper.name()));
    (Output { code: generator.code, mappings: generator.mappings, imports_unref, ..output }, helpers)
}
