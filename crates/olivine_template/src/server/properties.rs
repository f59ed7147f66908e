//! Props that the client sets as DOM properties, and that are no attributes in HTML.
//! Official: `ssrTransformElement`.

use olivine_base::{Fix, Span};

use super::Server;
use super::attributes::attribute_of_property;
use super::options::displayed;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::html;
use crate::render::Builder;
use crate::render::ir::Js;

/// Written after an expression for a string, it doubles a line break at the start.
const KEEP_NEWLINE: &str = r#".replace(/^[\n\r]/, "\n$&")"#;

/// Whether setting the property `name` also sets an attribute.
fn is_reflected(name: &str) -> bool {
    let name = attribute_of_property(name).map_or_else(|| name.to_ascii_lowercase(), str::to_owned);
    html::is_html_attribute(&name)
        || html::is_boolean_attribute(&name, olivine_base::Target::default())
        || matches!(&*name, "fetchpriority" | "inputmode" | "nonce" | "part" | "popover" | "role")
}

impl<'a> Builder<'a, '_> {
    /// Turns `:innerHTML` into `v-html` and the like, and drops the properties that HTML cannot carry.
    #[inline]
    pub(super) fn translate_properties(&self, element: &Element<'a>) {
        let is_property = |prop: Prop<'a>| {
            prop.as_directive().is_some_and(|it| {
                it.bound_name().is_some_and(|name| {
                    !it.modifiers.is_empty()
                        || html::is_content_property(name)
                        || html::is_property_only(element.tag.get(), name)
                })
            })
        };
        if element.props.iter().any(is_property) {
            let translated = element.props.iter().filter_map(|prop| self.translate(element, prop));
            element.props.set(List::collect(self.arena, translated));
        }
    }

    #[cold]
    fn translate(&self, element: &Element<'a>, prop: Prop<'a>) -> Option<Prop<'a>> {
        let binding = prop.as_directive().filter(|it| !it.has_modifier("attr") && it.value.is_some());
        let Some((binding, name)) = binding.and_then(|it| Some((it, it.bound_name()?))) else {
            return Some(prop);
        };
        let (target, is_plain) = (self.options.target, element.is(ElementKind::Plain));
        if html::is_content_property(name) {
            // The runtime renders the content of a vnode, and the code for a custom directive looks for it too.
            let is_rendered = !is_plain
                || (!self.renders_html && name != "innerText")
                || (name != "innerText"
                    && element.children.is_empty()
                    && element.directive(DirectiveKind::Custom).is_some()
                    && target.renders_directive_content());
            if is_rendered
                || html::is_void_tag(element.tag.get())
                || !target.fixes(Fix::SERVER_CONTENT_AS_ATTRIBUTE, binding.span)
            {
                return Some(prop);
            }
            let directive = Directive::new(if name == "innerHTML" { "html" } else { "text" }, binding.span);
            return Some(Prop::Directive(self.arena.alloc(Directive { value: binding.value, ..directive })));
        }
        let has_no_attribute = (binding.has_modifier("prop") && !is_reflected(name))
            || (is_plain && html::is_property_only(element.tag.get(), name));
        (!has_no_attribute || !target.fixes(Fix::SERVER_PROPERTY_AS_ATTRIBUTE, binding.span)).then_some(prop)
    }
}

impl<'a> Server<'_, 'a, '_> {
    /// Gives a `<pre>` or a `<textarea>` a line break to lose, if its `content` or its first child starts with one.
    #[cold]
    pub(super) fn keep_first_newline(&mut self, element: &Element<'a>, content: &mut Option<Js<'a>>) {
        let is_bound = element.directives().any(|it| {
            matches!(it.kind, DirectiveKind::Model | DirectiveKind::Text | DirectiveKind::Html)
                || it.bound_name() == Some("value")
        });
        let has_newline = match *content {
            Some(Js::Raw(text)) => text.starts_with(['\n', '\r']),
            _ => element.starts_with_dropped_newline(),
        };
        // Hydration expects the line break to be lost from content that is text alone. Where the template has it,
        // the client makes a text node. It cannot do that for every `<pre>{{ code }}</pre>`.
        let may_have_newline = is_bound
            || (matches!(element.children.get(0), Some(Node::Interpolation(_)))
                && !element.children.iter().all(Node::is_text));
        if !(has_newline || may_have_newline)
            || !self.options.target.fixes(Fix::SERVER_LEADING_NEWLINE, element.span.get())
        {
            return;
        }
        match (*content, element.children.get(0)) {
            (Some(Js::Raw(text)), _) if has_newline => {
                *content = Some(Js::Raw(self.arena.concat(["\n", text])))
            }
            (Some(Js::Raw(_)), _) => {}
            (Some(value), _) => {
                *content =
                    Some(self.build.concat(&[Js::Raw("String("), value, Js::Raw(")"), Js::Raw(KEEP_NEWLINE)]))
            }
            (None, Some(Node::Text(text))) if has_newline => {
                text.content.set(self.arena.concat(["\n", text.content.get()]))
            }
            (None, Some(Node::Interpolation(first))) => {
                let code = self.arena.concat([displayed(self.build, first.value.get()), KEEP_NEWLINE]);
                first.value.set(self.build.code(code, Constancy::Dynamic, Span::default()));
            }
            _ => {}
        }
    }
}
