//! The buffer that every back end writes its code to: `createCodegenContext`.

use olivine_base::source_map::Mapping;
use olivine_base::text::{code_buffer, push_line_break, push_number, push_quoted};
use olivine_base::{Span, limits};
use olivine_js::is_simple_identifier;

use crate::analysis::assets::Import;
use crate::analysis::tags::push_asset_variable;
use crate::arena::Arena;
use crate::ast::Expression;

#[derive(Default)]
pub(crate) struct Buffer {
    pub code: String,
    pub mappings: Vec<Mapping>,
    pub has_map: bool,
    /// How far new lines are indented.
    pub level: usize,
    /// The offset after the last line break that was added to end a comment. The layout's own replaces it.
    pub comment_end: usize,
    /// Code that is on its way to an earlier place.
    pub moved: String,
    /// The place in the source at which a limit was passed.
    pub too_large: Option<Span>,
}

/// A place in the code.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub offset: usize,
    /// How many mappings come before it.
    pub mappings: usize,
}

/// The later arguments of a call. One that is left out needs a placeholder only if another follows.
pub(crate) struct Arguments {
    placeholder: &'static str,
    skipped: u32,
}

impl Arguments {
    pub fn or(placeholder: &'static str) -> Self {
        Self { placeholder, skipped: 0 }
    }

    /// Starts the next argument if `is_given`, and returns that.
    #[inline]
    pub fn next(&mut self, out: &mut impl Write, is_given: bool) -> bool {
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
    pub fn text(&mut self, out: &mut impl Write, text: Option<&str>) {
        if self.next(out, text.is_some()) {
            out.push(text.unwrap_or_default());
        }
    }

    /// The sum of the flags that are set, with their names in a comment.
    pub fn flags(&mut self, out: &mut impl Write, flags: &[(bool, u32, &str)]) {
        let set = flags.iter().filter(|flag| flag.0);
        if self.next(out, set.clone().next().is_some()) {
            out.number(set.clone().map(|flag| flag.1).sum::<u32>());
            out.push(" /* ");
            out.commas(set, |out, flag| out.push(flag.2));
            out.push(" */");
        }
    }
}

impl Buffer {
    /// For a template of `size` bytes.
    pub fn new(size: usize, has_map: bool) -> Self {
        Self { code: code_buffer(2048 + size * 2), has_map, ..Self::default() }
    }

    /// The code that `write` lays out, in `arena`.
    pub fn text(arena: &Arena, write: impl FnOnce(&mut Self)) -> &str {
        let mut buffer = Self::default();
        write(&mut buffer);
        arena.alloc_str(&buffer.code)
    }

    /// Past the limit, nothing that can grow faster than the source is written, and the caller reports it.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.code.len() + self.moved.len() > limits::OUTPUT_BYTES || self.too_large.is_some()
    }

    #[inline]
    pub fn maps(&self, span: Span) -> bool {
        self.has_map && span.start < span.end
    }

    /// Maps the code from `start` on to `span`.
    #[inline]
    pub fn map(&mut self, start: usize, span: Span) {
        if self.maps(span) {
            self.mappings.extend([
                Mapping::new(start as u32, span.start),
                Mapping::new(self.code.len() as u32, span.end),
            ]);
        }
    }

    #[inline]
    pub fn position(&self) -> Position {
        Position { offset: self.code.len(), mappings: self.mappings.len() }
    }

    /// Moves the code from `from` on back to `to`.
    pub fn move_back(&mut self, from: Position, to: Position) {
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
    pub fn set_aside(&mut self, offset: usize) {
        self.moved.push_str(&self.code[offset..]);
        self.code.truncate(offset);
    }

    /// Inserts what has been set aside since [`Self::moved`] had the length `start`.
    pub fn put_back(&mut self, start: usize, to: Position) {
        let text = &self.moved[start..];
        self.code.insert_str(to.offset, text);
        self.mappings[to.mappings..].iter_mut().for_each(|mapping| mapping.generated += text.len() as u32);
        self.moved.truncate(start);
    }
}

/// What holds a [`Buffer`], and so can lay out code.
pub(crate) trait Write: Sized {
    fn buffer(&mut self) -> &mut Buffer;

    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.buffer().code.push_str(text);
    }

