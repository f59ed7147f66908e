//! The code to generate, as a small tree of JavaScript forms.
//! Official: `createVNodeCall`, `createCallExpression`, `createObjectExpression`.
//!
//! The forms are no finer than the official layout needs: it breaks lines by the kind of a value.

use std::cell::Cell;

use olivine_base::Span;

use crate::ast::{Children, Constancy, Expression, If, Node, NodeId, NodeTable};
use crate::helpers::Helper;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Js<'a> {
    /// Code that has no place in the source.
    Raw(&'a str),
    /// `Raw` code, with the places in the source that its pieces stand for.
    Traced(&'a Traced<'a>),
    /// A string that has no place in the source.
    Quoted(&'a str),
    Number(u32),
    /// A patch flag, which development builds follow with its names.
    Flag(PatchFlag),
    /// A list of strings on one line.
    Names(&'a [&'a str]),
    Expression(&'a Expression<'a>),
    /// A reference to a hoisted value, counting from 1.
    Hoisted(u32, Span),
    /// Parts written one after another.
    Concat(&'a [Js<'a>]),
    /// Code that the optimiser may still change, when it has seen what follows.
    Later(&'a Cell<Js<'a>>),
    Call(&'a Call<'a>),
    Object(&'a [Property<'a>]),
    Array(&'a [Js<'a>]),
    Function(&'a Function<'a>),
    Conditional(&'a Chain<'a>),
    Cache(&'a Cache<'a>),
    VNode(&'a VNode<'a>),
    /// The value of a run of text, as one string.
    Text(&'a [Node<'a>]),
    /// An array of the nodes that the list holds when the code is printed.
    Nodes(&'a Children<'a>),
    /// A node, in the form that it has when the code is printed.
    Node(Node<'a>),
    /// The choice between the branches of a `v-if`, as they are when the code is printed.
    Branches(&'a If<'a>),
    /// A template literal. Its `Raw` and `Traced` parts are text.
    Template(&'a [Js<'a>]),
    /// Statements, one to a line.
    Block(&'a [Js<'a>]),
    /// An `if` statement, with blocks for its arms.
    If(&'a Chain<'a>),
}

impl<'a> Js<'a> {
    /// The expression, unless it is compound.
    #[inline]
    pub fn as_simple(self) -> Option<&'a Expression<'a>> {
        match self {
            Self::Expression(expression) if !expression.is_compound() => Some(expression),
            _ => None,
        }
    }

    #[inline]
    pub fn as_static(self) -> Option<&'a str> {
        match self {
            Self::Expression(expression) => expression.as_static(),
            _ => None,
        }
    }

    pub fn as_call_of(self, helper: Helper) -> Option<&'a Call<'a>> {
        match self {
            Self::Call(call) if call.helper == Some(helper) => Some(call),
            _ => None,
        }
    }

    /// The constancy of an expression or a concatenation. Other forms are taken to be dynamic.
    pub fn constancy(self) -> Constancy {
        match self {
            Self::Expression(expression) => expression.constancy,
            Self::Hoisted(..) => Constancy::Cacheable,
            Self::Concat(parts) => {
                let operands = parts.iter().filter(|part| !matches!(part, Self::Raw(_)));
                operands.map(|part| part.constancy()).min().unwrap_or(Constancy::Stringifiable)
            }
            _ => Constancy::Dynamic,
        }
    }
}

impl<'a> From<&'a Expression<'a>> for Js<'a> {
    fn from(expression: &'a Expression<'a>) -> Self {
        Self::Expression(expression)
    }
}

/// HTML that many nodes have been joined into. It is traced only for exact mappings.
#[derive(Debug)]
pub(crate) struct Traced<'a> {
    pub text: &'a str,
    /// Offsets into `text`, in order, each with its offset in the source.
    pub marks: &'a [(usize, u32)],
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Call<'a> {
    pub callee: &'a str,
    /// The helper that `callee` names, if it is one.
    pub helper: Option<Helper>,
    pub arguments: &'a [Js<'a>],
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Property<'a> {
    pub key: Js<'a>,
    pub value: Js<'a>,
    /// The key names an event, so even a dynamic one cannot be `class` or `style`.
    pub is_handler: bool,
}

