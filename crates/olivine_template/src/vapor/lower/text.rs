//! Texts, interpolations and comments.
//! Official: `transformText`, `transformComment`.

use olivine_base::text::push_escaped;
use olivine_base::{ByteSet, Fix, Span};

use super::Lowering;
use super::children::Nodes;
use super::place::{Parent, Place};
use crate::arena::ArenaExt;
use crate::ast::{Namespace, Node};
use crate::html;
use crate::vapor::ir::*;
use crate::vapor::value::Value;

/// Whether a browser would find a tag or an entity in it.
fn changes_as_html(text: &str) -> bool {
    let opens_tag = |after: &str| after.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c));
    text.contains(['&', '\r', '\0']) || text.split('<').skip(1).any(opens_tag)
}

impl<'a> Lowering<'_, 'a, '_> {
    /// Adds `text` so that it stays text, in HTML that stands in a string.
    pub(super) fn push_text(&mut self, text: &str) {
        const SPECIAL: ByteSet = ByteSet::of(b"\"&'<>");
        if SPECIAL.find(text.as_bytes(), 0) == text.len() {
            return push_escaped(&mut self.html, text);
        }
        let mut escaped = String::with_capacity(text.len() + 16);
        html::push_escaped(&mut escaped, text);
        push_escaped(&mut self.html, &escaped);
    }

    pub(super) fn text(&mut self, text: &'a str, span: Span, parent: Parent<'a>) -> Part<'a> {
        if !parent.is_block() && !parent.is_created {
            self.push_text(text);
        } else if text.starts_with('<') && (parent.is_created || changes_as_html(text)) {
            // The runtime makes a text node of a template as it is, unless that starts like a tag.
            let part = self.text_node(Namespace::Html);
            self.set_text(&part, self.arena.alloc([self.values.string(text, span)]), false);
            return part;
        } else {
            push_escaped(&mut self.html, text);
        }
        Part::default()
    }

    /// An empty text node that is made by itself.
    pub(super) fn text_node(&mut self, namespace: Namespace) -> Part<'a> {
        let template = Template { html: "", namespace, is_root: false, is_static: false };
        let (id, template) = (self.new_id(), self.take_template(self.html.len(), template));
        Part { id: Some(id), template: Some(template), ..Part::inserted() }
    }

    pub(super) fn set_text(&mut self, node: &Part<'a>, values: &'a [&'a Value<'a>], is_in_once: bool) {
        if let Some(id) = node.id.filter(|_| !values.is_empty()) {
            self.effect(values, is_in_once, id, Action::SetText { values, is_inner: false });
        }
    }

    pub(super) fn comment(&mut self, content: &str, span: Span) -> Part<'a> {
        self.html.push_str("<!--");
        if html::is_escaped_needlessly(content) && self.options.target.fixes(Fix::VAPOR_COMMENT_ESCAPED, span)
        {
            push_escaped(&mut self.html, content);
        } else {
            self.push_text(content);
        }
        self.html.push_str("-->");
        Part { is_comment: true, ..Part::default() }
    }

    /// What the texts and interpolations of a run add up to.
    pub(super) fn run_values(&self, run: Nodes<'a>) -> &'a [&'a Value<'a>] {
        let mut values = self.arena.vec(run.len());
        values.extend(
            run.iter()
                .filter_map(|node| match node.get() {
                    Node::Text(text) => Some(self.values.string(text.content.get(), text.span)),
                    Node::Interpolation(interpolation) => Some(self.values.of(interpolation.value.get())),
                    _ => None,
                })
                .filter(|value| !value.text.is_empty()),
        );
        values.into_arena_slice()
    }

    /// The whole text, if each of the values is a literal.
    pub(super) fn fixed_text(&self, values: &[&'a Value<'a>]) -> Option<&'a str> {
        let literals = values.iter().map(|value| self.values.literal(value, true));
        literals
            .clone()
            .all(|text| text.is_some())
            .then(|| self.arena.alloc_str(&literals.flatten().collect::<String>()))
    }

    /// A run of texts and interpolations that has other siblings, or is at the top of a block.
    pub(super) fn interpolation(&mut self, run: Nodes<'a>, place: &Place<'a>) -> Part<'a> {
        let (values, parent) = (self.run_values(run), place.parent);
        if !parent.is_root() {
            match self.fixed_text(values) {
                _ if values.is_empty() => return Part::default(),
                Some("") if parent.is_block() => {}
                Some(text) => return self.text(text, run[0].get().span(), parent),
                None => {}
            }
        }
        self.html.push(' ');
        let part = Part { id: Some(self.new_id()), is_text: !parent.is_block(), ..Part::default() };
        self.set_text(&part, values, place.is_in_once);
        part
    }

    /// Makes `values` the whole content of an element that is in HTML.
    pub(super) fn set_inner_text(
        &mut self,
        element: &mut Part<'a>,
        values: &'a [&'a Value<'a>],
        is_in_once: bool,
    ) {
        if let Some(text) = self.fixed_text(values) {
            return self.push_text(text);
        }
        self.html.push(' ');
        let id = self.id_of(element);
        self.operation(id, Action::GetText);
        self.effect(values, is_in_once, id, Action::SetText { values, is_inner: true });
    }
}
