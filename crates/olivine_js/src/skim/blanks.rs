//! Decides which parts of a script are blanked out.

use std::ops::Range;

use olivine_base::Span;

use super::reader::Reader;

/// How much the caller wants to see of the code that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// It lies in a blank.
    Nothing,
    /// All but what is in its brackets.
    Outline,
    /// The default export, or a call around it.
    Export,
    /// The object that is exported.
    Options,
    /// The keys of an object, or the items of an array.
    List,
    /// Inside such an object.
    Keys,
    /// A method whose objects are lists.
    Factory,
    /// The call of a macro.
    Macro,
    /// Inside an object or an array that a macro is given.
    MacroValue,
}

#[derive(Clone, Copy)]
pub(super) enum Bracket {
    Arguments,
    Parameters,
    Array,
    Object,
    Body,
}

impl Detail {
    #[inline]
    fn inside(self, bracket: Bracket) -> Self {
        match (self, bracket) {
            (Self::Nothing | Self::Outline, _) => Self::Nothing,
            (_, Bracket::Parameters) | (Self::Export | Self::Macro, Bracket::Arguments) => self,
            (Self::Export, Bracket::Object) => Self::Options,
            (Self::List, Bracket::Object) => Self::Keys,
            (Self::List, Bracket::Array) => Self::Outline,
            (Self::Factory, Bracket::Body) => Self::List,
            (Self::Macro, Bracket::Object | Bracket::Array) => Self::MacroValue,
            _ => Self::Nothing,
        }
    }
}

/// A part that the parser is to skip.
#[derive(Clone, Copy)]
pub(super) struct Blank {
    pub span: Span,
    /// What it starts with, up to the inside of the comment that fills it.
    opening: &'static [u8],
}

/// With the `!`, oxc does not search a comment for annotations, and after a line break it skips the rest quickly.
const CONTENT: &[u8] = b"/*!\n";
const VALUE: &[u8] = b":0/*!\n";
const CLOSING: &[u8] = b"*/";
/// The parser reads a shorter part as quickly as a comment.
const LEAST_BYTES: usize = 10;

impl Blank {
    pub(super) fn apply(&self, text: &mut [u8]) {
        let part = &mut text[self.span.start as usize..self.span.end as usize];
        let end = part.len() - CLOSING.len();
        part.fill(b' ');
        part[..self.opening.len()].copy_from_slice(self.opening);
        part[end..].copy_from_slice(CLOSING);
    }
}

impl Reader<'_, '_> {
    fn add_blank(&mut self, range: Range<usize>, opening: &'static [u8]) {
        if range.len() >= LEAST_BYTES {
            self.state.blanks.push(Blank { span: Span::of(range), opening });
        }
    }

    /// Passes the bracket that is next, has `read` read what is in it, and passes `close`.
    #[inline(always)]
    pub(super) fn bracketed(
        &mut self,
        bracket: Bracket,
        close: u8,
        read: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (start, outer, references) = (self.at + 1, self.state.detail, self.state.references);
        self.state.detail = outer.inside(bracket);
        let is_blanked = outer != Detail::Nothing && self.state.detail == Detail::Nothing;
        self.advance(1);
        read(self)?;
        self.state.detail = outer;
        if is_blanked
            && (self.state.references == references || !matches!(outer, Detail::Macro | Detail::MacroValue))
        {
            self.add_blank(start..self.at, CONTENT);
        }
        self.expect(close)
    }

    /// Has `read` read what follows the `key` of a property. `is_plain` says that no `get` or the like came before it.
    #[inline(always)]
    pub(super) fn after_key(
        &mut self,
        key: Range<usize>,
        is_plain: bool,
        read: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let outer = self.state.detail;
        let is_among = |names: &[&str]| names.iter().any(|name| name.as_bytes() == &self.bytes[key.clone()]);
        self.state.detail = match outer {
            Detail::Options if is_among(self.state.wanted.lists) => Detail::List,
            Detail::Options if is_among(self.state.wanted.factories) => Detail::Factory,
            Detail::Keys if is_plain => Detail::Nothing,
            Detail::Options | Detail::Keys => Detail::Outline,
            _ => outer,
        };
        read(self)?;
        self.state.detail = outer;
        if outer == Detail::Keys && is_plain {
            self.add_blank(key.end..self.last_end, VALUE);
        }
        Some(())
    }

    /// Notes a reference to a variable that is no well-known global.
    #[inline(always)]
    pub(super) fn refer_to(&mut self, name: Range<usize>) {
        self.state.references += 1;
        if self.state.detail == Detail::Outline
            && self.state.wanted.macros.iter().any(|it| it.as_bytes() == &self.bytes[name.clone()])
        {
            self.state.detail = Detail::Macro;
        }
    }
}
