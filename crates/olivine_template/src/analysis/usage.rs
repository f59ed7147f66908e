//! What a template uses of its script, which decides the imports that the script must expose.

use olivine_base::Span;
use olivine_base::text::{camelize, capitalize, trim};
use olivine_js::expression::Role;
use olivine_js::is_simple_identifier;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::arena::Arena;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::html::{self, Builtin};

/// Calls `visit` for each node of a tree that has not been transformed.
fn each_node<'a>(children: &Children<'a>, visit: &mut impl FnMut(Node<'a>)) {
    for node in children.iter() {
        visit(node);
        if let Some(children) = node.children() {
            each_node(children, visit);
        }
    }
}

/// The names that the template may take from its script: variables, components, directives and refs.
///
/// The tree must have been parsed with prefixed identifiers, and not yet transformed.
pub fn used_identifiers<'a>(arena: &'a Arena, children: &Children<'a>) -> FxHashSet<&'a str> {
    let mut names = FxHashSet::default();
    each_node(children, &mut |node| match node {
        Node::Interpolation(interpolation) => add_references(&mut names, interpolation.value.get()),
        Node::Element(element) => {
            let tag = element.tag.get().split('.').next().unwrap_or_default();
            let is_transition =
                matches!(Builtin::of(tag), Some(Builtin::Transition | Builtin::TransitionGroup));
            if !html::is_native_tag(tag) && !is_transition {
                let camel = arena.intern(camelize(tag));
                names.extend([camel, arena.intern(capitalize(camel))]);
            }
            element.props.iter().for_each(|prop| add_prop(arena, &mut names, prop));
        }
        _ => {}
    });
    names
}

fn add_prop<'a>(arena: &'a Arena, names: &mut FxHashSet<&'a str>, prop: Prop<'a>) {
    let Prop::Directive(directive) = prop else {
        return names.extend(prop.value().filter(|_| prop.sets() == Some("ref")).map(|value| value.text));
    };
    if directive.kind == DirectiveKind::Custom {
        names.insert(arena.concat(["v", &capitalize(&camelize(directive.name))]));
    }
    let value = directive.loop_head.map(|head| head.source).or(directive.value);
    for expression in [directive.argument, value].into_iter().flatten() {
        add_references(names, expression);
    }
    if let (DirectiveKind::Bind, None, Some(argument)) = (directive.kind, value, directive.argument) {
        names.insert(arena.intern(camelize(argument.text)));
    }
}

fn add_references<'a>(names: &mut FxHashSet<&'a str>, expression: &Expression<'a>) {
    match expression.syntax {
        Syntax::Identifier => _ = names.insert(expression.text),
        Syntax::Parsed(analysis) => {
            names.extend(analysis.identifiers.iter().filter(|it| it.role == Role::Free).map(|it| it.name))
        }
        _ => {}
    }
}

/// The names that the defaults among the variables of a `v-for` read, each with its place. Upstream does not count
/// them among the [`used_identifiers`].
pub fn loop_default_identifiers<'a>(children: &Children<'a>) -> FxHashMap<&'a str, Span> {
    let mut names = FxHashMap::default();
    each_node(children, &mut |node| {
        let heads = node.as_element().into_iter().flat_map(Element::directives).filter_map(|it| it.loop_head);
        for alias in heads.flat_map(|head| head.aliases).flatten() {
            let identifiers = alias.analysis().into_iter().flat_map(|analysis| analysis.identifiers);
            names.extend(identifiers.filter(|it| it.role == Role::Free).map(|it| (it.name, alias.span)));
        }
    });
    names
}

/// The variables that `v-model` assigns directly, in a tree that has not been transformed.
pub fn model_identifiers<'a>(children: &Children<'a>) -> FxHashSet<&'a str> {
    let mut names = FxHashSet::default();
    each_node(children, &mut |node| {
        let models = node
            .as_element()
            .into_iter()
            .flat_map(Element::directives)
            .filter(|it| it.kind == DirectiveKind::Model);
        let targets = models.filter_map(|model| Some(trim(model.value?.text)));
        names.extend(targets.filter(|name| is_simple_identifier(name) && *name != "undefined"));
    });
    names
}
