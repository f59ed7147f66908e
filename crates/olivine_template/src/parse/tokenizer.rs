//! The tokenizer's states between tags. Each state searches for its next boundary.

use memchr::{memchr, memchr2, memchr3, memmem};
use olivine_base::{ByteSet, Span};

use super::Parsed;
use super::tree::TreeBuilder;
use crate::errors::ErrorCode;

pub(super) enum State {
    Text,
    /// Inside an element whose content holds no tags.
    RawText,
    /// At a `<` that starts a tag, a comment or a declaration.
    Markup,
    Done,
}

/// The element whose end tag ends the raw text.
#[derive(Clone, Copy)]
pub(super) struct RawElement<'a> {
    pub name: &'a str,
    /// Entities and interpolations count, as in `textarea`.
    pub is_escapable: bool,
}

pub(super) struct Tokenizer<'a, 'o> {
    pub tree: TreeBuilder<'a, 'o>,
    pub source: &'a str,
    pub bytes: &'a [u8],
    pub at: usize,
    pub raw: Option<RawElement<'a>>,
}

/// The length of the common start of `text` and `mark`.
fn matched(text: &[u8], mark: &[u8]) -> usize {
    text.iter().zip(mark).take_while(|(a, b)| a == b).count()
}

impl<'a, 'o> Tokenizer<'a, 'o> {
    pub fn new(tree: TreeBuilder<'a, 'o>) -> Self {
        Self { source: tree.source, bytes: tree.source.as_bytes(), at: 0, raw: None, tree }
    }

