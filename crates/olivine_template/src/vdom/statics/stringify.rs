//! Writes long runs of static nodes as one string of HTML, which the browser parses faster than it
//! could make them one by one.
//! Official: `stringifyStatic`.

use std::cell::Cell;

use olivine_base::text::push_escaped as push_js_escaped;
use olivine_base::{Fix, Span};
use olivine_js::constant::{Value, evaluate};

use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::html;
use crate::render::ir::Js;
use crate::vdom::Vdom;

const ENOUGH_NODES: usize = 20;
const ENOUGH_ELEMENTS_WITH_PROPS: usize = 5;

#[derive(Default, Clone, Copy)]
struct Size {
    nodes: usize,
    elements_with_props: usize,
}

/// HTML as a JavaScript expression. It is a string literal, broken where it refers to an asset.
struct Markup {
    code: String,
    /// The HTML that is still to be escaped into `code`.
    html: String,
    /// Where nodes start and end in `code`, and in the source, if they are to be mapped.
    marks: Option<Vec<(usize, u32)>>,
    open: html::OpenTags,
}

impl Markup {
    /// Ends the string literal.
    fn flush(&mut self) {
        push_js_escaped(&mut self.code, &self.html);
        self.code.push('"');
        self.html.clear();
    }

    fn mark(&mut self, offset: u32) {
        if let Some(marks) = &mut self.marks {
            push_js_escaped(&mut self.code, &self.html);
            self.html.clear();
            marks.push((self.code.len(), offset));
        }
    }
}

fn can_write_attribute(name: &str, namespace: Namespace) -> bool {
    let is_known = match namespace {
        Namespace::Html => html::is_html_attribute,
        Namespace::Svg => html::is_svg_attribute,
        Namespace::MathMl => html::is_math_attribute,
    };
    is_known(name) || name.starts_with("data-") || name.starts_with("aria-")
}

/// `toDisplayString(value)`
fn display(value: &Value) -> Option<String> {
    match value {
        Value::Undefined | Value::Null => Some(String::new()),
        Value::Array(_) | Value::Object(_) => value.to_json(2),
        _ => Some(value.to_text()),
    }
}

impl<'a> Vdom<'_, 'a, '_> {
    pub(super) fn stringify_static_runs(&mut self, children: &Children<'a>) {
        let cells = children.cells();
        let (mut kept, mut start) = (0, 0);
        while start < cells.len() {
            let mut size = Size::default();
            let length =
                cells[start..].iter().take_while(|cell| self.add_size(cell.get(), &mut size)).count();
            let run = &cells[start..start + length.max(1)];
            start += run.len();
            let is_long =
                size.nodes >= ENOUGH_NODES || size.elements_with_props >= ENOUGH_ELEMENTS_WITH_PROPS;
            let joined = is_long.then(|| self.static_run(run)).flatten();
            for cell in &run[..if joined.is_some() { 1 } else { run.len() }] {
                cells[kept].set(joined.unwrap_or(cell.get()));
                kept += 1;
            }
        }
        children.truncate(kept);
    }

    /// Adds the size of `node` to `size`, if the node is static and can be written as HTML.
    fn add_size(&self, node: Node<'a>, size: &mut Size) -> bool {
        let mut total = Size { nodes: size.nodes + 1, ..*size };
        let can_write = self.static_code(node).is_some()
            && node.as_element().is_none_or(|element| {
                // Outside their table, the parser would drop these.
                let is_table_part = matches!(
                    element.tag.get(),
                    "caption" | "thead" | "tr" | "th" | "tbody" | "td" | "tfoot" | "colgroup" | "col"
                );
                !is_table_part
                    && element.directive(DirectiveKind::Once).is_none()
                    && self.add_element_size(element, &mut total)
            });
        if can_write {
            *size = total;
        }
        can_write
    }

