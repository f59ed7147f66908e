//! What a call makes: components, elements that cannot be cloned, and `<slot>`s.
//! Official: `transformComponentElement`, `transformSlotOutlet`, `transformTransition`.

use olivine_base::text::trim_start;
use olivine_base::{Fix, Span};

use super::Lowering;
use super::end_tags::Closers;
use super::place::{Parent, Place, is_transition, is_transition_group};
use super::props::Owner;
use crate::analysis::directives::{OutletProp, mark_persisted};
use crate::analysis::tags::{asset_name, component_name, is_dynamic_component_tag, split_namespace};
use crate::arena::ArenaExt;
use crate::ast::{Directive, DirectiveKind, Element, ElementKind, Node};
use crate::errors::ErrorCode;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::official_bugs;
use crate::vapor::value::Value;

fn builtin(tag: &str) -> Option<Helper> {
    let is = |name: &str| {
        [tag.len().checked_sub(name.len())].into_iter().flatten().any(|at| {
            let (prefix, rest) = tag.as_bytes().split_at(at);
            (prefix.is_empty() || prefix.eq_ignore_ascii_case(b"vapor"))
                && rest.eq_ignore_ascii_case(name.as_bytes())
        })
    };
    Some(match tag {
        "Suspense" | "suspense" => Helper::Suspense,
        _ if is("teleport") => Helper::VaporTeleport,
        _ if is("keepalive") => Helper::VaporKeepAlive,
        _ if is_transition(tag) => Helper::VaporTransition,
        _ if is_transition_group(tag) => Helper::VaporTransitionGroup,
        _ => return None,
    })
}

fn rendered<'a>(element: &Element<'a>) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone + use<'a> {
    element.children.iter().filter(|node| match node {
        Node::Text(text) => !trim_start(text.content.get()).is_empty(),
        _ => !node.is_comment(),
    })
}

/// Whether the content of a `<Transition>` can be anything but one node at a time.
fn renders_several(parent: &Element<'_>) -> bool {
    let is_one = |child: &Element<'_>| {
        child.directive_value(DirectiveKind::For).is_none()
            && !(child.is(ElementKind::Template) && renders_several(child))
    };
    let mut children = rendered(parent);
    match (children.next(), children.clone().next()) {
        (None, _) => true,
        (Some(only), None) => only.as_element().is_some_and(|only| !is_one(only)),
        (Some(first), Some(_)) => {
            let is_later = |it: &Element<'_>| {
                it.directive_value(DirectiveKind::ElseIf).is_some()
                    || it.directive(DirectiveKind::Else).is_some()
            };
            !(first
                .as_element()
                .is_some_and(|it| it.directive_value(DirectiveKind::If).is_some() && is_one(it))
                && children.all(|child| child.as_element().is_some_and(|it| is_later(it) && is_one(it))))
        }
    }
}

impl<'a> Lowering<'_, 'a, '_> {
    /// A component, or with `is_created` an element that cannot be cloned.
    pub(super) fn component(
        &mut self,
        element: &'a Element<'a>,
        slot: Option<&'a Directive<'a>>,
        key: Option<&'a Value<'a>>,
        is_created: bool,
        place: &Place<'a>,
    ) -> Part<'a> {
        let (boundary, mut part) = (self.boundary(), Part::inserted());
        let mut slots = &[][..];
        if element.is(ElementKind::Plain) {
            self.content_of(&mut part, element, true, Place { closers: Closers::NONE, ..*place });
        } else if !element.children.is_empty() {
            slots = self.slots(element, slot, place);
        }
        self.import_assets(element);
        let fixed_key = self.fixed_key(element, true, place);
        let mut owner = Owner::new(self.arena, element, &mut part, place, true, self.html.len());
        let props = self.props(&mut owner, element.props.iter()).into_layers(self.arena);
        let tag = if is_created { Tag::Element(element.tag.get()) } else { self.tag(element) };

        let id = self.id_of(&mut part);
        let (namespace, is_root, is_once) = (element.namespace, place.is_single_root, place.is_in_once);
        let component = self.arena.alloc(Component { tag, props, slots, namespace, is_root, is_once, key });
        part.creation = Some(self.arena.alloc(Creation { boundary, kind: Created::Component(component) }));
        if let Some(key) = fixed_key {
            self.operation(id, Action::SetKey(key));
        }
        part
    }

    fn tag(&mut self, element: &Element<'a>) -> Tag<'a> {
        if is_dynamic_component_tag(element.tag.get())
            && let Some(is) =
                element.prop("is").filter(|is| is.value().is_some() || is.as_directive().is_some())
        {
            return Tag::Dynamic(self.prop_value(is));
        }
        let name = component_name(element);
        let variable = self.setup_variable(name);
        if let Some(helper) = builtin(variable.unwrap_or(name)) {
            return Tag::Builtin(helper);
        }
        if let Some(variable) = variable {
            return Tag::Variable(variable);
        }
        if let Some((first, members)) = split_namespace(name)
            && let Some(namespace) = self.setup_variable(first)
        {
            let is_unwrapped = official_bugs::is_wrapped_namespace(self.options, namespace)
                && self.options.target.fixes(Fix::VAPOR_WRAPPED_NAMESPACE, element.span.get());
            return Tag::Member { namespace, path: members, is_unwrapped };
        }
        let name = asset_name(self.arena, self.options, name);
        let Declarations { components, resolves_in_place, .. } = &mut self.declarations;
        if components.insert(name) {
            resolves_in_place.push(self.block.is_root);
            return Tag::Asset(resolves_in_place.len() - 1);
        }
        let index = components.position(name).unwrap_or_default();
        resolves_in_place[index] = false;
        Tag::Asset(index)
    }

    /// Checks that a `<Transition>` has one child, and tells it if that stays in the page.
    pub(super) fn check_transition(&mut self, element: &Element<'a>) {
        let Some((first, last)) = rendered(element).next().zip(rendered(element).next_back()) else { return };
        if renders_several(element) {
            self.report.error(ErrorCode::TransitionChildren, Span::new(first.span().start, last.span().end));
        }
        if first.as_element().is_some_and(|it| {
            it.directive(DirectiveKind::Show).is_some() && it.directive_value(DirectiveKind::If).is_none()
        }) {
            mark_persisted(self.arena, element);
        }
    }

    pub(super) fn outlet(&mut self, element: &'a Element<'a>, place: &Place<'a>) -> Part<'a> {
        let (boundary, id) = (self.boundary(), self.new_id());
        let (mut name, mut passed) = (None, self.arena.vec(element.props.len()));
        let arena = self.arena;
        for prop in element.props.iter() {
            match OutletProp::of(arena, prop) {
                OutletProp::Ignored => {}
                OutletProp::Name => name = Some(self.prop_value(prop)),
                OutletProp::Passed(prop) => passed.push(prop),
            }
        }
        let mut part = Part { id: Some(id), ..Part::default() };
        let mut owner = Owner::new(arena, element, &mut part, place, true, self.html.len());
        let props = self.props(&mut owner, passed.iter().copied()).into_layers(arena);
        let fallback = (!element.children.is_empty())
            .then(|| &*self.numbered_block(element.children.cells(), Parent::BLOCK, place));
        let name = name.unwrap_or_else(|| self.values.string("default", Span::default()));
        let outlet = arena.alloc(Outlet { name, props, fallback, is_once: place.is_in_once });
        self.created(id, boundary, Created::Outlet(outlet))
    }
}
