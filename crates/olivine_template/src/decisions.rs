//! What the optimiser made of each node, for tools that explain the output.

use olivine_base::Span;

use crate::Transformed;
use crate::ast::{Children, Node, Root};
use crate::helpers::Helper;
use crate::ir::{Body, CacheKind, Js, PatchFlag, VNode};

/// Something that the compiler decided about a node.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The node's place in the source.
    pub span: Span,
    /// What was decided.
    pub kind: DecisionKind,
}

/// What the compiler can decide about a node.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecisionKind {
    /// It never changes, so it is made once and cached.
    Static,
    /// It is part of a static run that is written as HTML.
    Stringified,
    /// Its props never change, so they live outside the render function.
    HoistedProps,
    /// The handler of this prop is made once and cached.
    CachedHandler(String),
    /// It is rendered once, under `v-once`.
    Once,
    /// It is rendered again only when its `v-memo` changes.
    Memoized,
    /// It is a block, which tracks the dynamic nodes inside it.
    Block,
    /// Only these parts of it are compared in an update.
    PatchFlags(Vec<&'static str>),
}

impl Transformed<'_> {
    /// The decisions about the nodes of a client template, in the order of the source.
    pub fn decisions(&self) -> Vec<Decision> {
        self.root.decisions()
    }
}

impl Root<'_> {
    /// [`Transformed::decisions`], for a tree that has been compiled in place.
    #[doc(hidden)]
    pub fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        describe_all(&self.children, &mut decisions);
        decisions
    }
}

fn describe_all(children: &Children<'_>, out: &mut Vec<Decision>) {
    for node in children.iter() {
        let mut decide = |kind| out.push(Decision { span: node.span(), kind });
        let code = match node {
            Node::Element(element) => element.code.get(),
            Node::For(each) => each.code.get(),
            Node::TextRun(run) => run.code.get(),
            Node::StaticRun(_) => {
                decide(DecisionKind::Stringified);
                None
            }
            Node::If(conditional) => {
                conditional.once.get().into_iter().for_each(|_| decide(DecisionKind::Once));
                conditional.branches().for_each(|branch| describe_all(&branch.children, out));
                continue;
            }
            _ => None,
        };
        code.into_iter().for_each(|code| describe(code, &mut decide));
        node.children().into_iter().for_each(|children| describe_all(children, out));
    }
}

fn describe(code: Js<'_>, decide: &mut dyn FnMut(DecisionKind)) {
    match code {
        Js::Cache(cache) => {
            if cache.kind == CacheKind::Once {
                decide(DecisionKind::Once);
            }
            describe(cache.value, decide);
        }
        Js::VNode(vnode) => describe_vnode(vnode, decide),
        Js::Call(call) => match (call.helper, call.arguments) {
            (Some(Helper::CreateText), [_, Js::Flag(flag)]) => describe_flag(*flag, decide),
            (Some(Helper::WithMemo), [_, Js::Function(render), ..]) => {
                decide(DecisionKind::Memoized);
                if let Body::Value(vnode) = render.body.get() {
                    describe(vnode, decide);
                }
            }
            _ => {}
        },
        _ => {}
    }
}

fn describe_vnode(vnode: &VNode<'_>, decide: &mut dyn FnMut(DecisionKind)) {
    if vnode.is_block.get() {
        decide(DecisionKind::Block);
    }
    describe_flag(vnode.flag.get(), decide);
    vnode.props.get().into_iter().for_each(|props| describe_props(props, decide));
}

fn describe_props(props: Js<'_>, decide: &mut dyn FnMut(DecisionKind)) {
    match props {
        Js::Hoisted(..) => decide(DecisionKind::HoistedProps),
        Js::Call(merged) => merged.arguments.iter().for_each(|&layer| describe_props(layer, decide)),
        Js::Object(properties) => {
            for property in properties.iter().filter(|property| matches!(property.value, Js::Cache(_))) {
                decide(DecisionKind::CachedHandler(
                    property.key.as_static().unwrap_or("[dynamic]").to_owned(),
                ));
            }
        }
        _ => {}
    }
}

fn describe_flag(flag: PatchFlag, decide: &mut dyn FnMut(DecisionKind)) {
    if flag == PatchFlag::CACHED {
        decide(DecisionKind::Static);
    } else if !flag.is_empty() {
        decide(DecisionKind::PatchFlags(flag.iter_names().map(|(name, _)| name).collect()));
    }
}
