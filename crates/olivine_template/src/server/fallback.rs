//! The vnode form of a slot, for a component that calls its slots from a render function.
//! Official: `createVNodeSlotBranch`.

use olivine_base::{Fix, Span};

use crate::arena::ArenaExt;
use crate::ast::*;
use crate::render::Builder;
use crate::render::ir::NodeCodes;
use crate::render::slots::SlotContent;
use crate::render::walk::walk;
use crate::vdom::Vdom;

/// Transforms a copy of a slot's content as the client would, inside a `<template>` for that slot.
pub(super) fn slot_as_vnodes<'a>(
    build: &mut Builder<'a, '_>,
    codes: &mut NodeCodes<'a>,
    SlotContent { parameters, v_for, children, .. }: SlotContent<'a>,
) -> &'a Children<'a> {
    let template = &*build.arena.alloc(Element::new(
        "template",
        ElementKind::Template,
        Namespace::Html,
        Span::default(),
    ));
    let slot = (parameters.is_some()
        || (v_for.is_some() && build.options.target.scopes_looped_slot_fallback()))
    .then(|| &*build.arena.alloc(Directive { value: parameters, ..Directive::new("slot", Span::default()) }));
    template.props.set(List::collect(build.arena, slot.into_iter().chain(v_for).map(Prop::Directive)));
    template.children.set(List::collect(build.arena, children.iter()));
    let root = &*build
        .arena
        .alloc(Root::new(build.cursor.root.source, List::new(build.arena, &[Node::Element(template)])));
    walk_as_client(build, codes, root);
    // Without a `v-slot`, the `v-for` has become a loop around the content.
    match root.children.get(0) {
        Some(Node::For(each)) => &each.children,
        _ => &template.children,
    }
}

/// Gives an element in the vnode form of a slot what its HTML form has, and the runtime would not render.
pub(crate) fn prepare_vnode<'a>(build: &mut Builder<'a, '_>, element: &Element<'a>) {
    build.translate_properties(element);
    if element.tag.get() == "option" {
        super::options::select_vnode(build, element);
    } else if element.starts_with_dropped_newline()
        && let Some(Node::Text(text)) = element.children.get(0)
        && build.options.target.fixes(Fix::SERVER_LEADING_NEWLINE, element.span.get())
    {
        text.content.set(build.arena.concat(["\n", text.content.get()]));
    }
}

/// Walks `root` in a compilation to vnodes of its own, which shares the scope and the imports
/// of this one. Its helpers are counted apart, and then added.
fn walk_as_client<'a>(build: &mut Builder<'a, '_>, codes: &mut NodeCodes<'a>, root: &'a Root<'a>) {
    use std::mem::{replace, take};
    let outer_helpers = take(&mut build.module.helpers);
    let outer_assets = [take(&mut build.module.components), take(&mut build.module.directives)];
    let outer_walk = (replace(&mut build.cursor.root, root), take(&mut build.cursor.levels));
    let outer_cache_slots = take(&mut build.module.cache_slots);
    (build.renders_html, build.scope.sees_object_prototype) = (false, true);
    walk(&mut Vdom::new(build, codes));
    (build.renders_html, build.scope.sees_object_prototype) = (true, false);
    (build.cursor.root, build.cursor.levels) = outer_walk;
    build.module.cache_slots = outer_cache_slots;

    let inner_helpers = replace(&mut build.module.helpers, outer_helpers);
    build.module.helpers.merge(&inner_helpers);
    for (names, outer) in
        [&mut build.module.components, &mut build.module.directives].into_iter().zip(outer_assets)
    {
        let inner = replace(names, outer);
        names.extend(inner.as_slice().iter().copied());
    }
}
