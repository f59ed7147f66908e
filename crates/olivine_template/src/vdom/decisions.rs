//! Reads from the finished code what the optimiser made of each node.

use crate::ast::{Children, Node};
use crate::decision::{Decision, DecisionKind};
use crate::helpers::Helper;
use crate::render::ir::{Body, CacheKind, Js, NodeCodes, PatchFlag, VNode};

/// Adds the decisions about `children` and all that they hold, in the order of the source.
pub(crate) fn describe_all(codes: &NodeCodes<'_>, children: &Children<'_>, out: &mut Vec<Decision>) {
    for node in children.iter() {
        let mut decide = |kind| out.push(Decision { span: node.span(), kind });
        let code = match node {
            Node::Element(element) => codes.code(&element.id),
            Node::For(each) => codes.code(&each.id),
            Node::TextRun(run) => codes.code(&run.id),
            Node::StaticRun(_) => {
                decide(DecisionKind::Stringified);
                None
            }
            Node::If(conditional) => {
                codes
                    .get(&conditional.id)
                    .and_then(|row| row.once)
                    .into_iter()
                    .for_each(|_| decide(DecisionKind::Once));
                conditional.branches().for_each(|branch| describe_all(codes, &branch.children, out));
                continue;
            }
            _ => None,
        };
        code.into_iter().for_each(|code| describe(code, &mut decide));
        node.children().into_iter().for_each(|children| describe_all(codes, children, out));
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
