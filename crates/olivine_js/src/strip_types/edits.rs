//! Edits that keep the text around them in its place.

use std::borrow::Cow;
use std::iter;

use olivine_base::editor::Editor;
use oxc_span::Span;

pub(super) struct Edits<'a> {
    pub source: &'a str,
    /// Each span becomes its text, followed by the spaces and line breaks that fill the span out.
    editor: Editor<'a>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, editor: Editor::new(source) }
    }

    pub fn blank(&mut self, span: Span) {
        self.overwrite(span, "");
    }

    pub fn overwrite(&mut self, span: Span, text: impl Into<Cow<'static, str>>) {
        match span.is_empty() {
            true => self.editor.insert_after(span.start, text.into()),
            false => self.editor.replace(span.into(), text.into()),
        }
    }

    pub fn insert(&mut self, at: u32, text: impl Into<Cow<'static, str>>) {
        self.overwrite(Span::empty(at), text);
    }

    /// Blanks an item of a list, and the comma after it.
    pub fn blank_item(&mut self, span: Span) {
        let next = self.skip_trivia(span.end);
        self.blank(Span::new(span.start, if self.rest(next).starts_with(',') { next + 1 } else { span.end }));
    }

    /// A statement that ended in a type now needs a semicolon, or the next line might continue it.
    pub fn terminate(&mut self, statement: Span) {
        if let Some((span, text)) = self.editor.last_mut()
            && span.end == statement.end
            && text.is_empty()
        {
            *text = ";".into();
        }
    }

    pub fn rest(&self, at: u32) -> &'a str {
        &self.source[at as usize..]
    }

    pub fn has_line_break(&self, span: Span) -> bool {
        span.source_text(self.source).contains(['\n', '\r'])
    }

    /// The first offset from `at` on that is in neither white space nor a comment.
    pub fn skip_trivia(&self, at: u32) -> u32 {
        let mut rest = self.rest(at);
        loop {
            rest = olivine_base::text::trim_start(rest);
            rest = match rest.as_bytes() {
                [b'/', b'/', ..] => {
                    rest.find(['\n', '\r', '\u{2028}', '\u{2029}']).map_or("", |end| &rest[end..])
                }
                [b'/', b'*', ..] => rest[2..].split_once("*/").map_or("", |(_, after)| after),
                _ => return (self.source.len() - rest.len()) as u32,
            };
        }
    }

    /// The next `token` outside comments. The syntax tree must show that no string comes before it.
    pub fn find(&self, mut at: u32, token: &str) -> Span {
        loop {
            at = self.skip_trivia(at);
            match self.rest(at).chars().next() {
                _ if self.rest(at).starts_with(token) => return Span::sized(at, token.len() as u32),
                Some(c) => at += c.len_utf8() as u32,
                None => return Span::empty(at),
            }
        }
    }

    pub fn apply(self) -> String {
        self.editor.apply_with(|out, replaced, text| {
            out.push_str(text);
            let mut covered = olivine_base::text::utf16_length(text);
            for c in replaced.chars() {
                if matches!(c, '\n' | '\r') {
                    out.push(c);
                    covered = 0;
                } else {
                    out.extend(iter::repeat_n(' ', c.len_utf16().saturating_sub(covered)));
                    covered = covered.saturating_sub(c.len_utf16());
                }
            }
        })
    }
}
