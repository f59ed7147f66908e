//! What the variables of a template stand for in the code.
//! Official: `CodegenContext.withId`.

use std::cell::Cell;

use olivine_js::pattern::Step;

use crate::arena::{Arena, ArenaExt, ArenaVec};
use crate::names::NameStack;

pub(super) struct Variable<'a> {
    name: &'a str,
    /// It is this code, and then the steps into its value.
    pub base: &'a str,
    pub steps: &'a [Step<'a>],
    /// It is a copy that an effect has made.
    pub is_copy: bool,
    /// How many variables the code in its steps can see.
    pub sees: usize,
    /// Its steps are being written, so that it cannot stand for them again.
    pub is_open: Cell<bool>,
}

impl<'a> Variable<'a> {
    #[inline]
    pub fn new(name: &'a str, base: &'a str, steps: &'a [Step<'a>]) -> Self {
        Self { name, base, steps, is_copy: false, sees: 0, is_open: Cell::new(false) }
    }

    pub fn copy(name: &'a str, base: &'a str) -> Self {
        Self { is_copy: true, ..Self::new(name, base, &[]) }
    }
}

pub(super) struct Scope<'a> {
    pub variables: ArenaVec<'a, Variable<'a>>,
    names: NameStack<'a>,
    /// The variables from this index on cannot be seen, but for copies.
    pub horizon: usize,
    /// How many loops and slots with patterns enclose the current block.
    pub pattern_depth: u32,
    /// How many defaults of patterns are being written.
    pub open_defaults: u32,
}

impl<'a> Scope<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            variables: arena.vec(0),
            names: NameStack::default(),
            horizon: usize::MAX,
            pattern_depth: 0,
            open_defaults: 0,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.names.as_slice().len()
    }

    pub fn push(&mut self, variable: Variable<'a>) {
        self.names.push(variable.name);
        self.variables.push(variable);
    }

    /// Adds a variable that the code declares under its own name.
    pub fn declare(&mut self, name: &'a str) {
        self.push(Variable::new(name, name, &[]));
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.names.truncate(len);
        self.variables.truncate(len);
    }

    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.find(name, true).is_some()
    }

    /// The index of the innermost variable of this name.
    #[inline]
    pub fn find(&self, name: &str, takes_copies: bool) -> Option<usize> {
        self.names.find(name, |&index| match &self.variables[index] {
            copy if copy.is_copy => takes_copies,
            variable => index < self.horizon && !variable.is_open.get(),
        })
    }
}