    fn add_element_size(&self, element: &Element<'a>, size: &mut Size) -> bool {
        size.nodes += element.children.len();
        size.elements_with_props += usize::from(!element.props.is_empty());
        element.props.iter().all(|prop| self.can_write_prop(element, prop))
            && element
                .children
                .iter()
                .filter_map(Node::as_element)
                .all(|child| self.add_element_size(child, size))
    }

    fn can_write_prop(&self, element: &Element<'a>, prop: Prop<'a>) -> bool {
        let Some(name) = prop.sets() else { return true };
        let tag = element.tag.get();
        can_write_attribute(name, element.namespace)
            && prop.as_directive().and_then(|binding| binding.value).is_none_or(|value| {
                // These are set as properties, with values that need not be strings.
                let is_property = (html::is_switch(name, self.options.target)
                    && self.options.target.stringifies_switches_by_value()
                    && self.build.is_custom_element(tag))
                    || (tag == "option" && name == "value" && element.namespace == Namespace::Html);
                !value.is_compound() && value.constancy == Constancy::Stringifiable && !is_property
            })
    }

    /// The node for a run, unless one of its values can only be worked out at run time.
    fn static_run(&mut self, run: &[Cell<Node<'a>>]) -> Option<Node<'a>> {
        let marks = self.build.options.maps_html().then(Vec::new);
        let mut markup =
            Markup { code: "\"".to_owned(), html: String::new(), marks, open: html::OpenTags::empty() };
        for node in run.iter().map(Cell::get) {
            let length = |markup: &Markup| markup.code.len() + markup.html.len();
            let before = length(&markup);
            self.write_node(&mut markup, node)?;
            // An empty text makes no node, and hydration would count one too many.
            if length(&markup) == before && self.reads_otherwise(node.span()) {
                return None;
            }
        }
        markup.flush();
        let html = self.build.traced(&markup.code, markup.marks.as_deref().unwrap_or_default());
        let code = self.build.call(Helper::CreateStatic, &[html, Js::Number(run.len() as u32)]);
        let span = Span::new(run.first()?.get().span().start, run.last()?.get().span().end);
        let nodes = self.arena.collect(run.iter().map(Cell::get));
        let joined = &*self.arena.alloc(StaticRun { span, nodes, id: NodeId::unset() });
        self.codes.set_code(&joined.id, code);
        Some(Node::StaticRun(joined))
    }

    fn value_of(&self, expression: &Expression<'a>) -> Option<Value> {
        if expression.is_static {
            Some(Value::String(expression.text.to_owned()))
        } else {
            evaluate(self.arena, expression.text)
        }
    }

    /// Whether to mend the node at `span`, whose official HTML a browser reads as something else.
    fn reads_otherwise(&self, span: Span) -> bool {
        self.options.target.fixes(Fix::STATIC_HTML_DIFFERS, span)
    }

    fn starts_with_newline(&self, node: Option<Node<'a>>) -> bool {
        match node {
            Some(Node::TextRun(run)) => {
                let is_empty = |part: &Node<'a>| matches!(part, Node::Interpolation(it) if self.value_of(it.value.get()).and_then(|it| display(&it)).is_some_and(|it| it.is_empty()));
                self.starts_with_newline(run.parts.iter().copied().find(|part| !is_empty(part)))
            }
            Some(Node::Text(text)) => text.content.get().starts_with('\n'),
            Some(Node::Interpolation(it)) => {
                self.value_of(it.value.get()).is_some_and(|it| it.to_text().starts_with('\n'))
            }
            _ => false,
        }
    }

    fn write_node(&self, out: &mut Markup, node: Node<'a>) -> Option<()> {
        if let Node::TextRun(run) = node {
            return run.parts.iter().try_for_each(|&part| self.write_node(out, part));
        }
        out.mark(node.span().start);
        match node {
            Node::Element(element) => self.write_element(out, element)?,
            Node::Text(text) => html::push_escaped(&mut out.html, text.content.get()),
            Node::Comment(comment) => {
                let content = comment.content.get();
                if html::is_escaped_needlessly(content) && self.reads_otherwise(comment.span) {
                    out.html.extend(["<!--", content, "-->"]);
                } else {
                    out.html.push_str("<!--");
                    html::push_escaped(&mut out.html, content);
                    out.html.push_str("-->");
                }
            }
            Node::Interpolation(interpolation) => {
                html::push_escaped(&mut out.html, &display(&self.value_of(interpolation.value.get())?)?)
            }
            _ => return None,
        }
        out.mark(node.span().end);
        Some(())
    }

    fn write_element(&self, out: &mut Markup, element: &Element<'a>) -> Option<()> {
        let (tag, span, open) = (element.tag.get(), element.span.get(), out.open);
        let sets_property = matches!(tag, "select" | "textarea") && element.prop("value").is_some();
        if (sets_property || open.reject(tag))
            && element.namespace == Namespace::Html
            && self.reads_otherwise(span)
        {
            return None;
        }
        out.html.extend(["<", tag]);
        let mut content = None;
        for prop in element.props.iter() {
            match prop {
                Prop::Attribute(attribute) => html::push_attribute(
                    &mut out.html,
                    attribute.name.text,
                    attribute.value.map(|value| value.text),
                ),
                Prop::Directive(directive) => match directive.kind {
                    DirectiveKind::Bind => {
                        self.write_binding(out, directive.bound_name()?, directive.value?)?
                    }
                    DirectiveKind::Html => {
                        content = Some(
                            Some(self.value_of(directive.value?)?)
                                .filter(|it| {
                                    if self.options.target.stringifies_falsy_html() {
                                        !it.is_nullish()
                                    } else {
                                        it.is_truthy()
                                    }
                                })
                                .map(|it| it.to_text())
                                .unwrap_or_default(),
                        )
                    }
                    DirectiveKind::Text => html::push_escaped(
                        content.insert(String::new()),
                        &display(&self.value_of(directive.value?)?)?,
                    ),
                    _ => {}
                },
            }
        }
        if let Some(scope_id) = self.build.scope_id {
            html::push_attribute(&mut out.html, scope_id, None);
        }
        out.html.push('>');
        if element.drops_first_newline()
            && content
                .as_ref()
                .map_or_else(|| self.starts_with_newline(element.children.get(0)), |it| it.starts_with('\n'))
            && self.reads_otherwise(span)
        {
            out.html.push('\n');
        }
        out.open = open.inside(tag);
        match content {
            Some(content) => out.html.push_str(&content),
            None => element.children.iter().try_for_each(|child| self.write_node(out, child))?,
        }
        out.open = open;
        if !html::is_void_tag(tag) {
            out.html.extend(["</", tag, ">"]);
        }
        Some(())
    }

    fn write_binding(&self, out: &mut Markup, name: &str, value: &Expression<'a>) -> Option<()> {
        // The only stringifiable values that start like this are the variables of imported assets.
        if !value.is_static && value.text.starts_with('_') {
            out.html.extend([" ", name, "=\""]);
            out.flush();
            out.code.extend([" + ", value.text, " + \""]);
            out.html.push('"');
            return Some(());
        }
        let is_written_false = value.text == "false";
        let value = self.value_of(value)?;
        let may_be_off = self.options.target.stringifies_switches_by_value()
            || is_written_false
            || (name == "hidden"
                && matches!(value, Value::Number(_))
                && self.options.target.knows_hidden_until_found());
        let is_off = html::is_switch(name, self.options.target)
            && may_be_off
            && !value.is_truthy()
            && value != Value::String(String::new());
        if !value.is_nullish() && !is_off {
            let text = match name {
                "class" => html::normalize_class(&value),
                "style" => html::style_to_css(&value, self.options.target),
                _ => value.to_text(),
            };
            html::push_attribute(&mut out.html, name, Some(&text));
        }
        Some(())
    }
}
