//! Writes the forms of JavaScript.
//! Official: `genNode`.

use olivine_base::text::trim_start;
use olivine_js::is_simple_identifier;

use super::printer::Printer;
use crate::output::buffer::Write;
use crate::render::ir::*;

/// Lists longer than this take a line for each item.
const MOST_ON_ONE_LINE: usize = 3;

/// Whether a value is small enough to share a line with the other items of an array.
fn is_inline(value: Js<'_>) -> bool {
    match value {
        Js::Raw(_)
        | Js::Quoted(_)
        | Js::Number(_)
        | Js::Expression(_)
        | Js::Hoisted(..)
        | Js::Concat(_)
        | Js::Text(_) => true,
        Js::Node(crate::ast::Node::TextRun(run)) => !run.is_vnode(),
        Js::Node(node) => node.is_text(),
        _ => false,
    }
}

fn is_blank(value: Js<'_>) -> bool {
    matches!(value, Js::Expression(code) if !code.is_static && trim_start(code.text).is_empty())
}

impl<'a> Printer<'a, '_> {
    pub fn js(&mut self, value: Js<'a>) {
        match value {
            _ if self.buffer.is_full() => {}
            Js::Raw(code) => self.push(code),
            Js::Quoted(text) => self.quoted(text),
            Js::Number(number) => self.number(number),
            Js::Flag(flag) => self.patch_flag(flag),
            Js::Names(names) => {
                self.push("[");
                self.commas(names, |out, name| out.quoted(name));
                self.push("]");
            }
            Js::Expression(expression) => self.expression(expression, "", ""),
            Js::Hoisted(number, span) => self.mapped(span, |out| {
                out.push("_hoisted_");
                out.number(number);
            }),
            Js::Concat(parts) => parts.iter().for_each(|&part| self.operand(part)),
            Js::Later(code) => self.js(code.get()),
            Js::Call(call) => self.call(call),
            Js::Object(properties) => self.object(properties),
            Js::Array(items) => self.array(items.iter().copied()),
            Js::Function(function) => self.function(function),
            Js::Conditional(chain) => self.conditional(
                chain.arms.iter().copied(),
                chain.otherwise.unwrap_or(Js::Raw("undefined")),
                chain.is_multiline,
            ),
            Js::Cache(cache) => self.cached(cache.slot, cache.kind, |out| out.js(cache.value)),
            Js::VNode(vnode) => self.vnode(vnode),
            Js::Text(parts) => self.join(parts, |out| out.push(" + "), |out, &part| out.node(part)),
            Js::Nodes(nodes) => self.array(nodes.iter().map(Js::Node)),
            Js::Node(node) => self.node(node),
            Js::Branches(conditional) => self.branches(conditional),
            Js::Traced(traced) => self.traced(traced, Self::push),
            Js::Template(parts) => self.template_literal(parts),
            Js::Block(statements) => {
                self.join(statements, Self::newline, |out, &statement| out.js(statement))
            }
            Js::If(chain) => self.if_statement(chain),
        }
    }

    /// Writes a value that the syntax cannot do without. A directive's can be blank, as in `v-html=""`.
    #[inline]
    fn operand(&mut self, value: Js<'a>) {
        match value {
            _ if is_blank(value) => self.push("undefined"),
            // Most values are these, and skip the jump in `js`.
            Js::Expression(expression) if !self.buffer.is_full() => self.expression(expression, "", ""),
            _ => self.js(value),
        }
    }

    #[inline]
    pub fn list(&mut self, items: &[Js<'a>]) {
        let Some((&last, others)) = items.split_last() else { return };
        for &item in others {
            self.operand(item);
            self.push(", ");
        }
        self.js(last);
    }

    #[inline]
    pub fn mark_pure(&mut self) {
        if self.is_hoisting {
            self.push("/*@__PURE__*/");
        }
    }

    fn call(&mut self, call: &Call<'a>) {
        self.mark_pure();
        self.mapped(call.span, |out| out.push_all([call.callee, "("]));
        self.list(call.arguments);
        self.push(")");
    }

    fn array(&mut self, items: impl ExactSizeIterator<Item = Js<'a>> + Clone) {
        self.push("[");
        if items.len() <= MOST_ON_ONE_LINE && items.clone().all(is_inline) {
            self.commas(items, Self::js);
        } else {
            self.open("");
            self.lines(items, Self::js);
            self.close("");
        }
        self.push("]");
    }

    fn object(&mut self, properties: &[Property<'a>]) {
        match properties {
            [] => self.push("{}"),
            [only] if only.value.as_simple().is_some() => {
                self.push("{ ");
                self.property(only);
                self.push(" }");
            }
            _ => {
                self.open("{");
                self.lines(properties, Self::property);
                self.close("}");
            }
        }
    }

    fn property(&mut self, property: &Property<'a>) {
        match property.key {
            Js::Expression(key) if key.is_static && is_simple_identifier(key.text) => {
                self.mapped(key.span, |out| out.push(key.text))
            }
            Js::Expression(key) if !is_blank(property.key) => self.expression(key, "[", "]"),
            key => {
                self.push("[");
                self.operand(key);
                self.push("]");
            }
        }
        self.push(": ");
        self.operand(property.value);
    }

    fn function(&mut self, function: &Function<'a>) {
        if function.is_slot {
            self.push("_withCtx(");
        }
        self.mapped(function.span, |out| out.push("("));
        self.list(function.parameters);
        self.push(") => ");
        match function.body.get() {
            Body::Value(value) => self.js(value),
            Body::Return(value) => self.braced("return ", value),
            Body::Statements(statements) => self.block(statements),
        }
        if function.is_slot {
            self.push(if function.is_unscoped.get() { ", undefined, true)" } else { ")" });
        }
    }

    fn block(&mut self, statements: Js<'a>) {
        self.braced("", statements);
    }

    fn braced(&mut self, keyword: &str, statements: Js<'a>) {
        self.open("{");
        self.push(keyword);
        self.js(statements);
        self.close("}");
    }

    /// `a ? b : c ? d : e`. Over several lines, each further test is indented once more.
    pub fn conditional(
        &mut self,
        arms: impl Iterator<Item = (Js<'a>, Js<'a>)>,
        otherwise: Js<'a>,
        is_multiline: bool,
    ) {
        let outer_level = self.buffer.level;
        let gap = |out: &mut Self| if is_multiline { out.newline() } else { out.push(" ") };
        for (test, result) in arms {
            let is_bare = test.as_simple().is_some_and(|test| is_simple_identifier(test.text));
            if is_bare {
                self.operand(test);
            } else {
                self.push("(");
                self.operand(test);
                self.push(")");
            }
            self.buffer.level += usize::from(is_multiline);
            gap(self);
            self.push("? ");
            self.buffer.level += 1;
            self.js(result);
            self.buffer.level -= 1;
            gap(self);
            self.push(": ");
        }
        self.buffer.level += 1;
        self.js(otherwise);
        self.buffer.level = outer_level;
    }

    fn if_statement(&mut self, chain: &Chain<'a>) {
        self.join(
            chain.arms,
            |out| out.push(" else "),
            |out, &(test, body)| {
                out.push("if (");
                out.js(test);
                out.push(") ");
                out.block(body);
            },
        );
        if let Some(body) = chain.otherwise {
            self.push(" else ");
            self.block(body);
        }
    }

    #[inline]
    fn template_text(&mut self, text: &str) {
        let mut copied = 0;
        for special in memchr::memchr3_iter(b'`', b'$', b'\\', text.as_bytes()) {
            self.push_all([&text[copied..special], "\\"]);
            copied = special;
        }
        self.push(&text[copied..]);
    }

    fn template_literal(&mut self, parts: &[Js<'a>]) {
        let is_multiline = parts.len() > MOST_ON_ONE_LINE;
        self.push("`");
        for &part in parts {
            if let Js::Raw(text) = part {
                self.template_text(text);
            } else if let Js::Traced(traced) = part {
                self.traced(traced, Self::template_text);
            } else if is_multiline {
                self.push("$");
                self.block(part);
            } else {
                self.push("${");
                self.js(part);
                self.push("}");
            }
        }
        self.push("`");
    }
}
