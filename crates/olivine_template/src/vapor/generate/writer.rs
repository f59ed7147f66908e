//! The buffer: text, layout, mappings, and the moving of code that was written out of order.

use olivine_base::source_map::Mapping;
use olivine_base::text::{push_line_break, push_number, push_quoted};
use olivine_base::{Span, limits};
use olivine_js::is_simple_identifier;

use super::Generator;
use crate::ast::Expression;
use crate::vapor::ir::Id;

/// A place in the code.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub offset: usize,
    mappings: usize,
}

/// The later arguments of a call. One that is left out needs a placeholder only if another follows.
pub(super) struct Arguments {
    placeholder: &'static str,
    skipped: u32,
}

impl Arguments {
    pub fn or(placeholder: &'static str) -> Self {
        Self { placeholder, skipped: 0 }
    }

    /// Starts the next argument if `is_given`, and returns that.
    #[inline]
    pub fn next(&mut self, out: &mut Generator<'_, '_>, is_given: bool) -> bool {
        if !is_given {
            self.skipped += 1;
            return false;
        }
        for _ in 0..std::mem::take(&mut self.skipped) {
            out.push_all([", ", self.placeholder]);
        }
        out.push(", ");
        true
    }

    #[inline]
    pub fn text(&mut self, out: &mut Generator<'_, '_>, text: Option<&str>) {
        if self.next(out, text.is_some()) {
            out.push(text.unwrap_or_default());
        }
    }

    /// The sum of the flags that are set, with their names in a comment.
    pub fn flags(&mut self, out: &mut Generator<'_, '_>, flags: &[(bool, u32, &str)]) {
        let set = flags.iter().filter(|flag| flag.0);
        if self.next(out, set.clone().next().is_some()) {
            out.number(set.clone().map(|flag| flag.1).sum::<u32>());
            out.push(" /* ");
            out.commas(set, |out, flag| out.push(flag.2));
            out.push(" */");
        }
    }
}

impl Generator<'_, '_> {
    /// Past the limit, nothing that can grow faster than the source is written.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.code.len() + self.moved.len() > limits::OUTPUT_BYTES || self.too_large.is_some()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: &str) {
        self.code.push_str(text);
    }

    #[inline(always)]
    pub(super) fn push_all<const N: usize>(&mut self, parts: [&str; N]) {
        for part in parts {
            self.push(part);
        }
    }

    pub(super) fn quoted(&mut self, text: &str) {
        push_quoted(&mut self.code, text);
    }

    /// The key of a property.
    pub(super) fn key(&mut self, name: &str) {
        if is_simple_identifier(name) { self.push(name) } else { self.quoted(name) }
    }

    #[inline]
    pub(super) fn number(&mut self, number: u32) {
        push_number(&mut self.code, number);
    }

    pub(super) fn node(&mut self, id: Id) {
        self.code.push('n');
        self.number(id);
    }

    /// Starts a line with `const n1 = `.
    pub(super) fn declare_node(&mut self, id: Id) {
        self.newline();
        self.push("const n");
        self.number(id);
        self.push(" = ");
    }

    pub(super) fn newline(&mut self) {
        let level = if self.is_full() { 0 } else { self.level };
        push_line_break(&mut self.code, level);
    }

    #[inline]
    pub(super) fn open(&mut self, bracket: &str) {
        self.push(bracket);
        self.level += 1;
        self.newline();
    }

    #[inline]
    pub(super) fn close(&mut self, bracket: &str) {
        self.level -= 1;
        self.newline();
        self.push(bracket);
    }

    #[inline]
    pub(super) fn next_item(&mut self) {
        self.push(",");
        self.newline();
    }

    #[inline]
    pub(super) fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            write(self, item);
        }
    }

    /// Each item on a line of its own.
    #[inline]
    pub(super) fn lines<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.next_item();
            }
            write(self, item);
        }
    }

    pub(super) fn strings(&mut self, items: &[&str]) {
        self.push("[");
        for (index, item) in items.iter().enumerate() {
            self.push(if index > 0 { "," } else { "" });
            self.quoted(item);
        }
        self.push("]");
    }

    /// `{ trim: true }`
    pub(super) fn modifiers(&mut self, modifiers: &[Expression<'_>]) {
        self.push("{ ");
        self.commas(modifiers, |out, modifier| {
            out.key(modifier.text);
            out.push(": true");
        });
        self.push(" }");
    }

    /// Maps the code from `start` on to `span`.
    #[inline]
    pub(super) fn map(&mut self, start: usize, span: Span) {
        if self.options.source_map && span.start < span.end {
            self.mappings.extend([
                Mapping::new(start as u32, span.start),
                Mapping::new(self.code.len() as u32, span.end),
            ]);
        }
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { offset: self.code.len(), mappings: self.mappings.len() }
    }

    /// Moves the code from `from` on back to `to`.
    pub(super) fn move_back(&mut self, from: Mark, to: Mark) {
        if from.offset == to.offset {
            return;
        }
        let later = self.mappings.split_off(from.mappings);
        let start = self.moved.len();
        self.set_aside(from.offset);
        self.put_back(start, to);
        let distance = (from.offset - to.offset) as u32;
        if !later.is_empty() {
            let moved = later.into_iter().map(|it| Mapping { generated: it.generated - distance, ..it });
            self.mappings.splice(to.mappings..to.mappings, moved);
        }
    }

    /// Takes the code from `offset` on, which has no mappings, out of the buffer.
    pub(super) fn set_aside(&mut self, offset: usize) {
        self.moved.push_str(&self.code[offset..]);
        self.code.truncate(offset);
    }

    /// Inserts what has been set aside since [`Self::moved`] had the length `start`.
    pub(super) fn put_back(&mut self, start: usize, to: Mark) {
        let text = &self.moved[start..];
        self.code.insert_str(to.offset, text);
        self.mappings[to.mappings..].iter_mut().for_each(|mapping| mapping.generated += text.len() as u32);
        self.moved.truncate(start);
    }

    /// Runs `write` only for the helpers that it uses.
    pub(super) fn rehearse(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.mark();
        write(self);
        self.too_large = self.too_large.or(self.is_full().then_some(Span::at(0)));
        self.code.truncate(start.offset);
        self.mappings.truncate(start.mappings);
    }
}
