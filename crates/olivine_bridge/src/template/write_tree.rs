//! Writes nodes as JSON, in the official compiler's shape.

use olivine::template::ast::*;
use olivine::{LineIndex, Span};
use olivine_base::text::{push_number, push_quoted};

/// The official `NodeTypes`.
pub(super) fn node_type(node: Node<'_>) -> u32 {
    match node {
        Node::Root(_) => 0,
        Node::Element(_) => 1,
        Node::Text(_) => 2,
        Node::Comment(_) => 3,
        Node::Interpolation(_) => 5,
        Node::If(_) => 9,
        Node::Branch(_) => 10,
        Node::For(_) => 11,
        Node::TextRun(run) if !run.is_vnode() => 8,
        _ => 12,
    }
}

/// A lone text that is its parent's whole content stays a text upstream.
pub(super) fn as_upstream(node: Node<'_>) -> Node<'_> {
    match node {
        Node::TextRun(run @ &TextRun { parts: &[only], .. }) if !run.is_vnode() => only,
        _ => node,
    }
}

pub(super) struct TreeWriter<'l> {
    lines: &'l LineIndex<'l>,
    json: String,
}

impl<'l> TreeWriter<'l> {
    pub fn new(lines: &'l LineIndex<'l>) -> Self {
        Self { lines, json: String::new() }
    }

    /// A node that has not been transformed, with all that it holds.
    pub fn whole(mut self, node: Node<'_>) -> String {
        self.tree(node);
        self.json
    }

    fn key(&mut self, name: &str) {
        self.json.extend([",\"", name, "\":"]);
    }

    fn text(&mut self, name: &str, value: &str) {
        self.key(name);
        push_quoted(&mut self.json, value);
    }

    fn number(&mut self, name: &str, value: u32) {
        self.key(name);
        push_number(&mut self.json, value);
    }

    fn boolean(&mut self, name: &str, value: bool) {
        self.key(name);
        self.json.push_str(if value { "true" } else { "false" });
    }

    fn list<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.key(name);
        self.json.push('[');
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.json.push(',');
            }
            write(self, item);
        }
        self.json.push(']');
    }

    fn place(&mut self, name: &str, span: Span) {
        self.key(name);
        for (open, offset) in [("{\"start\":{\"column\":", span.start), (",\"end\":{\"column\":", span.end)] {
            let position = self.lines.position(offset);
            self.json.push_str(open);
            push_number(&mut self.json, position.column);
            self.number("line", position.line);
            self.number("offset", position.offset);
            self.json.push('}');
        }
        self.json.push('}');
    }

    fn start(&mut self, node_type: u32, span: Span) {
        self.json.push_str("{\"type\":");
        push_number(&mut self.json, node_type);
        self.place("loc", span);
    }

    fn tree(&mut self, node: Node<'_>) {
        self.open(node);
        if let Node::Element(element) = node {
            self.list("props", element.props.iter(), Self::prop);
        }
        if let Some(children) = node.children() {
            self.list("children", children.iter(), Self::tree);
        }
        self.json.push('}');
    }

    fn open(&mut self, node: Node<'_>) {
        self.start(node_type(node), node.span());
        match node {
            Node::Element(element) => {
                self.text("tag", element.tag.get());
                self.number("ns", element.namespace as u32);
                self.number("tagType", element.kind.get() as u32);
                if element.is_self_closing {
                    self.boolean("isSelfClosing", true);
                }
                if let Some(inner) = element.inner_span.get() {
                    self.place("innerLoc", inner);
                }
            }
            Node::Text(text) | Node::Comment(text) => self.text("content", text.content.get()),
            Node::Interpolation(interpolation) => self.field("content", Some(interpolation.value.get())),
            _ => {}
        }
    }

    fn loop_head(&mut self, head: &LoopHead<'_>) {
        self.field("source", Some(head.source));
        ["value", "key", "index"]
            .into_iter()
            .zip(head.aliases)
            .for_each(|(name, alias)| self.field(name, alias));
    }

    fn prop(&mut self, prop: Prop<'_>) {
        match prop {
            Prop::Attribute(attribute) => {
                self.start(6, attribute.span);
                self.text("name", attribute.name.text);
                self.place("nameLoc", attribute.name.span);
                if let Some(value) = attribute.value {
                    self.key("value");
                    self.tree(Node::Text(&Text::new(value.text, value.span)));
                }
            }
            Prop::Directive(directive) => {
                self.start(7, directive.span);
                self.text("name", directive.name);
                if !directive.raw_name.is_empty() {
                    self.text("rawName", directive.raw_name);
                }
                self.field("exp", directive.value);
                self.field("arg", directive.argument);
                self.list("modifiers", directive.modifiers, Self::expression);
                if let Some(head) = directive.loop_head {
                    self.key("forParseResult");
                    self.json.push_str("{\"finalized\":false");
                    self.loop_head(head);
                    self.json.push('}');
                }
            }
        }
        self.json.push('}');
    }

    fn field(&mut self, name: &str, expression: Option<&Expression<'_>>) {
        if let Some(expression) = expression {
            self.key(name);
            self.expression(expression);
        }
    }

    fn expression(&mut self, expression: &Expression<'_>) {
        if expression.is_compound() {
            self.start(8, expression.span);
            self.list("children", parts_of(expression), |out, part| match part {
                Ok(identifier) => out.expression(&identifier),
                Err(code) => push_quoted(&mut out.json, code),
            });
        } else {
            self.start(4, expression.span);
            self.text("content", expression.text);
            self.boolean("isStatic", expression.is_static);
            self.number("constType", expression.constancy as u32);
            if expression.is_identifier() {
                self.json.push_str(",\"ast\":null");
            }
        }
        self.json.push('}');
    }
}

/// The identifiers of a compound expression, and the code between them.
pub(super) fn parts_of<'a>(expression: &Expression<'a>) -> Vec<Result<Expression<'a>, &'a str>> {
    let mut parts = Vec::new();
    let mut copied = 0;
    for piece in expression.pieces() {
        let constancy = if piece.is_constant { Constancy::Stringifiable } else { Constancy::Dynamic };
        let identifier =
            Expression::code(piece.code.slice(expression.text), piece.written.shifted(expression.span.start));
        parts.extend([
            Err(&expression.text[copied..piece.code.start as usize]),
            Ok(identifier.with_constancy(constancy)),
        ]);
        copied = piece.code.end as usize;
    }
    parts.push(Err(&expression.text[copied..]));
    parts.retain(|part| !matches!(part, Err("")));
    parts
}
