//! Binds what the server must put on the root elements itself: the attributes that the parent passes,
//! and the CSS variables.
//! Official: `ssrInjectFallthroughAttrs`, `ssrInjectCssVars`.

use olivine_base::{Fix, Span};

use super::Server;
use crate::ast::*;
use crate::html::Builtin;

/// Adds the elements and components that attributes fall through to, when a component renders `children`.
/// These have not been transformed.
pub(super) fn find_heirs<'a>(children: &Children<'a>, heirs: &mut Vec<&'a Element<'a>>) {
    let is_branch = |element: &Element<'a>| element.directives().any(|it| it.kind.is_conditional());
    // The elements that are still to be looked at, the next last.
    let mut pending = vec![];
    let mut level = Some((children, false));
    loop {
        if let Some((children, is_in_branch)) = level.take() {
            let rendered = children.iter().filter(|node| !node.is_blank()).map(Node::as_element);
            let is_later = |it: &Element<'a>| is_branch(it) && it.directive(DirectiveKind::If).is_none();
            // A `v-if` directly inside a branch makes that a fragment.
            let is_one =
                rendered.clone().next().flatten().is_some_and(|first| !(is_in_branch && is_branch(first)))
                    && rendered.clone().skip(1).all(|it| it.is_some_and(is_later));
            if is_one {
                pending.extend(rendered.rev().flatten());
            }
        }
        let Some(element) = pending.pop() else { return };
        match (element.kind.get(), Builtin::of(element.tag.get())) {
            _ if element.directive(DirectiveKind::For).is_some() => {}
            (ElementKind::Template, _) => level = Some((&element.children, element.filled_slot().is_none())),
            (
                ElementKind::Component,
                Some(Builtin::Transition | Builtin::BaseTransition | Builtin::KeepAlive),
            ) => level = Some((&element.children, false)),
            (ElementKind::Outlet, _)
            | (ElementKind::Component, Some(Builtin::Teleport | Builtin::Suspense)) => {}
            _ => heirs.push(element),
        }
    }
}

impl<'a> Server<'_, 'a, '_> {
    /// Gives the attributes to a root that upstream does not find.
    #[inline]
    pub(super) fn inject_missed_attrs(&mut self, element: &Element<'a>) {
        let is_attrs =
            |it: &Directive<'a>| it.argument.is_none() && it.value.is_some_and(|it| it.text == "_attrs");
        if self.heirs.pop_if(|heir| std::ptr::eq(*heir, element)).is_some()
            && !element.directives().any(is_attrs)
            && self.options.target.fixes(Fix::SERVER_DROPS_ATTRS, element.span.get())
        {
            self.spread(element, "_attrs");
        }
    }

    pub(super) fn inject_root_props(&mut self, node: Node<'a>) {
        if self.build.cursor.levels.len() == 1 {
            self.inject_attrs(node);
            if self.css_vars().is_some() {
                if self.options.target.sets_css_vars_through_wrappers() {
                    self.inject_css_vars(node)
                } else {
                    self.inject_css_vars_directly(node)
                }
            }
        }
    }

    pub(super) fn spread(&self, element: &Element<'a>, variable: &'a str) {
        let object = self.build.code(variable, Constancy::Dynamic, Span::default());
        element.props.push(
            self.arena,
            Prop::Directive(self.arena.alloc(Directive::bind(None, object, Span::default()))),
        );
    }

    /// Whether `target` takes some white space among `nodes` for a further root.
    fn is_parted_by_space(&self, mut nodes: impl Iterator<Item = Node<'a>>) -> bool {
        !self.options.target.ignores_space_beside_root() && nodes.any(Node::is_whitespace)
    }

    /// As upstream, a leading comment is taken for the child, and then nothing gets the attributes:
    /// `<Transition><!--a--><p /></Transition>` gives `<p></p>`.
    fn sole_child(&self, children: &Children<'a>) -> Option<Node<'a>> {
        let is_sole = children.iter().filter(|node| !node.is_blank()).take(2).count() == 1;
        children.get(0).filter(|_| is_sole && !self.is_parted_by_space(children.iter()))
    }

    fn inject_attrs(&mut self, node: Node<'a>) {
        let receiver = match node {
            Node::Branch(branch) if self.is_root_a_lone_if() => self.sole_child(&branch.children),
            Node::Element(element) if self.build.cursor.levels[0].is_alone() => {
                let passes_on = element.is(ElementKind::Component)
                    && matches!(element.tag.get(), "transition" | "Transition" | "KeepAlive" | "keep-alive");
                if passes_on { self.sole_child(&element.children) } else { Some(node) }
            }
            _ => None,
        };
        if let Some(Node::Element(element)) = receiver
            && matches!(element.kind.get(), ElementKind::Plain | ElementKind::Component)
            && element.directive_value(DirectiveKind::For).is_none()
        {
            self.spread(element, "_attrs");
        }
    }

    /// Whether the root holds one `v-if` and nothing but its later branches. It is asked at each branch.
    fn is_root_a_lone_if(&mut self) -> bool {
        if self.is_root_a_lone_if.is_none() && self.is_parted_by_space(self.build.cursor.levels[0].iter()) {
            return false;
        }
        let by_name = self.options.target.knows_branches_by_name();
        let mut rendered = self.build.cursor.levels[0].iter().filter(|node| !node.is_blank());
        *self.is_root_a_lone_if.get_or_insert_with(|| {
            let is_later_branch = |element: &Element<'a>| {
                element.directive_value(DirectiveKind::If).is_none()
                    && element.directives().any(|it| {
                        if by_name { matches!(it.name, "else" | "else-if") } else { it.name.contains("else") }
                    })
            };
            matches!(rendered.next(), Some(Node::If(_)))
                && rendered.all(|node| node.as_element().is_some_and(is_later_branch))
        })
    }

    fn inject_css_vars(&self, node: Node<'a>) {
        if let Node::Element(element) = node {
            let builtin = Builtin::of(element.tag.get());
            match element.kind.get() {
                ElementKind::Outlet => return,
                ElementKind::Template => {}
                _ if matches!(builtin, Some(Builtin::Suspense | Builtin::KeepAlive | Builtin::Teleport)) => {}
                _ if builtin.is_some_and(|builtin| builtin != Builtin::TransitionGroup)
                    && self.options.target.sets_css_vars_through_transitions() => {}
                _ => return self.spread(element, "_cssVars"),
            }
        }
        let children = node.children().into_iter().flat_map(List::iter);
        children.filter(|child| child.as_element().is_some()).for_each(|child| self.inject_css_vars(child));
    }

    /// Older releases only look through a branch and a `<Suspense>`.
    fn inject_css_vars_directly(&self, node: Node<'a>) {
        let inject_all = |children: &Children<'a>| {
            children
                .iter()
                .filter(|child| child.as_element().is_some())
                .for_each(|child| self.inject_css_vars_directly(child))
        };
        match node {
            Node::Branch(branch) => inject_all(&branch.children),
            Node::Element(element)
                if matches!(element.kind.get(), ElementKind::Plain | ElementKind::Component)
                    && element.directive_value(DirectiveKind::For).is_none() =>
            {
                if Builtin::of(element.tag.get()) != Some(Builtin::Suspense) {
                    return self.spread(element, "_cssVars");
                }
                for child in element.children.iter().filter_map(Node::as_element) {
                    if child.is(ElementKind::Template) {
                        inject_all(&child.children);
                    } else {
                        self.inject_css_vars_directly(Node::Element(child));
                    }
                }
            }
            _ => {}
        }
    }
}
