//! Decides which parts of a script are blanked out.

use std::ops::Range;

use olivine_base::Span;

use super::reader::Reader;

/// How much the caller wants to see of the code that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sight {
    /// Nothing: it lies in a hollow.
    Hidden,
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

impl Sight {
    #[inline]
    fn inside(self, bracket: Bracket) -> Self {
        match (self, bracket) {
            (Self::Hidden | Self::Outline, _) => Self::Hidden,
            (_, Bracket::Parameters) | (Self::Export | Self::Macro, Bracket::Arguments) => self,
            (Self::Export, Bracket::Object) => Self::Options,
            (Self::List, Bracket::Object) => Self::Keys,
            (Self::List, Bracket::Array) => Self::Outline,
            (Self::Factory, Bracket::Body) => Self::List,
            (Self::Macro, Bracket::Object | Bracket::Array) => Self::MacroValue,
            _ => Self::Hidden,
        }
    }
}

/// A part that the parser is to skip.
#[derive(Clone, Copy)]
pub(super) struct Hollow {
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

impl Hollow {
    pub fn blank_out(&self, text: &mut [u8]) {
        let part = &mut text[self.span.start as usize..self.span.end as usize];
        let end = part.len() - CLOSING.len();
        part.fill(b' ');
        part[..self.opening.len()].copy_from_slice(self.opening);
        part[end..].copy_from_slice(CLOSING);
    }
}

impl Reader<'_, '_> {
    fn add_hollow(&mut self, range: Range<usize>, opening: &'static [u8]) {
        if range.len() >= LEAST_BYTES {
            self.hollows.push(Hollow { span: Span::of(range), opening });
        }
    }

    /// Passes the bracket that is next, has `read` read what is in it, and passes `close`.
    #[inline(always)]
    pub fn bracketed(
        &mut self,
        bracket: Bracket,
        close: u8,
        read: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (start, outer, references) = (self.at + 1, self.sight, self.references);
        self.sight = outer.inside(bracket);
        let is_hollow = outer != Sight::Hidden && self.sight == Sight::Hidden;
        self.advance(1);
        read(self)?;
        self.sight = outer;
        if is_hollow && (self.references == references || !matches!(outer, Sight::Macro | Sight::MacroValue))
        {
            self.add_hollow(start..self.at, CONTENT);
        }
        self.expect(close)
    }

    /// Has `read` read what follows the `key` of a property. `is_plain` says that no `get` or the like came before it.
    #[inline(always)]
    pub fn after_key(
        &mut self,
        key: Range<usize>,
        is_plain: bool,
        read: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let outer = self.sight;
        let is_among = |names: &[&str]| names.iter().any(|name| name.as_bytes() == &self.bytes[key.clone()]);
        self.sight = match outer {
            Sight::Options if is_among(self.wanted.lists) => Sight::List,
            Sight::Options if is_among(self.wanted.factories) => Sight::Factory,
            Sight::Keys if is_plain => Sight::Hidden,
            Sight::Options | Sight::Keys => Sight::Outline,
            _ => outer,
        };
        read(self)?;
        self.sight = outer;
        if outer == Sight::Keys && is_plain {
            self.add_hollow(key.end..self.last_end, VALUE);
        }
        Some(())
    }

    /// Notes a reference to a variable that is no well-known global.
    #[inline(always)]
    pub fn refer_to(&mut self, name: Range<usize>) {
        self.references += 1;
        if self.sight == Sight::Outline
            && self.wanted.macros.iter().any(|it| it.as_bytes() == &self.bytes[name.clone()])
        {
            self.sight = Sight::Macro;
        }
    }
}
