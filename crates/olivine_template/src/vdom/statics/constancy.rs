//! How far an element and all that it holds are constant.
//! Official: `getConstantType`.

use crate::ast::*;
use crate::helpers::Helper;
use crate::render::ir::{Js, VNode};
use crate::vdom::Vdom;
use crate::vdom::element::changes_namespace;
use crate::vdom::text::text_constancy;

pub(super) fn of_props(vnode: &VNode<'_>) -> Constancy {
    let Some(Js::Object(properties)) = vnode.props.get() else { return Constancy::Stringifiable };
    let each = properties.iter().map(|property| property.key.constancy().min(of_value(property.value)));
    each.min().unwrap_or(Constancy::Stringifiable)
}

/// Only simple expressions count, also inside the helpers that merely normalise them.
fn of_value(value: Js<'_>) -> Constancy {
    match value {
        Js::Call(call) if matches!(call.helper, Some(Helper::NormalizeClass | Helper::NormalizeStyle)) => {
            of_value(call.arguments[0])
        }
        _ => value.as_simple().map_or(Constancy::Dynamic, |simple| simple.constancy),
    }
}

impl<'a> Vdom<'_, 'a, '_> {
    pub(super) fn element_constancy(&mut self, element: &'a Element<'a>) -> Constancy {
        let constancy = self
            .codes
            .entry(&element.id)
            .constancy
            .unwrap_or_else(|| self.measure(element).unwrap_or(Constancy::Dynamic));
        self.codes.entry(&element.id).constancy = Some(constancy);
        constancy
    }

    /// It stops at the first dynamic part, and later siblings stay unmeasured. That shows in the order
    /// of the helpers, since a constant `<svg>` stops being a block when it is measured.
    fn measure(&mut self, element: &Element<'a>) -> Option<Constancy> {
        let vnode =
            self.vnode_of(element).filter(|vnode| !vnode.is_component && vnode.flag.get().is_empty())?;
        if vnode.is_block.get() && (!changes_namespace(element.tag.get())) {
            return None;
        }
        let lower =
            |so_far: Constancy, part: Constancy| (part > Constancy::Dynamic).then_some(so_far.min(part));
        let mut constancy = lower(Constancy::Stringifiable, of_props(vnode))?;
        for child in element.children.iter() {
            let of_child = match child {
                Node::Element(child) => self.element_constancy(child),
                Node::TextRun(run) => text_constancy(run.parts),
                Node::Text(_) | Node::Comment(_) | Node::Interpolation(_) => text_constancy(&[child]),
                _ => Constancy::Dynamic,
            };
            constancy = lower(constancy, of_child)?;
        }
        // A binding may have been merged away, or belong to a spread.
        if constancy > Constancy::SkipsPatch {
            let mut bound =
                element.directives().filter(|it| it.kind == DirectiveKind::Bind).filter_map(|it| it.value);
            constancy = bound.try_fold(constancy, |so_far, value| lower(so_far, value.constancy))?;
        }
        if vnode.is_block.get() {
            if element.directives().next().is_some() {
                return None;
            }
            self.set_block(vnode, false);
        }
        Some(constancy)
    }
}
