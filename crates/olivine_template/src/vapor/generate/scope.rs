//! What the variables of a template stand for in the code.

use std::cell::Cell;

use olivine_js::pattern::Step;
use rustc_hash::FxHashMap;

use crate::arena::{Arena, ArenaExt, ArenaVec};

/// Up to this many variables are scanned; the rest are hashed.
const SCANNED: usize = 16;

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
    /// The index of the variable that it hides, if both are hashed.
    hidden: Option<usize>,
}

impl<'a> Variable<'a> {
    #[inline]
    pub fn new(name: &'a str, base: &'a str, steps: &'a [Step<'a>]) -> Self {
        Self { name, base, steps, is_copy: false, sees: 0, is_open: Cell::new(false), hidden: None }
    }

    pub fn copy(name: &'a str, base: &'a str) -> Self {
        Self { is_copy: true, ..Self::new(name, base, &[]) }
    }
}

pub(super) struct Scope<'a> {
    pub variables: ArenaVec<'a, Variable<'a>>,
    innermost: FxHashMap<&'a str, usize>,
    /// The variables from this index on are out of sight, but for copies.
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
            innermost: FxHashMap::default(),
            horizon: usize::MAX,
            pattern_depth: 0,
            open_defaults: 0,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.variables.len()
    }

    pub fn push(&mut self, mut variable: Variable<'a>) {
        if self.len() >= SCANNED {
            variable.hidden = self.innermost.insert(variable.name, self.variables.len());
        }
        self.variables.push(variable);
    }

    /// Adds a variable that the code declares under its own name.
    pub fn declare(&mut self, name: &'a str) {
        self.push(Variable::new(name, name, &[]));
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        for variable in self.variables.iter().skip(len.max(SCANNED)).rev() {
            match variable.hidden {
                Some(index) => self.innermost.insert(variable.name, index),
                None => self.innermost.remove(variable.name),
            };
        }
        self.variables.truncate(len);
    }

    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.find(name, true).is_some()
    }

    /// The index of the innermost variable of this name.
    #[inline]
    pub fn find(&self, name: &str, takes_copies: bool) -> Option<usize> {
        if self.variables.is_empty() { None } else { self.search(name, takes_copies) }
    }

    fn search(&self, name: &str, takes_copies: bool) -> Option<usize> {
        let is_visible = |&index: &usize| match &self.variables[index] {
            copy if copy.is_copy => takes_copies,
            variable => index < self.horizon && !variable.is_open.get(),
        };
        let deepest = (self.len() > SCANNED).then(|| self.innermost.get(name).copied()).flatten();
        let hashed = std::iter::successors(deepest, |&index| self.variables[index].hidden);
        let scanned = (0..self.len().min(SCANNED)).rev().filter(|&index| self.variables[index].name == name);
        hashed.chain(scanned).find(is_visible)
    }
}
