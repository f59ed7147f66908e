//! The state of the printer, and `genExpression` with its mappings.

use olivine_base::source_map::Mapping;

use olivine_base::Diagnostic;
use olivine_js::expression::ends_in_comment;
use olivine_js::is_simple_identifier;

use crate::ast::Expression;
use crate::options::Options;
use crate::output::Parts;
use crate::output::buffer::{Buffer, Write};
use crate::render::ir::{NodeCodes, Traced};

pub(super) struct Printer<'a, 'o> {
    pub options: &'o Options<'o>,
    pub codes: &'o NodeCodes<'a>,
    pub buffer: Buffer,
    pub diagnostics: Vec<Diagnostic>,
    pub parts: Parts,

    /// Calls in hoisted values are marked as free of side effects, so that bundlers can drop them.
    pub is_hoisting: bool,
}

const CONTEXT_PREFIX: &str = "_ctx.";

impl Write for Printer<'_, '_> {
    #[inline(always)]
    fn buffer(&mut self) -> &mut Buffer {
        &mut self.buffer
    }
}

impl Printer<'_, '_> {
    /// Has `write` write the text, piece by piece, and maps the cuts.
    pub fn traced(&mut self, &Traced { text, marks }: &Traced<'_>, write: fn(&mut Self, &str)) {
        let mut written = 0;
        for &(cut, original) in marks {
            write(self, &text[written..cut]);
            self.buffer.mappings.push(Mapping::new(self.buffer.code.len() as u32, original));
            written = cut;
        }
        write(self, &text[written..]);
    }

    /// Writes an expression. A simple one is mapped as a whole, together with `open` and `close`.
    #[inline(always)]
    pub fn expression(&mut self, expression: &Expression<'_>, open: &str, close: &str) {
        let start = self.buffer.code.len() as u32;
        if expression.is_static {
            self.quoted(expression.text);
        } else {
            self.push_all([open, expression.text]);
            // Expressions that were not parsed can end in a comment.
            if !self.options.prefixes() && ends_in_comment(expression.text) {
                self.push("\n");
                self.buffer.comment_end = self.buffer.code.len();
            }
            self.push(close);
        }
        if self.buffer.maps(expression.span) {
            self.map_expression(expression, start, open.len() as u32);
        }
    }

    fn map_expression(&mut self, expression: &Expression<'_>, start: u32, open: u32) {
        let Expression { text, span, .. } = *expression;
        if !expression.is_compound() {
            let first = Mapping::new(start, span.start);
            self.buffer.mappings.push(if expression.is_static {
                first
            } else {
                with_name(first, text, open)
            });
            return self.buffer.mappings.push(Mapping::new(self.buffer.code.len() as u32, span.end));
        }
        let written = expression.written().text;
        let is_ascii = written.is_ascii();
        let is_exact = self.options.exact_mappings
            || (written.contains('\n')
                && self.options.target.fixes(olivine_base::Fix::MAP_TO_FIRST_LINE, span));
        let (mut counted, mut units) = (0, 0);
        let mut mapping = |generated: u32, offset: u32| {
            let generated = start + open + generated;
            if is_exact {
                return Mapping::new(generated, (span.start + offset).min(span.end));
            }
            let skipped = written.get(counted..offset as usize).unwrap_or_default();
            units += if is_ascii { skipped.len() } else { skipped.encode_utf16().count() };
            counted = offset as usize;
            Mapping { extra_columns: units as u32, ..Mapping::new(generated, span.start) }
        };
        for piece in expression.pieces() {
            self.buffer.mappings.push(with_name(
                mapping(piece.code.start, piece.written.start),
                piece.code.slice(text),
                0,
            ));
            self.buffer.mappings.push(mapping(piece.code.end, piece.written.end));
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