    #[inline(always)]
    fn push_all<const N: usize>(&mut self, parts: [&str; N]) {
        for part in parts {
            self.push(part);
        }
    }

    fn quoted(&mut self, text: &str) {
        push_quoted(&mut self.buffer().code, text);
    }

    /// The key of a property.
    fn key(&mut self, name: &str) {
        if is_simple_identifier(name) { self.push(name) } else { self.quoted(name) }
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) {
        push_number(&mut self.buffer().code, number);
    }

    #[inline]
    fn open(&mut self, bracket: &str) {
        self.push(bracket);
        self.buffer().level += 1;
        self.newline();
    }

    #[inline]
    fn close(&mut self, bracket: &str) {
        self.buffer().level -= 1;
        self.newline();
        self.push(bracket);
    }

    #[inline]
    fn next_item(&mut self) {
        self.push(",");
        self.newline();
    }

    fn strings(&mut self, items: &[&str]) {
        self.push("[");
        self.join(items, |out| out.push(","), |out, item| out.quoted(item));
        self.push("]");
    }

    /// `{ trim: true }`
    fn modifiers(&mut self, modifiers: &[Expression<'_>]) {
        self.push("{ ");
        self.commas(modifiers, |out, modifier| {
            out.key(modifier.text);
            out.push(": true");
        });
        self.push(" }");
    }

    fn newline(&mut self) {
        let buffer = self.buffer();
        if buffer.code.len() == buffer.comment_end {
            buffer.code.pop();
        }
        let level = if buffer.is_full() { 0 } else { buffer.level };
        push_line_break(&mut buffer.code, level);
    }

    /// Writes each item, with `separate` between them.
    #[inline]
    fn join<T>(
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
    fn commas<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) {
        self.join(items, |out| out.push(", "), write);
    }

    /// Each item on a line of its own.
    #[inline]
    fn lines<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) {
        self.join(items, Self::next_item, write);
    }

    /// Maps the start and the end of what `write` writes to those of `span`.
    #[inline]
    fn mapped(&mut self, span: Span, write: impl FnOnce(&mut Self)) {
        let start = self.buffer().code.len();
        write(self);
        self.buffer().map(start, span);
    }

    /// Runs `write` only for the helpers that it uses.
    fn dry_run(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.buffer().position();
        write(self);
        let buffer = self.buffer();
        buffer.too_large = buffer.too_large.or(buffer.is_full().then_some(Span::at(0)));
        buffer.code.truncate(start.offset);
        buffer.mappings.truncate(start.mappings);
    }

    /// Writes an import, and then `end`. Returns the place of its specifier.
    fn import(&mut self, import: &Import<'_>, end: &str) -> Span {
        self.push_all(["import ", import.binding, " from "]);
        let start = self.buffer().code.len();
        self.push_all(["'", import.path, "'", end]);
        Span::of(start..start + import.path.len() + 2)
    }

    /// The variable for a component, a directive or a filter that is looked up at run time.
    fn asset_variable(&mut self, prefix: &str, name: &str) {
        push_asset_variable(&mut self.buffer().code, prefix, name);
    }

    /// `const _component_A = _resolveComponent("A")`. A `name` that ends in `__self` may be the component's own.
    fn look_up(&mut self, prefix: &str, variable: &str, resolve: &str, name: &str) {
        let own_name = name.strip_suffix("__self");
        self.push("const ");
        self.asset_variable(prefix, variable);
        self.push_all([" = ", resolve, "("]);
        self.quoted(own_name.unwrap_or(name));
        self.push(if own_name.is_some() { ", true)" } else { ")" });
    }
}

impl Write for Buffer {
    #[inline(always)]
    fn buffer(&mut self) -> &mut Buffer {
        self
    }
}
