//! Plans a plain element on the server.
//! Official: `ssrTransformElement`.

use olivine_base::{Fix, Span, Target};

use super::Server;
use super::attributes::StartTag;
use super::plan::ServerPlan;
use crate::arena::{Arena, ArenaExt};
use crate::ast::*;
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::html;
use crate::render::ir::Js;
use crate::render::props::PropsOwner;

/// The tag, for those whose attributes the runtime renders in a way of their own.
pub(super) fn tag_argument<'a>(element: &Element<'a>, target: Target) -> Option<Js<'a>> {
    let tag = element.tag.get();
    let is_svg = target.passes_svg_tag()
        && html::is_svg_tag(tag)
        && (element.namespace == Namespace::Svg || !html::is_html_tag(tag));
    (tag == "textarea" || tag.contains('-') || is_svg).then_some(Js::Quoted(tag))
}

pub(super) fn set_text_content<'a>(arena: &'a Arena, element: &Element<'a>, value: &'a Expression<'a>) {
    element
        .children
        .set(List::new(arena, &[Node::Interpolation(arena.alloc(Interpolation::new(value, value.span)))]));
}

impl<'a> Server<'_, 'a, '_> {
    pub(super) fn plan_element(&mut self, element: &'a Element<'a>) {
        self.build.translate_properties(element);
        // `v-show` goes last, so that its `display: none` wins.
        let props = element.props.cells();
        if let Some(show) = props
            .iter()
            .position(|prop| prop.get().as_directive().is_some_and(|it| it.kind == DirectiveKind::Show))
            && self.options.target.applies_show_last()
        {
            props[show..].windows(2).for_each(|pair| pair[0].swap(&pair[1]));
        }
        let tag = element.tag.get();
        let mut start_tag = StartTag::new(self.arena, tag);
        let mut content = None;
        let is_merged =
            element.binds_unknown_names() || element.directives().any(|it| it.kind == DirectiveKind::Custom);
        if is_merged {
            start_tag.parts.extend(self.merged_attributes(element, &mut content));
        }

        for prop in element.props.iter() {
            if tag == "input" && matches!(prop.sets(), Some("true-value" | "false-value")) {
                continue;
            }
            let is_textarea_value = tag == "textarea" && prop.sets() == Some("value");
            match (prop, prop.value()) {
                (Prop::Attribute(_), Some(value)) if is_textarea_value => {
                    content = Some(self.escaped(value.text)).filter(|_| !value.text.is_empty())
                }
                (Prop::Attribute(_), _) if is_merged => {}
                (Prop::Attribute(attribute), _) => self.write_attribute(&mut start_tag, element, attribute),
                (Prop::Directive(directive), value) => match (directive.kind, value) {
                    (DirectiveKind::Html, Some(html)) if !self.options.target.omits_nullish_html() => {
                        content = Some(html.into())
                    }
                    (DirectiveKind::Html, Some(html)) => {
                        content = Some(self.build.concat(&[Js::Raw("("), html.into(), Js::Raw(") ?? ''")]))
                    }
                    (DirectiveKind::Text, Some(text)) => set_text_content(self.arena, element, text),
                    (DirectiveKind::Slot, _) => self.build.error(ErrorCode::MisplacedSlot, directive.span),
                    _ if is_merged || directive.kind == DirectiveKind::On => {}
                    (_, Some(text)) if is_textarea_value => set_text_content(self.arena, element, text),
                    _ => self.write_directive(&mut start_tag, element, directive),
                },
            }
        }
        if element.drops_first_newline() {
            self.keep_first_newline(element, &mut content);
        } else if tag == "select" {
            self.select_by_value(element);
        }
        let mut parts = self.finish_start_tag(start_tag);
        parts.extend(self.build.scope_id.map(|id| Js::Raw(self.arena.concat([" ", id]))));
        self.set_plan(element, ServerPlan::Element { start_tag: List::new(self.arena, &parts), content });
    }

    fn escaped(&self, text: &str) -> Js<'a> {
        let mut escaped = String::new();
        html::push_escaped(&mut escaped, text);
        Js::Raw(self.arena.alloc_str(&escaped))
    }

    /// The call that renders all the attributes from one object, when their names are not all known.
    /// That object may hold the element's `content` too.
    fn merged_attributes(
        &mut self,
        element: &'a Element<'a>,
        content: &mut Option<Js<'a>>,
    ) -> Option<Js<'a>> {
        self.build.bind_static_style(element);
        let props = self.props(element, &element.props, PropsOwner::Element, true);
        let mut object = self.merge_directive_props(&props)?;
        self.build.helper(Helper::SsrRenderAttrs);

        let tag = element.tag.get();
        let first_child = element.children.get(0);
        let target = self.options.target;
        let has_content_directive = || {
            let has = |kind| element.directive_value(kind).is_some();
            match target.prefers_content_directives() {
                true => has(DirectiveKind::Text) || has(DirectiveKind::Html),
                false => has(DirectiveKind::Text) && tag != "textarea",
            }
        };
        let takes_value = tag == "textarea"
            && !has_content_directive()
            && !matches!(first_child, Some(Node::Interpolation(_)))
            && (element.children.len() <= 1 || !target.fixes(Fix::SERVER_TEXTAREA_CUT, element.span.get()));
        let takes_content = !matches!(tag, "textarea" | "input")
            && !props.directives.is_empty()
            && first_child.is_none()
            && target.renders_directive_content()
            && !has_content_directive();
        let model = element.directive_value(DirectiveKind::Model).filter(|_| {
            tag == "input"
                || (tag != "textarea"
                    && self.options.target.renders_custom_element_model()
                    && self.build.is_custom_element(tag))
        });

        if takes_value || takes_content || model.is_some() {
            // The code below looks into the object, and a lone `v-bind` may have none.
            if matches!(object, Js::Expression(_))
                && target.fixes(Fix::SERVER_NULL_SPREAD, element.span.get())
            {
                object = self.build.call(Helper::MergeProps, &[object]);
            }
            let name = self.temporary();
            object = self.build.concat(&[Js::Raw(name), Js::Raw(" = "), object]);
            if let Some(model) = model {
                self.build.helper(Helper::MergeProps);
                let model_props =
                    self.build.call(Helper::SsrGetDynamicModelProps, &[Js::Raw(name), model.into()]);
                let with_model = self.build.call(Helper::MergeProps, &[Js::Raw(name), model_props]);
                object = self.build.concat(&[Js::Raw("("), object, Js::Raw(", "), with_model, Js::Raw(")")]);
            }
            let arena = self.arena;
            let has = |key: &str| Js::Raw(arena.concat(["\"", key, "\" in ", name]));
            let member = |rest: &str| Js::Raw(arena.concat([name, rest]));
            if takes_value {
                let written = if let Some(Node::Text(text)) = first_child { text.content.get() } else { "" };
                let value = self.build.ternary(
                    has("value"),
                    member(".value"),
                    self.build.string(written, Span::default()).into(),
                    false,
                );
                *content = Some(self.build.call(Helper::SsrInterpolate, &[value]));
            } else if takes_content {
                let text = self.build.call(Helper::SsrInterpolate, &[member(".textContent")]);
                *content =
                    Some(self.build.ternary(has("textContent"), text, member(".innerHTML ?? ''"), false));
            }
        }
        Some(self.build.call(
            Helper::SsrRenderAttrs,
            self.arena.collect([object].into_iter().chain(tag_argument(element, self.options.target))),
        ))
    }
}
