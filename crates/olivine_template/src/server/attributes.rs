//! Writes attributes one by one, when all their names are known.
//! Official: `ssrTransformElement`.

use olivine_base::Fix;

use super::Server;
use super::element::tag_argument;
use super::model::HtmlDirectives;
use crate::arena::Arena;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::*;
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::html;
use crate::render::Builder;
use crate::render::ir::{Js, Property};

pub(super) struct StartTag<'a> {
    /// `Raw` parts are HTML.
    pub parts: ArenaVec<'a, Js<'a>>,
    /// The index of the static class among the parts, and its value.
    static_class: Option<(usize, &'a str)>,
    /// The index of the call for the bound class among the parts, and its value.
    bound_class: Option<(usize, Js<'a>)>,
    /// The index of the `style` attribute among the parts.
    style_index: Option<usize>,
    styles: ArenaVec<'a, Js<'a>>,
    has_bound_style: bool,
}

impl<'a> StartTag<'a> {
    pub fn new(arena: &'a Arena, tag: &'a str) -> Self {
        let mut parts = arena.vec(8);
        parts.extend([Js::Raw("<"), Js::Raw(tag)]);
        Self {
            parts,
            static_class: None,
            bound_class: None,
            style_index: None,
            styles: arena.vec(0),
            has_bound_style: false,
        }
    }
}

/// The attribute that a DOM property of another name stands for.
pub(super) fn attribute_of_property(name: &str) -> Option<&'static str> {
    Some(match name {
        "acceptCharset" => "accept-charset",
        "className" => "class",
        "htmlFor" => "for",
        "httpEquiv" => "http-equiv",
        _ => return None,
    })
}

/// Whether the client would set `name` as a property of this element.
fn has_property(element: &Element<'_>, name: &str) -> bool {
    match (name, element.tag.get()) {
        ("className", _) => element.namespace != Namespace::Svg,
        ("acceptCharset", "form") | ("htmlFor", "label" | "output" | "script") | ("httpEquiv", "meta") => {
            element.namespace == Namespace::Html
        }
        _ => false,
    }
}

/// `html` if `value` switches a boolean attribute on, and nothing otherwise.
pub(super) fn switch<'a>(build: &mut Builder<'a, '_>, html: &'a str, value: Js<'a>) -> Js<'a> {
    let is_on = build.call(Helper::SsrIncludeBooleanAttr, &[value]);
    build.ternary(is_on, Js::Quoted(html), Js::Quoted(""), false)
}

