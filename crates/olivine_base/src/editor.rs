//! Edits a source text by span, so that all that is not edited keeps the author's bytes.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::source_map::{Copied, Mapping, SourceMap, encode_with_copies};
use crate::span::Span;
use crate::text::code_buffer;

/// Generated code, and where it came from.
#[derive(Debug, Default)]
pub struct Code {
    /// The code.
    pub text: String,
    /// `None` if no source map is wanted.
    mappings: Option<Vec<Mapping>>,
    copies: Vec<Copied>,
}

impl Code {
    /// No code yet, with room for `capacity` bytes.
    pub fn new(capacity: usize, is_mapped: bool) -> Self {
        Self {
            text: code_buffer(capacity),
            mappings: is_mapped.then(|| Vec::with_capacity(capacity / 32)),
            copies: Vec::new(),
        }
    }

    /// Appends code that has no place in the source.
    #[inline]
    pub fn push<'s>(&mut self, parts: impl IntoIterator<Item = &'s str>) {
        self.text.extend(parts);
    }

    /// Appends code that has mappings of its own.
    pub fn append(&mut self, text: &str, mappings: &[Mapping]) {
        let offset = self.text.len() as u32;
        if let Some(own) = &mut self.mappings {
            own.extend(
                mappings.iter().map(|&mapping| Mapping { generated: mapping.generated + offset, ..mapping }),
            );
        }
        self.text.push_str(text);
    }

    /// Appends other code from the same source.
    pub fn append_code(&mut self, other: &Self) {
        let offset = self.text.len() as u32;
        self.copies.extend(other.copies.iter().map(|&it| Copied { generated: it.generated + offset, ..it }));
        self.append(&other.text, other.mappings.as_deref().unwrap_or_default());
    }

    /// Appends a part of `source`, with a mapping for each token.
    pub fn copy(&mut self, source: &str, span: Span) {
        if self.is_mapped() && span.start < span.end {
            self.copies.push(Copied { generated: self.text.len() as u32, original: span });
        }
        self.text.push_str(span.slice(source));
    }

    /// Whether a source map is wanted.
    pub fn is_mapped(&self) -> bool {
        self.mappings.is_some()
    }

    /// Every mapping, in order.
    pub fn all_mappings(&self, source: &str) -> Vec<Mapping> {
        let mut all = self.mappings.clone().unwrap_or_default();
        self.copies.iter().for_each(|copy| copy.expand(source, &mut all));
        all.sort_by_key(|mapping| mapping.generated);
        all
    }

    /// The `mappings` and `names` fields of the source map, if one is wanted.
    pub fn encode<'a>(&'a self, source: &'a str) -> Option<(String, Vec<&'a str>)> {
        Some(encode_with_copies(source, &self.text, self.mappings.as_ref()?, &self.copies))
    }

    /// The source map, if one is wanted.
    pub fn source_map(&self, filename: &str, source: &str) -> Option<SourceMap> {
        Some(SourceMap::of_fields(filename, source, self.encode(source)?))
    }
}

/// In the order in which edits at one offset are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    InsertAfter,
    InsertBefore,
    Replace,
}

struct Edit<'a> {
    span: Span,
    action: Action,
    /// How many edits were made before this one.
    age: usize,
    text: Cow<'a, str>,
}

/// Collects edits in any order. A replacement discards the earlier edits inside it.
pub struct Editor<'a> {
    source: &'a str,
    edits: Vec<Edit<'a>>,
}

impl<'a> Editor<'a> {
    /// An editor of `source` with no edits.
    pub fn new(source: &'a str) -> Self {
        Self { source, edits: Vec::new() }
    }

    /// Inserts `text` at `offset`, as part of what ends there.
    pub fn insert_after(&mut self, offset: u32, text: impl Into<Cow<'a, str>>) {
        self.add(Span::at(offset), Action::InsertAfter, text.into());
    }

    /// Inserts `text` at `offset`, as part of what starts there.
    pub fn insert_before(&mut self, offset: u32, text: impl Into<Cow<'a, str>>) {
        self.add(Span::at(offset), Action::InsertBefore, text.into());
    }

    /// Puts `text` in the place of `span`.
    pub fn replace(&mut self, span: Span, text: impl Into<Cow<'a, str>>) {
        self.add(span, Action::Replace, text.into());
    }

    /// Leaves `span` out.
    pub fn remove(&mut self, span: Span) {
        self.replace(span, "");
    }

    fn add(&mut self, span: Span, action: Action, text: Cow<'a, str>) {
        self.edits.push(Edit { span, action, age: self.edits.len(), text });
    }

    /// The place and the text of the latest edit.
    pub fn last_mut(&mut self) -> Option<(Span, &mut Cow<'a, str>)> {
        self.edits.last_mut().map(|edit| (edit.span, &mut edit.text))
    }

    /// The whole text, edited.
    pub fn apply(self) -> String {
        self.apply_with(|out, _, text| out.push_str(text))
    }

