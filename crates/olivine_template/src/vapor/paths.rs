//! How the nodes inside a cloned element are reached: from their parent, or from the sibling before them.
//! Official: `genChildren`.

use super::ir::Part;

/// Each child with its index among the nodes of its parent's HTML. One that is not in the HTML has the last index.
pub(super) fn with_indices<'p, 'a>(
    children: &'p [Part<'a>],
) -> impl Iterator<Item = (usize, &'p Part<'a>, i32)> {
    let mut index = -1;
    children.iter().enumerate().map(move |(at, child)| {
        index += i32::from(!child.is_outside_html);
        (at, child, index)
    })
}

/// Whether the child at `at` is worth a variable for the sake of its next sibling.
pub(super) fn has_next_in_html(children: &[Part<'_>], at: usize) -> bool {
    let mut later = children[at + 1..].iter().filter(|child| !child.is_inserted || child.anchor.is_some());
    later.next().is_some_and(|next| !next.is_outside_html)
}

/// How many of the paths to `children` start at their parent. It follows the choices of `generate/access.rs`.
pub(super) fn paths_from_parent(children: &[Part<'_>]) -> usize {
    let mut count = 0;
    // The index of the last child that has a variable, and whether that variable can be assigned again.
    let mut previous: Option<(i32, bool)> = None;
    for (at, child, index) in with_indices(children) {
        let is_appended_clone = child.is_inserted && child.template.is_some() && child.anchor.is_none();
        if is_appended_clone || (child.reached_as().is_none() && !child.has_dynamic_child) {
            continue;
        }
        count += usize::from(previous.is_none_or(|(last, _)| index - last != 1));
        let is_inlined =
            child.is_on_the_way() && !previous.is_some_and(|it| it.1) && !has_next_in_html(children, at);
        if !is_inlined {
            previous = Some((index, child.reached_as().is_none()));
        }
    }
    count
}
