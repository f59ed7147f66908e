//! Walks and rebuilds the forms of JavaScript that a back end has made. The originals stay as they are.

use std::cell::Cell;

use crate::arena::{Arena, ArenaExt};
use crate::ast::Node;
use crate::render::ir::*;
use crate::render::print::branch_placeholder;

#[derive(Clone, Copy)]
pub(super) struct Forms<'c, 'a> {
    pub arena: &'a Arena,
    pub codes: &'c NodeCodes<'a>,
    pub is_production: bool,
}

impl<'a> Forms<'_, 'a> {
    /// `js`, with a reference to nodes replaced by their code. Text, comments and what is under `v-once` stay nodes.
    pub fn resolve(self, js: Js<'a>) -> Js<'a> {
        match js {
            Js::Nodes(nodes) => Js::Array(self.arena.collect(nodes.iter().map(Js::Node))),
            Js::Node(Node::If(conditional)) if self.codes.code(&conditional.id).is_none() => {
                if self.codes.get(&conditional.id).is_some_and(|row| row.once.is_some()) {
                    return js;
                }
                let code = |branch: &crate::ast::Branch<'a>| self.codes.code(&branch.id);
                let arms = conditional.branches().map_while(|it| Some((it.condition?.into(), code(it)?)));
                let otherwise =
                    Some(conditional.last.get()).filter(|it| it.condition.is_none()).and_then(code);
                let otherwise = otherwise.or(Some(Js::Raw(branch_placeholder(self.is_production))));
                let chain = Chain { arms: self.arena.collect(arms), otherwise, is_multiline: true };
                Js::Conditional(self.arena.alloc(chain))
            }
            Js::Node(node) => match (node.id().and_then(|id| self.codes.code(id)), node) {
                (Some(code), _) => code,
                (None, Node::TextRun(run)) => Js::Text(run.parts),
                (None, Node::Interpolation(_)) => Js::Text(self.arena.slice(&[node])),
                (None, _) => js,
            },
            _ => js,
        }
    }

    /// Calls `visit` with each form that `js` is made of.
    pub fn for_each_part(self, js: Js<'a>, visit: &mut dyn FnMut(Js<'a>)) {
        match js {
            Js::Concat(parts) | Js::Array(parts) | Js::Template(parts) | Js::Block(parts) => {
                parts.iter().copied().for_each(visit)
            }
            Js::Nodes(nodes) => nodes.iter().map(Js::Node).for_each(visit),
            Js::Call(call) => call.arguments.iter().copied().for_each(visit),
            Js::Object(properties) => properties.iter().flat_map(|it| [it.key, it.value]).for_each(visit),
            Js::Function(function) => {
                function.parameters.iter().copied().chain([function.body.get().code()]).for_each(visit)
            }
            Js::Conditional(chain) | Js::If(chain) => chain
                .arms
                .iter()
                .flat_map(|&(test, result)| [test, result])
                .chain(chain.otherwise)
                .for_each(visit),
            Js::Cache(cache) => visit(cache.value),
            Js::VNode(it) => {
                let parts = [Some(it.tag), it.props.get(), it.children.get(), it.directives];
                parts.into_iter().flatten().for_each(visit)
            }
            Js::Text(parts) => parts.iter().copied().map(Js::Node).for_each(visit),
            Js::Node(Node::Interpolation(it)) => visit(it.value.get().into()),
            Js::Node(_) => match self.resolve(js) {
                Js::Node(_) => {}
                code => visit(code),
            },
            _ => {}
        }
    }

    /// Calls `visit` with `js` and each form inside it, until it gives something.
    pub fn find<T>(self, js: Js<'a>, visit: &mut dyn FnMut(Js<'a>) -> Option<T>) -> Option<T> {
        let mut found = visit(js);
        if found.is_none() {
            self.for_each_part(js, &mut |part| {
                if found.is_none() {
                    found = self.find(part, visit);
                }
            });
        }
        found
    }

    /// `js` with each of its parts replaced. Keys, parameters, text and cached code are kept.
    pub fn map(self, js: Js<'a>, replace: &mut dyn FnMut(Js<'a>) -> Js<'a>) -> Js<'a> {
        let arena = self.arena;
        let mut all = |parts: &[Js<'a>]| arena.collect(parts.iter().map(|&part| replace(part)));
        match js {
            Js::Concat(parts) => Js::Concat(all(parts)),
            Js::Array(parts) => Js::Array(all(parts)),
            Js::Template(parts) => Js::Template(all(parts)),
            Js::Block(parts) => Js::Block(all(parts)),
            Js::Call(call) => Js::Call(arena.alloc(Call { arguments: all(call.arguments), ..*call })),
            Js::Object(properties) => Js::Object(
                arena.collect(properties.iter().map(|it| Property { value: replace(it.value), ..*it })),
            ),
            Js::Function(function) => self.with_body(function, function.body.get().map(replace)),
            Js::Conditional(chain) | Js::If(chain) => {
                let arms =
                    arena.collect(chain.arms.iter().map(|&(test, result)| (replace(test), replace(result))));
                let chain = arena.alloc(Chain { arms, otherwise: chain.otherwise.map(replace), ..*chain });
                if let Js::If(_) = js { Js::If(chain) } else { Js::Conditional(chain) }
            }
            Js::VNode(vnode) => {
                let copy = arena.alloc(vnode.clone());
                copy.children.set(vnode.children.get().map(replace));
                Js::VNode(copy)
            }
            _ => js,
        }
    }

    pub fn with_body(self, function: &Function<'a>, body: Body<'a>) -> Js<'a> {
        Js::Function(self.arena.alloc(Function { body: Cell::new(body), ..function.clone() }))
    }
}

impl<'a> Body<'a> {
    pub(super) fn code(self) -> Js<'a> {
        let (Self::Value(code) | Self::Return(code) | Self::Statements(code)) = self;
        code
    }

    fn map(self, replace: impl FnOnce(Js<'a>) -> Js<'a>) -> Self {
        match self {
            Self::Value(code) => Self::Value(replace(code)),
            Self::Return(code) => Self::Return(replace(code)),
            Self::Statements(code) => Self::Statements(replace(code)),
        }
    }
}
