//! The reader's state, and its scopes. Each function that reads returns `None` to give up.

use std::hash::BuildHasher;
use std::ops::Range;

use olivine_base::limits;
use oxc_allocator::{Allocator, Vec};
use rustc_hash::FxBuildHasher;

use super::Wanted;
use super::blanks::{Blank, Detail};
use super::words::Word;
use crate::Dialect;
use crate::lexer::Lexer;
use crate::names::NAME_BYTES;

/// How deep the reader recurses, and how many operators, accesses or branches it takes in a row.
pub(super) const MOST_LEVELS: usize = 64;
pub(super) const MOST_LINKS: usize = 24;
// One level can have a row of operators, one of accesses, and a few nodes of its own.
const _: () = assert!(MOST_LEVELS * (2 * MOST_LINKS + 12) <= limits::SCRIPT_DEPTH);
/// Each new name is compared with all the others of its scope.
const MOST_NAMES: usize = 512;

/// What holds inside one function, or at the top level.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// Where the innermost scope starts in [`State::names`].
    pub scope: usize,
    pub is_in_function: bool,
    pub can_await: bool,
    /// In the head of a `for`.
    pub stops_at_in: bool,
    /// After `?` or `case`, where a colon is to come that could be taken for a return type's.
    pub awaits_colon: bool,
}

pub(super) type Reader<'a, 'r> = Lexer<'r, State<'a, 'r>>;

pub(super) struct State<'a, 'r> {
    pub is_typescript: bool,
    pub has_jsx: bool,
    pub wanted: &'r Wanted<'r>,

    level: usize,
    /// How many more bytes may be read a second time. Below zero, the reader has given up.
    rereads_left: isize,
    /// How many brackets turned out to be neither parameters nor type arguments.
    pub failed_attempts: u32,

    pub context: Context,
    /// The hashes of the names in the open scopes. Two that collide only make the reader give up.
    names: Vec<'a, u32>,

    pub detail: Detail,
    /// The parts to blank out, in order.
    pub blanks: Vec<'a, Blank>,
    /// Counts the references to variables.
    pub references: usize,
    /// The statement that is being read at the top level has to stay whole.
    pub keeps_statement: bool,
    pub keeps_script: bool,
}

impl<'a, 'r> State<'a, 'r> {
    /// For a script of `size` bytes.
    pub fn new(allocator: &'a Allocator, size: usize, dialect: Dialect, wanted: &'r Wanted<'r>) -> Self {
        Self {
            is_typescript: dialect.typescript,
            has_jsx: dialect.jsx,
            wanted,

            level: 0,
            rereads_left: size as isize,
            failed_attempts: 0,
            context: Context { can_await: true, ..Context::default() },
            names: Vec::with_capacity_in(64, &allocator),
            detail: Detail::Outline,
            blanks: Vec::with_capacity_in(32, &allocator),
            references: 0,
            keeps_statement: false,
            keeps_script: false,
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn has_read_all(&self) -> bool {
        self.at == self.end() && self.state.rereads_left >= 0
    }

    /// The word that is next, and where it ends.
    #[inline(always)]
    pub(super) fn look_at_word(&self) -> (Word, usize) {
        if !self.sees_name() {
            return (Word::None, self.at);
        }
        let end = NAME_BYTES.skip_in_padded(self.bytes, self.at);
        (Word::of(self.rest(), end - self.at), end)
    }

    /// Reads something that can hold more of its kind.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.state.level += 1;
        let result = if self.state.level <= MOST_LEVELS { read(self) } else { None };
        self.state.level -= 1;
        result
    }

    /// Tries one reading of what is next, and goes back if that fails.
    #[inline]
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let Self { at, next, last_end, state: State { context, detail, .. }, .. } = *self;
        let (names, blanks) = (self.state.names.len(), self.state.blanks.len());
        let result = if self.state.rereads_left >= 0 { read(self) } else { None };
        if result.is_none() {
            self.state.rereads_left -= (self.at - at) as isize;
            (self.at, self.next, self.last_end, self.state.context, self.state.detail) =
                (at, next, last_end, context, detail);
            self.state.names.truncate(names);
            self.state.blanks.truncate(blanks);
        }
        result
    }

    /// Returns the context to give to [`close_scope`](Self::close_scope).
    #[inline]
    pub(super) fn open_scope(&mut self) -> Context {
        let outer = self.state.context;
        self.state.context.scope = self.state.names.len();
        outer
    }

    #[inline]
    pub(super) fn close_scope(&mut self, outer: Context) {
        self.state.names.truncate(self.state.context.scope);
        self.state.context = outer;
    }

    /// Gives up at any name that the scope has already, even where JavaScript allows that.
    pub(super) fn declare(&mut self, word: Word, name: Range<usize>) -> Option<()> {
        let hash = FxBuildHasher.hash_one(&self.bytes[name]) as u32;
        let others = &self.state.names[self.state.context.scope..];
        (word.can_be_declared() && others.len() < MOST_NAMES && !others.contains(&hash))
            .then(|| self.state.names.push(hash))
    }

    /// Reads a name, and declares it.
    #[inline]
    pub(super) fn declared_name(&mut self) -> Option<()> {
        let (word, end) = self.look_at_word();
        self.declare(word, self.at..end).map(|()| self.move_to(end))
    }
}