impl<'a> Server<'_, 'a, '_> {
    fn attribute_html(&self, name: &str, value: Option<&str>) -> Js<'a> {
        let mut text = String::with_capacity(name.len() + value.map_or(0, str::len) + 4);
        html::push_attribute(&mut text, name, value);
        Js::Raw(self.arena.alloc_str(&text))
    }

    pub(super) fn write_attribute(
        &mut self,
        tag: &mut StartTag<'a>,
        element: &Element<'a>,
        attribute: Attribute<'a>,
    ) {
        let (name, value) = (attribute.name.text, attribute.value.map(|value| value.text));
        match (name, value) {
            ("key" | "ref", _) => return,
            ("class", None | Some("")) | ("style", None)
                if element.directives().any(|it| {
                    it.bound_name() == Some(name) || (name == "style" && it.kind == DirectiveKind::Show)
                }) && self.options.target.fixes(Fix::SERVER_EMPTY_CLASS, attribute.span) =>
            {
                return;
            }
            ("class", Some(class)) => tag.static_class = Some((tag.parts.len(), class)),
            ("style", Some(css)) => {
                let style = html::parse_style(css, self.options.target, attribute.span);
                tag.styles.push(Js::Raw(self.arena.alloc_str(&style.to_json(0).unwrap_or_default())));
                if !tag.has_bound_style {
                    tag.style_index = Some(tag.parts.len());
                    tag.parts.push(
                        self.attribute_html(name, Some(&html::style_to_css(&style, self.options.target))),
                    );
                }
                return;
            }
            _ => {}
        }
        let renamed = attribute_of_property(name).filter(|renamed| {
            // Of two attributes of one name, a browser would keep the first.
            self.options.target.renames_fixed_properties()
                && has_property(element, name)
                && !self.build.is_custom_element(element.tag.get())
                && element.prop(renamed).is_none()
        });
        tag.parts.push(self.attribute_html(renamed.unwrap_or(name), value));
    }

    pub(super) fn write_directive(
        &mut self,
        tag: &mut StartTag<'a>,
        element: &'a Element<'a>,
        mut directive: &'a Directive<'a>,
    ) {
        let mut properties = self.arena.vec(1);
        let Some(compiled) = self.build.compile_directive(
            &HtmlDirectives(&self.plans),
            &mut directive,
            element,
            &mut properties,
        ) else {
            return;
        };
        tag.parts.extend_from_slice(compiled.tag_parts);
        for property in properties {
            self.write_property(tag, element, property);
        }
    }

    fn write_property(
        &mut self,
        tag: &mut StartTag<'a>,
        element: &Element<'a>,
        Property { key, value, .. }: Property<'a>,
    ) {
        let Some(static_key) = key.as_simple().filter(|key| key.is_static) else {
            let arguments = self
                .arena
                .collect([key, value].into_iter().chain(tag_argument(element, self.options.target)));
            return tag.parts.push(self.build.call(Helper::SsrRenderDynamicAttr, arguments));
        };
        match static_key.text {
            "key" | "ref" => {}
            "class" => {
                tag.bound_class = Some((tag.parts.len() + 1, value));
                tag.parts.extend([
                    Js::Raw(" class=\""),
                    self.build.call(Helper::SsrRenderClass, &[value]),
                    Js::Raw("\""),
                ]);
            }
            "style" => {
                self.build.helper(Helper::SsrRenderStyle);
                tag.has_bound_style = true;
                tag.styles.push(value);
                if tag.style_index.is_none() {
                    tag.style_index = Some(tag.parts.len());
                    tag.parts.push(Js::Raw(""));
                }
            }
            written => {
                let is_as_written = element.tag.get().contains('-')
                    || written.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
                let name = if is_as_written {
                    written
                } else {
                    attribute_of_property(written)
                        .unwrap_or_else(|| self.arena.alloc_str(&written.to_lowercase()))
                };
                if html::is_boolean_attribute(name, self.options.target) {
                    tag.parts.push(switch(self.build, self.arena.concat([" ", name]), value));
                } else if name.bytes().any(|byte| byte.is_ascii_whitespace() || b">/=\"'".contains(&byte)) {
                    self.build.error(ErrorCode::UnsafeAttributeName, static_key.span);
                } else {
                    // `hidden` is a switch that also takes `until-found`.
                    tag.parts.push(self.build.call(
                        if name == "hidden" { Helper::SsrRenderDynamicAttr } else { Helper::SsrRenderAttr },
                        &[key, value],
                    ));
                }
            }
        }
    }

    /// Joins the static and the bound classes, and likewise the styles.
    pub(super) fn finish_start_tag(&mut self, mut tag: StartTag<'a>) -> ArenaVec<'a, Js<'a>> {
        if let (Some((bound_index, bound)), Some((static_index, class))) = (tag.bound_class, tag.static_class)
        {
            tag.parts[bound_index] = self
                .build
                .call(Helper::SsrRenderClass, &[Js::Array(self.arena.slice(&[bound, Js::Quoted(class)]))]);
            // Upstream leaves an empty one in place: `<i class="" :class="a">` gives `<i class="" class="${…}">`.
            if !class.is_empty() {
                tag.parts[static_index] = Js::Raw("");
            }
        }
        if let Some(index) = tag.style_index.filter(|_| tag.has_bound_style) {
            let style =
                if let [only] = tag.styles[..] { only } else { Js::Array(tag.styles.into_arena_slice()) };
            tag.parts.splice(
                index..=index,
                [Js::Raw(" style=\""), self.build.call(Helper::SsrRenderStyle, &[style]), Js::Raw("\"")],
            );
        }
        tag.parts
    }
}
