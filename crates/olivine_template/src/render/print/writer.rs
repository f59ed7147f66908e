//! The output buffer, with its indentation and its mappings.

use olivine_base::source_map::Mapping;
use olivine_base::text::{push_line_break, push_number, push_quoted};
use olivine_base::{Diagnostic, Span, limits};
use olivine_js::expression::ends_in_comment;
use olivine_js::is_simple_identifier;

use crate::ast::{Expression, Root};
use crate::options::Options;
use crate::output::Parts;
use crate::render::ir::{NodeCodes, Traced};

pub(super) struct Writer<'a, 'o> {
    pub options: &'o Options<'o>,
    pub codes: &'o NodeCodes<'a>,
    pub code: String,
    pub mappings: Vec<Mapping>,
    pub diagnostics: Vec<Diagnostic>,
    pub parts: Parts,
    pub level: usize,
    /// Calls in hoisted values are marked as free of side effects, so that bundlers can drop them.
    pub is_hoisting: bool,
    /// The offset after the last line break that was added to end a comment. The layout's own replaces it.
    comment_end: usize,
}

const CONTEXT_PREFIX: &str = "_ctx.";

impl<'a, 'o> Writer<'a, 'o> {
    pub fn new(
        root: &Root<'_>,
        codes: &'o NodeCodes<'a>,
        options: &'o Options<'o>,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        // With few sizes, the allocator hands out memory that is still in the processor's cache.
        let code = String::with_capacity((2048 + root.content_size() * 2).next_power_of_two());
        Self {
            options,
            codes,
            code,
            mappings: Vec::new(),
            diagnostics,
            parts: Parts::default(),
            level: 0,
            is_hoisting: false,
            comment_end: usize::MAX,
        }
    }

    /// Past the limit nothing more is written, and the caller reports it.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.code.len() > limits::OUTPUT_BYTES
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.code.push_str(text);
    }

    #[inline]
    pub fn push_all<const N: usize>(&mut self, parts: [&str; N]) {
        for part in parts {
            self.push(part);
        }
    }

    #[inline]
    pub fn quoted(&mut self, text: &str) {
        push_quoted(&mut self.code, text);
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) {
        push_number(&mut self.code, number);
    }

    #[inline]
    pub fn newline(&mut self) {
        if self.code.len() == self.comment_end {
            self.code.pop();
        }
        let level = if self.is_full() { 0 } else { self.level };
        push_line_break(&mut self.code, level);
    }

    #[inline]
    pub fn indent(&mut self) {
        self.level += 1;
        self.newline();
    }

    #[inline]
    pub fn dedent(&mut self) {
        self.level -= 1;
        self.newline();
    }

    /// Writes each item, with `separate` between them.
    #[inline]
    pub fn join<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separate: impl Fn(&mut Self),
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                separate(self);
            }
            write(self, item);
        }
    }

    #[inline]
    fn maps(&self, span: Span) -> bool {
        self.options.source_map && span.start < span.end
    }

    /// Maps the start and the end of what `write` writes to those of `span`.
    #[inline]
    pub fn mapped(&mut self, span: Span, write: impl FnOnce(&mut Self)) {
        let start = self.code.len() as u32;
        write(self);
        if self.maps(span) {
            self.mappings
                .extend([Mapping::new(start, span.start), Mapping::new(self.code.len() as u32, span.end)]);
        }
    }

    /// Has `write` write the text, piece by piece, and maps the cuts.
    pub fn traced(&mut self, &Traced { text, marks }: &Traced<'_>, write: fn(&mut Self, &str)) {
        let mut written = 0;
        for &(cut, original) in marks {
            write(self, &text[written..cut]);
            self.mappings.push(Mapping::new(self.code.len() as u32, original));
            written = cut;
        }
        write(self, &text[written..]);
    }

    /// Writes an expression. A simple one is mapped as a whole, together with `open` and `close`.
    #[inline(always)]
    pub fn expression(&mut self, expression: &Expression<'_>, open: &str, close: &str) {
        let start = self.code.len() as u32;
        if expression.is_static {
            self.quoted(expression.text);
        } else {
            self.push_all([open, expression.text]);
            // Expressions that were not parsed can end in a comment.
            if !self.options.prefixes() && ends_in_comment(expression.text) {
                self.push("\n");
                self.comment_end = self.code.len();
            }
            self.push(close);
        }
        if self.maps(expression.span) {
            self.map_expression(expression, start, open.len() as u32);
        }
    }

    fn map_expression(&mut self, expression: &Expression<'_>, start: u32, open: u32) {
        let Expression { text, span, .. } = *expression;
        if !expression.is_compound() {
            let first = Mapping::new(start, span.start);
            self.mappings.push(if expression.is_static { first } else { with_name(first, text, open) });
            return self.mappings.push(Mapping::new(self.code.len() as u32, span.end));
        }
        let written = expression.written().text;
        let is_ascii = written.is_ascii();
        let (mut counted, mut units) = (0, 0);
        let mut mapping = |generated: u32, offset: u32| {
            let generated = start + open + generated;
            if self.options.exact_mappings {
                return Mapping::new(generated, (span.start + offset).min(span.end));
            }
            let skipped = written.get(counted..offset as usize).unwrap_or_default();
            units += if is_ascii { skipped.len() } else { skipped.encode_utf16().count() };
            counted = offset as usize;
            Mapping { extra_columns: units as u32, ..Mapping::new(generated, span.start) }
        };
        for piece in expression.pieces() {
            self.mappings.push(with_name(
                mapping(piece.code.start, piece.written.start),
                piece.code.slice(text),
                0,
            ));
            self.mappings.push(mapping(piece.code.end, piece.written.end));
        }
    }
}

/// Names the mapping if `code`, which is `offset` bytes after it, reads a variable of the component.
fn with_name(mapping: Mapping, code: &str, offset: u32) -> Mapping {
    match code.strip_prefix(CONTEXT_PREFIX).filter(|name| is_simple_identifier(name)) {
        Some(name) => Mapping {
            name_prefix: offset + CONTEXT_PREFIX.len() as u32,
            name_len: name.len() as u32,
            ..mapping
        },
        None => mapping,
    }
}