    pub fn run(mut self) -> Parsed<'a> {
        let mut state = State::Text;
        loop {
            state = match state {
                State::Text => self.text(),
                State::RawText => self.raw_text(),
                State::Markup => self.markup(),
                State::Done => return self.tree.finish(),
            };
        }
    }

    pub fn find(&self, byte: u8, from: usize) -> Option<usize> {
        memchr(byte, self.bytes.get(from..)?).map(|found| from + found)
    }

    /// Ends the input, with all from `start` on as text.
    pub fn rest_as_text(&mut self, start: usize) -> State {
        self.tree.text(start..self.bytes.len(), false);
        State::Done
    }

    pub fn error_at_end(&mut self, code: ErrorCode) -> State {
        self.tree.error(code, self.bytes.len());
        State::Done
    }

    /// The byte that may start an interpolation here, or `<` if none can.
    fn interpolation_start(&self) -> u8 {
        if self.tree.is_in_v_pre() { b'<' } else { self.tree.options.delimiters.0.as_bytes()[0] }
    }

    /// The next `<`, `&` or `opener`.
    #[inline]
    fn find_in_text(&self, opener: u8) -> Option<usize> {
        const USUAL: ByteSet = ByteSet::of(b"<&{");
        if opener == b'{' {
            return Some(USUAL.find(self.bytes, self.at)).filter(|&found| found < self.bytes.len());
        }
        memchr3(b'<', b'&', opener, &self.bytes[self.at..]).map(|found| self.at + found)
    }

    fn text(&mut self) -> State {
        let start = self.at;
        let opener = self.interpolation_start();
        let mut has_entity = false;
        while let Some(found) = self.find_in_text(opener) {
            self.at = found + 1;
            match (self.bytes[found], self.bytes.get(found + 1)) {
                (b'&', _) => has_entity = true,
                (b'<', None) => self.tree.error(ErrorCode::EndBeforeTagName, found + 1),
                (b'<', Some(next)) if next.is_ascii_alphabetic() || matches!(next, b'/' | b'!' | b'?') => {
                    self.tree.text(start..found, has_entity);
                    self.at = found;
                    return State::Markup;
                }
                (b'<', _) => {}
                _ if self.opens_interpolation(found) => {
                    self.tree.text(start..found, has_entity);
                    return self.interpolation(found);
                }
                _ => {}
            }
        }
        self.tree.text(start..self.bytes.len(), has_entity);
        State::Done
    }

    /// Moves past as much of the opening delimiter as stands at `start`.
    fn opens_interpolation(&mut self, start: usize) -> bool {
        let open = self.tree.options.delimiters.0.as_bytes();
        self.at = start + matched(&self.bytes[start..], open);
        self.at - start == open.len()
    }

    fn interpolation(&mut self, start: usize) -> State {
        let close = self.tree.options.delimiters.1.as_bytes();
        let inner_start = self.at;
        while let Some(found) = self.find(close[0], self.at) {
            self.at = found + matched(&self.bytes[found..], close);
            if self.at - found == close.len() {
                self.tree.interpolation(Span::of(start..self.at), inner_start..found);
                return self.content_state();
            }
        }
        self.tree.error(ErrorCode::UnclosedInterpolation, start);
        self.rest_as_text(start)
    }

    pub fn content_state(&self) -> State {
        if self.raw.is_some() { State::RawText } else { State::Text }
    }

    fn raw_text(&mut self) -> State {
        let Some(RawElement { name, is_escapable }) = self.raw else { return State::Text };
        let mut start = self.at;
        let opener = if is_escapable { self.interpolation_start() } else { b'<' };
        while let Some(found) = memchr2(b'<', opener, &self.bytes[self.at..]) {
            let found = self.at + found;
            if self.bytes[found] != b'<' {
                if self.opens_interpolation(found) {
                    self.tree.text(start..found, true);
                    return self.interpolation(found);
                }
                continue;
            }
            let expected = b"/".iter().chain(name.as_bytes());
            let length =
                self.bytes[found + 1..].iter().zip(expected).take_while(|&(&a, &b)| a | 0x20 == b).count();
            self.at = found + 1 + length;
            match self.bytes.get(self.at) {
                Some(&next) if length > name.len() && (next == b'>' || next.is_ascii_whitespace()) => {
                    self.tree.text(start..found, is_escapable);
                    self.raw = None;
                    return self.finish_end_tag(found + 2);
                }
                // Upstream takes the character that breaks the match for plain text, whatever it is.
                Some(b'&') if length <= name.len() => {
                    self.at += 1;
                    self.tree.text(start..self.at, is_escapable);
                    start = self.at;
                }
                Some(&next) if length <= name.len() && next != b'<' => self.at += 1,
                _ => {}
            }
        }
        self.tree.text(start..self.bytes.len(), is_escapable);
        State::Done
    }

    fn markup(&mut self) -> State {
        let start = self.at;
        match self.bytes[start + 1] {
            b'/' => self.end_tag(start + 2),
            b'!' => self.declaration(start + 2),
            b'?' => {
                self.skip_to_bracket(start + 2, start + 2, |tree, _| tree.processing_instruction(start + 1))
            }
            _ => self.start_tag(start + 1),
        }
    }

    /// Skips to the first `>` from `from` on and reports its place. Without one, all from `start` is text.
    pub fn skip_to_bracket(
        &mut self,
        start: usize,
        from: usize,
        report: impl FnOnce(&mut TreeBuilder<'a, 'o>, usize),
    ) -> State {
        let Some(end) = self.find(b'>', from) else { return self.rest_as_text(start) };
        report(&mut self.tree, end);
        self.at = end + 1;
        State::Text
    }

    /// What follows `<!`.
    fn declaration(&mut self, start: usize) -> State {
        let rest = &self.bytes[start..];
        if rest.starts_with(b"--") {
            // The dashes that open a comment can also close it, as in `<!-->`.
            self.section(start + 2, start, b"-->", ErrorCode::EndInComment, TreeBuilder::comment)
        } else if rest.starts_with(b"[CDATA[") {
            self.section(start + 7, start + 7, b"]]>", ErrorCode::EndInCdata, TreeBuilder::cdata)
        } else {
            let skipped = if rest.starts_with(b"-") { 2 } else { 1 };
            self.skip_to_bracket(start, start + skipped, |_, _| {})
        }
    }

    fn section(
        &mut self,
        start: usize,
        from: usize,
        close: &[u8],
        unclosed: ErrorCode,
        report: fn(&mut TreeBuilder<'a, 'o>, usize, usize),
    ) -> State {
        let Some(found) = memmem::find(&self.bytes[from..], close) else {
            if start < self.bytes.len() {
                report(&mut self.tree, start, self.bytes.len());
            }
            return self.error_at_end(unclosed);
        };
        report(&mut self.tree, start, from + found);
        self.at = from + found + close.len();
        State::Text
    }
}
