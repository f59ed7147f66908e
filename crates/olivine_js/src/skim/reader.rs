//! The reader's state, and its steps from token to token. Each function that reads returns `None` to give up.

use std::hash::BuildHasher;
use std::ops::Range;

use olivine_base::{ByteSet, limits};
use oxc_allocator::{Allocator, Vec};
use rustc_hash::FxBuildHasher;

use super::Wanted;
use super::hollows::{Hollow, Sight};
use super::words::Word;
use crate::Dialect;
use crate::names::NAME_BYTES;

/// The zeros after the text, so that looking ahead needs no test for its end.
pub(super) const PADDING: usize = 32;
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
    /// Where the innermost scope starts in [`Reader::names`].
    pub scope: usize,
    pub is_in_function: bool,
    pub can_await: bool,
    /// In the head of a `for`.
    pub stops_at_in: bool,
    /// After `?` or `case`, where a colon is to come that could be taken for a return type's.
    pub awaits_colon: bool,
}

pub(super) struct Reader<'a, 'r> {
    pub bytes: &'r [u8],
    pub is_typescript: bool,
    pub has_jsx: bool,
    pub wanted: &'r Wanted<'r>,

    /// Where the next token starts, and its first byte.
    pub at: usize,
    pub next: u8,
    /// Where the token before it ends.
    pub last_end: usize,
    level: usize,
    /// How many more bytes may be read a second time. Below zero, the reader has given up.
    patience: isize,
    /// How many brackets turned out to be neither parameters nor type arguments.
    pub doubts: u32,

    pub context: Context,
    /// The hashes of the names in the open scopes. Two that collide only make the reader give up.
    names: Vec<'a, u32>,

    pub sight: Sight,
    /// The parts to blank out, in order.
    pub hollows: Vec<'a, Hollow>,
    /// Counts the references to variables.
    pub references: usize,
    /// The statement that is being read at the top level has to stay whole.
    pub keeps_statement: bool,
    pub keeps_script: bool,
}

impl<'a, 'r> Reader<'a, 'r> {
    /// `bytes` ends in [`PADDING`].
    pub fn new(allocator: &'a Allocator, bytes: &'r [u8], dialect: Dialect, wanted: &'r Wanted<'r>) -> Self {
        let mut reader = Self {
            bytes,
            is_typescript: dialect.typescript,
            has_jsx: dialect.jsx,
            wanted,
            at: 0,
            next: 0,
            last_end: 0,
            level: 0,
            patience: bytes.len() as isize,
            doubts: 0,
            context: Context { can_await: true, ..Context::default() },
            names: Vec::with_capacity_in(64, &allocator),
            sight: Sight::Outline,
            hollows: Vec::with_capacity_in(32, &allocator),
            references: 0,
            keeps_statement: false,
            keeps_script: false,
        };
        reader.move_to(0);
        reader
    }

    pub fn has_read_all(&self) -> bool {
        self.at == self.bytes.len() - PADDING && self.patience >= 0
    }

    /// Moves to the first token at or after `end`.
    #[inline(always)]
    pub fn move_to(&mut self, end: usize) {
        const MAY_BE_BLANK: ByteSet = ByteSet::of(b" \t\n\r/");
        // Whether one space follows cannot be predicted, so that takes no branch.
        let at = end + usize::from(self.bytes[end] == b' ');
        (self.last_end, self.at, self.next) = (end, at, self.bytes[at]);
        if MAY_BE_BLANK.contains(self.next) {
            self.skip_blanks();
        }
    }

