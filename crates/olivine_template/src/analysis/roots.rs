//! Whether a template renders several nodes at its top, which Vapor has to know in order to hydrate it.

use olivine_base::text::trim_start;

use crate::ast::{Children, DirectiveKind, ElementKind, Node};

/// A `v-if` with its later branches counts as one node, and so does a loop.
pub fn has_several_roots(nodes: &Children<'_>, counts_comments: bool) -> bool {
    let mut lists = Vec::new();
    let (mut next, mut count) = (Some(nodes), 0);
    while let Some(nodes) = next.filter(|_| count < 2) {
        // The comments since the last branch, while a `v-if` may go on.
        let mut pending = None;
        for node in nodes.iter() {
            let comment = usize::from(counts_comments);
            let has = |kind| node.as_element().is_some_and(|it| it.directive_value(kind).is_some());

            match node {
                Node::Text(text) if trim_start(text.content.get()).is_empty() => {}
                Node::Comment(_) => *pending.as_mut().unwrap_or(&mut count) += comment,
                _ if pending.is_some() && node.is_later_branch() => pending = Some(0),
                _ => {
                    count += std::mem::replace(&mut pending, has(DirectiveKind::If).then_some(0))
                        .unwrap_or_default();
                    match node.as_element().filter(|it| {
                        it.is(ElementKind::Template) && pending.is_none() && !has(DirectiveKind::For)
                    }) {
                        Some(template) => lists.push(&template.children),
                        None => count += 1,
                    }
                }
            }
        }
        count += pending.unwrap_or_default();
        next = lists.pop();
    }
    count > 1
}
