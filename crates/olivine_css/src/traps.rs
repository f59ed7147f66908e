//! Scoped selectors that likely do not mean what their author thinks. Pages lean on these, so they get no fix.

use olivine_base::Span;
use olivine_base::trap::{Kind, Trap};

use crate::nesting::declares;
use crate::selector::{self, Nesting, Part, PartKind, Selector, contains, subject};
use crate::tree::{Block, Node};

/// The trap in a selector, as it is written, of the rule at `place`.
pub(crate) fn find(selector: &Selector, block: &Block, around: Nesting, place: Span) -> Option<Trap> {
    let subject = subject(selector);
    if !around.is_nested
        && is_page(selector)
        && (declares(block) || !block.children.iter().any(Node::is_style_rule))
    {
        let message = format!(
            "A scoped `{0}` matches nothing, since that element is not the component's. Write `:global({0})`.",
            show(selector),
        );
        return Some(Kind::ScopedRoot.at(place, message));
    }
    if let Some(global) = selector.iter().position(Part::is_vues) {
        let is_dropped = selector[global].is_global()
            && subject.iter().any(Part::is_global)
            && !selector.iter().any(Part::reaches_in)
            && selector[..global].iter().any(|part| !matches!(part.text.trim(), "" | "*"));
        return is_dropped.then(|| {
            let message = format!(
                "In `{}`, what stands before `:global()` is dropped, so the rule is for the whole page. If that is \
                 meant, write `{}` alone. If not, write `:deep()`.",
                show(selector),
                show(&selector[global..]),
            );
            Kind::GlobalDropsPrefix.at(place, message)
        });
    }
    let is_unnamed = subject.first().is_some_and(|first| !first.is_pseudo_element())
        && subject.iter().all(|part| part.kind == PartKind::Pseudo);
    let anchor = selector
        .iter()
        .rposition(|part| part.kind == PartKind::Simple)
        .filter(|_| is_unnamed && !around.is_deep)?;
    let goes_down = selector[anchor..].iter().any(|part| part.kind == PartKind::Descendant);
    (goes_down && !contains(selector, &Part::is_vues)).then(|| {
        let message = format!(
            "`{}` also styles the insides of child components, since `{}` names no element to scope. Put a tag or a \
             class before it, or write `:deep()` around it if that is meant.",
            show(selector),
            show(subject),
        );
        Kind::ReachesIntoChildren.at(place, message)
    })
}

/// Whether the selector is for an element of the page that no component renders.
fn is_page(selector: &[Part]) -> bool {
    matches!(
        selector,
        [Part { kind: PartKind::Simple | PartKind::Pseudo, text: ":root" | "html" | "body", .. }]
    )
}

/// The selector on one line, and cut short if it is long.
fn show(selector: &[Part]) -> String {
    const MOST_CHARACTERS: usize = 120;
    let mut text = String::new();
    selector::print_all(&[selector.to_vec()], &mut text);
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