impl<'a> Property<'a> {
    #[inline]
    pub fn new(key: impl Into<Js<'a>>, value: impl Into<Js<'a>>) -> Self {
        Self { key: key.into(), value: value.into(), is_handler: false }
    }
}

/// An arrow function.
#[derive(Debug, Clone)]
pub(crate) struct Function<'a> {
    pub parameters: &'a [Js<'a>],
    pub body: Cell<Body<'a>>,
    /// It is wrapped in `withCtx`.
    pub is_slot: bool,
    /// For `@vue/compat`: it is a slot that was written with no `v-slot`.
    pub is_unscoped: Cell<bool>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Body<'a> {
    /// `=> value`
    Value(Js<'a>),
    /// `=> { return value }`
    Return(Js<'a>),
    /// `=> { statements }`
    Statements(Js<'a>),
}

/// Tests with their results. It is flat, so that a long chain costs no recursion.
#[derive(Debug)]
pub(crate) struct Chain<'a> {
    pub arms: &'a [(Js<'a>, Js<'a>)],
    pub otherwise: Option<Js<'a>>,
    pub is_multiline: bool,
}

#[derive(Debug)]
pub(crate) struct Cache<'a> {
    pub slot: u32,
    pub value: Js<'a>,
    pub kind: CacheKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CacheKind {
    Value,
    /// An array of vnodes, which each render copies.
    Array,
    /// A vnode under `v-once`, made with block tracking paused.
    Once,
}

/// A call that makes a vnode. Its parent may still give it a key or turn it into a block.
#[derive(Debug, Clone)]
pub(crate) struct VNode<'a> {
    pub tag: Js<'a>,
    pub props: Cell<Option<Js<'a>>>,
    pub children: Cell<Option<Js<'a>>>,
    pub flag: Cell<PatchFlag>,
    pub dynamic_props: Cell<Option<Js<'a>>>,
    pub directives: Option<Js<'a>>,
    pub is_block: Cell<bool>,
    /// It is the fragment of a loop, whose children are diffed in full.
    pub disables_tracking: bool,
    pub is_component: bool,
    /// It needs `NEED_PATCH` if it stops being a block.
    pub needs_patch: bool,
    /// It must stay a block, even in a loop of fixed length.
    pub requires_block: bool,
    pub span: Span,
}

/// What is known of a node that renders as a vnode.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct NodeCode<'a> {
    pub code: Option<Js<'a>>,
    /// The function of the slot that it fills, if it is a `<template>` with no condition or loop.
    pub slot_function: Option<&'a Function<'a>>,
    pub constancy: Option<Constancy>,
    /// The cache slot of a `v-if` under `v-once`.
    pub once: Option<u32>,
    /// How many loops a `v-for` is inside of, itself included, if a `v-once` in it has to tell its rows apart.
    pub row_depth: Option<u32>,
}

/// The code of the nodes that [`Js::Node`] and [`Js::Nodes`] refer to.
pub(crate) type NodeCodes<'a> = NodeTable<'a, NodeCode<'a>>;

impl<'a> NodeCodes<'a> {
    #[inline]
    pub fn code(&self, id: &NodeId) -> Option<Js<'a>> {
        self.get(id)?.code
    }

    #[inline]
    pub fn set_code(&mut self, id: &'a NodeId, code: Js<'a>) {
        self.entry(id).code = Some(code);
    }
}

bitflags::bitflags! {
    /// What the runtime has to compare when it updates a vnode.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct PatchFlag: u16 {
        const TEXT = 1;
        const CLASS = 1 << 1;
        const STYLE = 1 << 2;
        const PROPS = 1 << 3;
        const FULL_PROPS = 1 << 4;
        const NEED_HYDRATION = 1 << 5;
        const STABLE_FRAGMENT = 1 << 6;
        const KEYED_FRAGMENT = 1 << 7;
        const UNKEYED_FRAGMENT = 1 << 8;
        const NEED_PATCH = 1 << 9;
        const DYNAMIC_SLOTS = 1 << 10;
        const DEV_ROOT_FRAGMENT = 1 << 11;
        /// Stands alone, and is written as -1.
        const CACHED = 1 << 15;
    }
}
