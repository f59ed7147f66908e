//! Writes the parts of nodes that callbacks read. `js/compiler-dom/callbacks/node-reply.ts` reads them.
//!
//! A place is its start and its end, in UTF-16 units. JavaScript works out lines and columns.

use olivine::template::ast::*;
use olivine::{LineIndex, Span};

use super::write_tree::parts_of;
use crate::reply::Reply;

/// The bits of the number that starts an expression. Its constancy comes above them. Zero is no expression.
mod expression_bit {
    pub const PRESENT: usize = 1;
    pub const STATIC: usize = 2;
    pub const IDENTIFIER: usize = 4;
    pub const COMPOUND: usize = 8;
    pub const CONSTANCY: usize = 16;
}

/// The entry of a node in a table by handles, which grows as it has to.
pub(super) fn entry_of<T: Clone + Default>(table: &mut Vec<T>, handle: u32) -> &mut T {
    let index = handle as usize;
    if table.len() <= index {
        table.resize((index + 1).next_power_of_two().max(64), T::default());
    }
    &mut table[index]
}

pub(super) struct NodeReply<'l> {
    lines: &'l LineIndex<'l>,
    pub fields: Reply,
}

impl<'l> NodeReply<'l> {
    pub fn new(lines: &'l LineIndex<'l>) -> Self {
        Self { lines, fields: Reply::new(String::with_capacity(512)) }
    }

    pub fn finish(self) -> String {
        self.fields.into_fields()
    }

    fn place(&mut self, span: Span) {
        for offset in [span.start, span.end] {
            self.fields.number(self.lines.utf16_offset(offset) as usize);
        }
    }

    /// The fields of a node that the compiler never changes.
    pub fn head(&mut self, node: Node<'_>) {
        self.place(node.span());
        match node {
            Node::Element(element) => {
                let (kind, namespace) = (element.kind.get() as usize, element.namespace as usize);
                self.fields.number(kind | namespace << 2 | usize::from(element.is_self_closing) << 4);
                self.fields.text(element.tag.get());
            }
            Node::Text(text) | Node::Comment(text) => self.fields.text(text.content.get()),
            Node::Branch(branch) => {
                self.expression(branch.condition);
                self.fields.number(branch.is_template.into());
            }
            Node::For(each) => self.loop_head(each.head),
            _ => {}
        }
    }

    /// It starts with 0 for an attribute, 1 for one with a value, 2 for a directive and 3 for a loop.
    pub fn prop(&mut self, prop: Prop<'_>) {
        match prop {
            Prop::Attribute(attribute) => {
                self.fields.number(attribute.value.is_some().into());
                self.place(attribute.span);
                for part in [Some(attribute.name), attribute.value].into_iter().flatten() {
                    self.fields.text(part.text);
                    self.place(part.span);
                }
            }
            Prop::Directive(directive) => {
                self.fields.number(2 + usize::from(directive.loop_head.is_some()));
                self.place(directive.span);
                self.fields.text(directive.name);
                self.fields.text(directive.raw_name);
                self.expression(directive.value);
                self.expression(directive.argument);
                self.fields.number(directive.modifiers.len());
                directive.modifiers.iter().for_each(|modifier| self.expression(Some(modifier)));
                directive.loop_head.into_iter().for_each(|head| self.loop_head(head));
            }
        }
    }

    fn loop_head(&mut self, head: &LoopHead<'_>) {
        self.expression(Some(head.source));
        head.aliases.into_iter().for_each(|alias| self.expression(alias));
    }

    /// A compound expression has its text as it was written, and then parts. Code among those starts with 0.
    pub fn expression(&mut self, expression: Option<&Expression<'_>>) {
        use expression_bit::*;
        let Some(expression) = expression else { return self.fields.number(0) };
        let bit = |bit, is_set: bool| if is_set { bit } else { 0 };
        self.fields.number(
            PRESENT
                | bit(STATIC, expression.is_static)
                | bit(IDENTIFIER, expression.is_identifier())
                | bit(COMPOUND, expression.is_compound())
                | (CONSTANCY * expression.constancy as usize),
        );
        self.place(expression.span);
        if !expression.is_compound() {
            return self.fields.text(expression.text);
        }
        self.fields.text(expression.written().text);
        let parts = parts_of(expression);
        self.fields.number(parts.len());
        for part in parts {
            self.expression(part.as_ref().ok());
            part.err().into_iter().for_each(|code| self.fields.text(code));
        }
    }
}