    fn skip_blanks(&mut self) {
        const SPACE: ByteSet = ByteSet::of(b" \t\n\r");
        const LINE_END: ByteSet = ByteSet::of(b"\n\r\0");
        const SLASH: ByteSet = ByteSet::of(b"/\0");
        let (bytes, mut at) = (self.bytes, self.at);
        loop {
            at = SPACE.skip(bytes, at);
            match bytes[at..] {
                [b'/', b'/', ..] => at = LINE_END.find(bytes, at),
                [b'/', b'*', ..] => {
                    at = SLASH.find(bytes, at + 3);
                    while bytes[at] == b'/' && bytes[at - 1] != b'*' {
                        at = SLASH.find(bytes, at + 1);
                    }
                    // A comment that never closes leaves the reader past the end.
                    at = if bytes[at] == b'/' { at + 1 } else { bytes.len() - PADDING + 1 };
                }
                _ => return (self.at, self.next) = (at, bytes[at]),
            }
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.move_to(self.at + length);
    }

    /// The byte that comes `count` after the next.
    #[inline(always)]
    pub fn peek(&self, count: usize) -> u8 {
        self.bytes[self.at + count]
    }

    #[inline(always)]
    pub fn eat(&mut self, token: u8) -> bool {
        (self.next == token).then(|| self.advance(1)).is_some()
    }

    #[inline(always)]
    pub fn expect(&mut self, token: u8) -> Option<()> {
        self.eat(token).then_some(())
    }

    #[inline(always)]
    pub fn sees<const N: usize>(&self, token: &[u8; N]) -> bool {
        self.next == token[0] && self.bytes[self.at..].first_chunk() == Some(token)
    }

    #[inline(always)]
    pub fn eat_all<const N: usize>(&mut self, token: &[u8; N]) -> bool {
        self.sees(token).then(|| self.advance(N)).is_some()
    }

    #[inline(always)]
    pub fn sees_word<const N: usize>(&self, word: &[u8; N]) -> bool {
        self.sees(word) && !NAME_BYTES.contains(self.peek(N))
    }

    #[inline(always)]
    pub fn eat_word<const N: usize>(&mut self, word: &[u8; N]) -> bool {
        self.sees_word(word).then(|| self.advance(N)).is_some()
    }

    #[inline(always)]
    pub fn sees_name(&self) -> bool {
        const STARTS_NAME: ByteSet = ByteSet::with_ranges(b"_$", &[b'a'..=b'z', b'A'..=b'Z']);
        STARTS_NAME.contains(self.next)
    }

    /// Passes a name, which may be a keyword.
    #[inline(always)]
    pub fn any_name(&mut self) -> Option<()> {
        self.sees_name().then(|| self.move_to(NAME_BYTES.skip(self.bytes, self.at)))
    }

    /// The word that is next, and where it ends.
    #[inline(always)]
    pub fn look_at_word(&self) -> (Word, usize) {
        if !self.sees_name() {
            return (Word::None, self.at);
        }
        let end = NAME_BYTES.skip(self.bytes, self.at);
        (Word::of(&self.bytes[self.at..], end - self.at), end)
    }

    #[inline]
    pub fn is_on_new_line(&self) -> bool {
        self.bytes[self.last_end..self.at].iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Reads something that can hold more of its kind.
    #[inline(always)]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.level += 1;
        let result = if self.level <= MOST_LEVELS { read(self) } else { None };
        self.level -= 1;
        result
    }

    /// Reads items with commas between them, up to `close`.
    #[inline(always)]
    pub fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        while self.next != close {
            item(self)?;
            if !self.eat(b',') {
                break;
            }
        }
        Some(())
    }

    /// Tries one reading of what is next, and goes back if that fails.
    #[inline]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let Self { at, next, last_end, context, sight, .. } = *self;
        let (names, hollows) = (self.names.len(), self.hollows.len());
        let result = if self.patience >= 0 { read(self) } else { None };
        if result.is_none() {
            self.patience -= (self.at - at) as isize;
            (self.at, self.next, self.last_end, self.context, self.sight) =
                (at, next, last_end, context, sight);
            self.names.truncate(names);
            self.hollows.truncate(hollows);
        }
        result
    }

    /// Returns the context to give to [`close_scope`](Self::close_scope).
    #[inline]
    pub fn open_scope(&mut self) -> Context {
        let outer = self.context;
        self.context.scope = self.names.len();
        outer
    }

    #[inline]
    pub fn close_scope(&mut self, outer: Context) {
        self.names.truncate(self.context.scope);
        self.context = outer;
    }

    /// Gives up at any name that the scope has already, even where JavaScript allows that.
    pub fn declare(&mut self, word: Word, name: Range<usize>) -> Option<()> {
        let hash = FxBuildHasher.hash_one(&self.bytes[name]) as u32;
        let others = &self.names[self.context.scope..];
        (word.can_be_declared() && others.len() < MOST_NAMES && !others.contains(&hash))
            .then(|| self.names.push(hash))
    }

    /// Reads a name, and declares it.
    #[inline]
    pub fn declared_name(&mut self) -> Option<()> {
        let (word, end) = self.look_at_word();
        self.declare(word, self.at..end).map(|()| self.move_to(end))
    }
}
