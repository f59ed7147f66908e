//! The props of `<Transition>`, `<KeepAlive>` and `<TransitionGroup>`, which the server renders without their code.
//! Official: `ssrTransformTransition`, `ssrTransformTransitionGroup`.

use olivine_base::text::{camelize, hyphenate};
use olivine_base::{Fix, Span};

use super::Server;
use super::plan::{GroupTag, ServerPlan};
use super::root_props::find_heirs;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::helpers::Helper;
use crate::html::Builtin;
use crate::render::ir::Js;
use crate::render::props::PropsOwner;

#[rustfmt::skip]
const SHARED_PROPS: [&str; 14] = [
    "appear", "appearActiveClass", "appearFromClass", "appearToClass", "css", "duration", "enterActiveClass",
    "enterFromClass", "enterToClass", "leaveActiveClass", "leaveFromClass", "leaveToClass", "name", "type",
];
const GROUP_PROPS: [&str; 3] = ["moveClass", "persisted", "tag"];

/// Whether `builtin` takes `prop` for itself, so that it does not fall through.
fn is_declared(builtin: Builtin, name: &str) -> bool {
    let name = &*camelize(name);
    match builtin {
        Builtin::KeepAlive => matches!(name, "exclude" | "include" | "max"),
        Builtin::TransitionGroup => SHARED_PROPS.contains(&name) || GROUP_PROPS.contains(&name),
        _ => SHARED_PROPS.contains(&name) || matches!(name, "mode" | "persisted"),
    }
}

impl<'a> Server<'_, 'a, '_> {
    /// Copies the attributes of a `<Transition>` or a `<KeepAlive>` to what it renders.
    pub(super) fn pass_attributes_on(&self, wrapper: &Element<'a>, builtin: Builtin) {
        let is_passed = |name: &str| {
            !is_declared(builtin, name) && !matches!(name, "key" | "ref" | "is") && !name.starts_with("on")
        };
        let passed = wrapper.props.iter().filter(|prop| prop.sets().is_some_and(is_passed));
        let Some(first) = passed.clone().next() else { return };
        let mut heirs = Vec::new();
        find_heirs(&wrapper.children, &mut heirs);
        if !heirs.is_empty() && self.options.target.fixes(Fix::SERVER_DROPS_ATTRS, first.span()) {
            for heir in heirs {
                // After a spread, they are merged with its own as attributes that fall through are.
                self.spread(heir, "null");
                heir.props.set(List::collect(self.arena, heir.props.iter().chain(passed.clone())));
            }
        }
    }

    pub(super) fn plan_transition_group(&mut self, element: &'a Element<'a>) -> ServerPlan<'a> {
        let (target, tag) = (self.options.target, element.prop_value("tag").map(|(_, tag)| tag));
        let may_get_tag = |it: &Directive<'a>| {
            it.kind == DirectiveKind::Bind
                && it.argument.is_none()
                && it.value.is_some_and(|it| it.text != "_cssVars")
        };
        if tag.map_or_else(|| element.directives().any(may_get_tag), |tag| !tag.is_static)
            && target.fixes(Fix::SERVER_GROUP_PROPS, element.span.get())
        {
            return ServerPlan::TransitionGroup(self.tag_among_props(element));
        }
        let Some(tag) = tag else { return ServerPlan::TransitionGroup(GroupTag::None) };
        let is_own = |prop: &Prop<'a>| {
            prop.value().is_some_and(|value| std::ptr::eq(value, tag))
                || (prop.sets().is_some_and(|name| is_declared(Builtin::TransitionGroup, name))
                    && target.fixes(Fix::SERVER_GROUP_PROPS, element.span.get()))
        };
        let others = List::collect(self.arena, element.props.iter().filter(|prop| !is_own(prop)));
        let props = self.props(element, &others, PropsOwner::Component, true);
        if props.code.is_some() || !props.directives.is_empty() {
            self.build.helper(Helper::SsrRenderAttrs);
        }
        let attributes = self
            .merge_directive_props(&props)
            .map(|merged| self.build.call(Helper::SsrRenderAttrs, &[merged]));
        ServerPlan::TransitionGroup(GroupTag::Known { tag, attributes })
    }

    /// For a group that only finds out at run time whether it is an element or a fragment.
    fn tag_among_props(&mut self, element: &'a Element<'a>) -> GroupTag<'a> {
        let props = self.props(element, &element.props, PropsOwner::Component, true);
        let props = self.merge_directive_props(&props).unwrap_or(Js::Raw("null"));
        let (name, arena) = (self.temporary(), self.arena);
        let test = self.build.concat(&[Js::Raw(arena.concat(["(", name, " = "])), props, Js::Raw(")?.tag")]);

        let mut declared = Vec::new();
        for name in SHARED_PROPS.into_iter().chain(GROUP_PROPS) {
            let hyphenated = arena.alloc_str(&hyphenate(name));
            declared.extend([name].into_iter().chain((hyphenated != name).then_some(hyphenated)));
        }
        let without: String = declared.iter().map(|name| format!(", \"{name}\": null")).collect();
        let attributes = Js::Raw(arena.concat(["{ ...", name, &without, " }"]));
        let attributes = self.build.call(Helper::SsrRenderAttrs, &[attributes]);
        let tag = self.build.code(arena.concat([name, ".tag"]), Constancy::Dynamic, Span::default()).into();
        let scope_id = self.group_scope_id().unwrap_or(Js::Raw(""));
        let start = Js::Template(arena.slice(&[Js::Raw("<"), tag, attributes, scope_id, Js::Raw(">")]));
        let end = Js::Template(arena.slice(&[Js::Raw("</"), tag, Js::Raw(">")]));
        GroupTag::Unknown {
            start: self.build.ternary(test, start, Js::Quoted("<!--[-->"), false),
            end: self.build.ternary(
                Js::Raw(arena.concat([name, "?.tag"])),
                end,
                Js::Quoted("<!--]-->"),
                false,
            ),
        }
    }

    pub(super) fn group_scope_id(&self) -> Option<Js<'a>> {
        let id = self.build.scope_id.filter(|_| self.options.target.scopes_transition_group())?;
        Some(Js::Raw(self.arena.concat([" ", id])))
    }
}
