//! The variables that `v-for` and `v-slot` declare.

use std::ops::Range;

use crate::ast::{Children, Element, Expression, Node};
use crate::names::NameStack;

#[derive(Default)]
pub(crate) struct Scope<'a> {
    names: NameStack<'a>,
    /// The ranges of `names` that are the parameters of slots.
    slot_parameters: Vec<Range<usize>>,
    pub loop_depth: u32,
    /// How many slots with parameters enclose the current node.
    pub slot_depth: u32,
    /// In the vnode fallback of a server slot, upstream keeps the variables in a plain object, so it
    /// finds the members of `Object.prototype` among them. So in the fallback of `A`,
    /// `<A><B>{{ a.toString() }}</B></A>` gives `B` the flag `2 /* DYNAMIC */`.
    pub sees_object_prototype: bool,
}

impl<'a> Scope<'a> {
    pub fn names(&self) -> &[&'a str] {
        self.names.as_slice()
    }

    pub fn push(&mut self, name: &'a str) {
        self.names.push(name);
    }

    pub fn declare(&mut self, parameters: &Expression<'a>) {
        parameters.parameter_names().for_each(|name| self.push(name));
    }

    /// Like [`declare`](Self::declare), for names that tags can refer to.
    pub fn declare_for_tags(&mut self, parameters: &Expression<'a>) {
        let start = self.names().len();
        self.declare(parameters);
        self.slot_parameters.push(start..self.names().len());
    }

    pub fn has_names_for_tags(&self) -> bool {
        !self.slot_parameters.is_empty()
    }

    /// Whether the innermost variable of this name is one that tags can refer to.
    pub fn is_for_tags(&self, name: &str) -> bool {
        self.names
            .find(name, |_| true)
            .is_some_and(|at| self.slot_parameters.iter().any(|range| range.contains(&at)))
    }

    /// Forgets all but the first `len` names.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.names.truncate(len);
        while self.slot_parameters.pop_if(|range| range.start >= len).is_some() {}
    }

    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.names.find(name, |_| true).is_some()
    }

    /// Whether `expression` may use a variable. As upstream, a property of the same name counts: inside
    /// `v-for="id in a"`, `@click="f(b.id)"` gets no `_cache`.
    pub fn is_used_by(&self, expression: &Expression<'a>) -> bool {
        let is_variable =
            |name: &str| self.contains(name) || (self.sees_object_prototype && is_object_member(name));
        if self.names().is_empty() || expression.is_static {
            false
        } else if expression.is_compound() {
            expression.pieces().iter().any(|piece| is_variable(piece.code.slice(expression.text)))
        } else {
            is_variable(expression.text)
        }
    }

    pub fn is_used_in(&self, children: &Children<'a>) -> bool {
        !self.names().is_empty() && children.iter().any(|child| self.is_used_in_node(child))
    }

    pub fn is_used_by_element(&self, element: &Element<'a>) -> bool {
        let mut expressions = element.directives().flat_map(|it| [it.argument, it.value]).flatten();
        expressions.any(|expression| self.is_used_by(expression)) || self.is_used_in(&element.children)
    }

    fn is_used_in_node(&self, node: Node<'a>) -> bool {
        let uses = |expression: Option<&Expression<'a>>| expression.is_some_and(|it| self.is_used_by(it));
        match node {
            Node::Element(element) => self.is_used_by_element(element),
            Node::For(each) => self.is_used_by(each.head.source) || self.is_used_in(&each.children),
            Node::If(conditional) => conditional
                .branches()
                .any(|branch| uses(branch.condition) || self.is_used_in(&branch.children)),
            Node::Interpolation(interpolation) => self.is_used_by(interpolation.value.get()),
            Node::TextRun(run) => run.parts.iter().any(|&part| self.is_used_in_node(part)),
            _ => false,
        }
    }
}

fn is_object_member(name: &str) -> bool {
    matches!(
        name,
        "constructor"
            | "hasOwnProperty"
            | "isPrototypeOf"
            | "propertyIsEnumerable"
            | "toLocaleString"
            | "toString"
            | "valueOf"
            | "__proto__"
    )
}