    /// The same, with `write` appending each edit. It gets the text that the edit replaces, and the new one.
    pub fn apply_with(self, mut write: impl FnMut(&mut String, &str, &str)) -> String {
        let Edited(Self { source, edits }) = self.finish();
        let mut out = String::with_capacity(source.len() + source.len() / 8);
        each_piece(&edits, Span::of(0..source.len()), |piece| match piece {
            Piece::Source(span) => out.push_str(span.slice(source)),
            Piece::Edit(edit) => write(&mut out, edit.span.slice(source), &edit.text),
        });
        out
    }

    /// Ends the editing, so that parts of the text can be written.
    pub fn finish(mut self) -> Edited<'a> {
        self.edits.sort_unstable_by_key(|edit| {
            let newest_first = if edit.action == Action::Replace { edit.age } else { 0 };
            (edit.span.start, edit.action, Reverse(edit.span.end), Reverse(newest_first), edit.age)
        });
        Edited(self)
    }
}

/// The edited text. Writing its parts in another order is how code is moved.
pub struct Edited<'a>(Editor<'a>);

impl Edited<'_> {
    /// Appends what has become of `span`.
    pub fn write(&self, span: Span, out: &mut Code) {
        let Editor { source, edits } = &self.0;
        let first_from =
            |offset| edits.partition_point(|it| (it.span.start, it.action) <= (offset, Action::InsertAfter));
        each_piece(&edits[first_from(span.start)..first_from(span.end)], span, |piece| match piece {
            Piece::Source(span) => out.copy(source, span),
            Piece::Edit(edit) if edit.action == Action::Replace && !edit.text.is_empty() => {
                out.append(&edit.text, &[Mapping::new(0, edit.span.start)]);
            }
            Piece::Edit(edit) => out.text.push_str(&edit.text),
        });
    }
}

enum Piece<'e> {
    Source(Span),
    Edit(&'e Edit<'e>),
}

/// Calls `found` with each piece of what the sorted `edits` make of `span`.
fn each_piece<'e>(edits: &'e [Edit<'e>], span: Span, mut found: impl FnMut(Piece<'e>)) {
    let (mut copied, mut covering_age) = (span.start, 0);
    for edit in edits {
        let is_covered = edit.span.start < copied;
        if !is_covered {
            found(Piece::Source(Span::new(copied, edit.span.start)));
            covering_age = edit.age;
        }
        if edit.age >= covering_age {
            found(Piece::Edit(edit));
        }
        copied = copied.max(edit.span.end);
    }
    found(Piece::Source(Span::new(copied.min(span.end), span.end)));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(editor: Editor, parts: &[(u32, u32)]) -> Code {
        let (edited, mut out) = (editor.finish(), Code::new(0, true));
        parts.iter().for_each(|&(start, end)| edited.write(Span::new(start, end), &mut out));
        out
    }

    #[test]
    fn insertions_move_with_the_side_that_they_belong_to() {
        let mut editor = Editor::new("abcd");
        editor.insert_before(2, "<");
        editor.insert_after(2, "1");
        editor.insert_after(2, "2");
        assert_eq!(written(editor, &[(2, 4), (0, 2)]).text, "<cdab12");
    }

    #[test]
    fn a_replacement_discards_earlier_edits_inside_it() {
        let mut editor = Editor::new("abcdef");
        editor.replace(Span::new(2, 3), "x");
        editor.insert_after(3, "y");
        editor.replace(Span::new(1, 4), "first");
        editor.replace(Span::new(1, 4), "Z");
        assert_eq!(written(editor, &[(0, 6)]).text, "aZef");
    }

    #[test]
    fn maps_each_token() {
        let mut editor = Editor::new("a  bé( );");
        editor.replace(Span::new(0, 1), "xyz");
        let mappings = written(editor, &[(0, 10)]).all_mappings("a  bé( );");
        assert_eq!(mappings, [Mapping::new(0, 0), Mapping::new(5, 3), Mapping::new(10, 8)]);
    }

    #[test]
    fn copies_are_encoded_as_their_mappings_would_be() {
        let words =
            ["a", " ", "(", "\n", "\r\n\n", "é", "😀", "合 ", "a_name_of_many_letters", "                 "];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let kinds = if random.bool() { 4 } else { words.len() };
            let source: String = (0..random.usize(..150)).map(|_| words[random.usize(..kinds)]).collect();
            let mut code = Code::new(0, true);
            for _ in 0..random.usize(..5) {
                let mut ends = [0; 2].map(|_| source.floor_char_boundary(random.usize(..=source.len())));
                ends.sort_unstable();
                code.copy(&source, Span::of(ends[0]..ends[1]));
                let text = ["", "x", "é\ny"][random.usize(..3)];
                code.append(text, &[Mapping::new(0, ends[0] as u32)][..random.usize(..2)]);
            }
            let expected = crate::source_map::encode(&source, &code.text, &code.all_mappings(&source));
            assert_eq!(code.encode(&source), Some(expected), "{source:?}");
        }
    }
}
