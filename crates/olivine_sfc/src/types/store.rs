//! What the types of one component are borrowed from.

use std::cell::OnceCell;
use std::sync::Arc;

use typed_arena::Arena;

use super::barrel::Barrel;
use super::syntax::model::Type;
use super::syntax::outline::Outline;
use super::syntax::symbols::Symbols;
use crate::syntax::Parsed;

/// Owns what a resolver borrows, so that an invalidation on another thread cannot take it away.
pub(crate) struct TypeStore {
    pub(super) component: Outline,
    pub(super) types: Arena<Type>,
    pub(super) outline_barrels: Arena<Arc<Barrel<Outline>>>,
    pub(super) outlines: Arena<Arc<Outline>>,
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
            complete: OnceCell::new(),
        }
    }
}
