//! What the types of one component are borrowed from.

use std::cell::OnceCell;
use std::sync::Arc;

use olivine_base::Span;
use oxc_allocator::Allocator;
use oxc_ast::ast::Statement;
use typed_arena::Arena;

use super::barrel::Barrel;
use super::syntax::lower::Lowering;
use super::syntax::model::{Parameter, Type};
use super::syntax::outline::Outline;
use super::syntax::symbols::Symbols;
use crate::descriptor::{Descriptor, ParseOptions};
use crate::syntax::{Parsed, ScriptLang};

/// Owns what a resolver borrows, so that an invalidation on another thread cannot take it away.
pub(crate) struct TypeStore {
    pub(super) component: Outline,
    pub(super) types: Arena<Type>,
    pub(super) outline_barrels: Arena<Arc<Barrel<Outline>>>,
    pub(super) outlines: Arena<Arc<Outline>>,
    generics: OnceCell<Box<[Parameter]>>,
    /// Only made if the evaluator runs.
    pub(super) complete: OnceCell<Box<CompleteStore>>,
}

pub(super) struct CompleteStore {
    pub component: Symbols,
    pub barrels: Arena<Arc<Barrel<Symbols>>>,
    pub globals: OnceCell<Vec<Arc<Symbols>>>,
}

impl TypeStore {
    pub fn new(path: &str, scripts: &[Parsed]) -> Self {
        Self {
            component: Outline::of_module(path, scripts),
            types: Arena::with_capacity(4),
            outline_barrels: Arena::with_capacity(8),
            outlines: Arena::with_capacity(1),
            generics: OnceCell::new(),
            complete: OnceCell::new(),
        }
    }

    pub(super) fn generics(&self, arena: &Allocator, source: &str, setup: Parsed) -> &[Parameter] {
        self.generics.get_or_init(|| read_generics(arena, source, setup).unwrap_or_default())
    }
}

/// The type parameters in the `generic` attribute of `<script setup>`, if it has one that can be parsed.
pub(super) fn read_generics(arena: &Allocator, source: &str, setup: Parsed) -> Option<Box<[Parameter]>> {
    const START: &str = "type _<";
    // Only the start tag is parsed again.
    let before = source.get(..setup.offset as usize)?;
    let tag_start = before.rfind("<script")?;
    let tag = Some(&before[tag_start..]).filter(|tag| tag.contains("generic"))?;
    let alone = arena.alloc_concat_strs_array([tag, ";</script>"]);
    let block = Descriptor::parse(arena, alone, &ParseOptions::default(), &Default::default()).script_setup?;
    let (value, attribute) = (block.value("generic")?, block.place_of("generic")?);
    let text = arena.alloc_concat_strs_array([START, value, "> = 0"]);
    let script = Parsed::new(arena, text, Span::of(0..text.len()), ScriptLang::Ts.dialect()).ok()?;
    let Statement::TSTypeAliasDeclaration(alias) = script.program.body.first()? else { return None };
    let start = tag_start + attribute.start as usize + attribute.slice(alone).find(value)?;
    let offset = start.checked_sub(START.len())? as u32;
    Some(Lowering::complete(Parsed { offset, ..script }).parameters(alias.type_parameters.as_deref()))
}
