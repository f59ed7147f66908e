//! The traps of a scoped `<style>` block.

use olivine_base::Span;
use olivine_base::trap::Trap;
use rustc_hash::FxHashSet;

use super::Preprocess;
use crate::descriptor::Block;

const VUES_OWN: [&str; 7] = [":deep", ":global", ":slotted", "::v-", ">>>", "/deep/", ":root"];

pub(super) fn find(source: &str, block: &Block, preprocess: Preprocess) -> Vec<Trap> {
    let written = block.span.slice(source);
    let lang = match block.lang() {
        None | Some("css" | "postcss" | "pcss") => {
            return olivine_css::traps(written)
                .into_iter()
                .map(|trap| trap.shifted(block.span.start))
                .collect();
        }
        Some(lang) => lang,
    };
    // A preprocessor is slow, and most blocks have nothing that could go wrong.
    let css = VUES_OWN.iter().any(|name| written.contains(name)).then(|| preprocess(block.span, lang));
    let Some(css) = css.flatten() else { return Vec::new() };
    let tag = Span::new(block.element.span.get().start, block.span.start);
    let mut traps = olivine_css::traps(&css);
    // Each rule that is nested in a faulty one repeats its fault.
    let mut seen = FxHashSet::default();
    traps.retain(|trap| seen.insert((trap.name, last_pseudo(trap.span.slice(&css)))));
    for trap in &mut traps {
        let place = last_pseudo(trap.span.slice(&css)).and_then(|pseudo| only_place_of(pseudo, written));
        trap.span = place.map_or(tag, |place| place.shifted(block.span.start));
    }
    traps
}

/// The last of Vue's pseudo-classes in a selector, with its argument. Preprocessors copy that as it is written.
fn last_pseudo(selector: &str) -> Option<&str> {
    let rest = &selector[VUES_OWN.iter().filter_map(|name| selector.rfind(name)).max()?..];
    let name = rest.find([' ', '(', ',']).unwrap_or(rest.len());
    Some(if rest[name..].starts_with('(') { &rest[..=rest.find(')')?] } else { &rest[..name] })
}

fn only_place_of(part: &str, text: &str) -> Option<Span> {
    let start = text.find(part).filter(|&first| text.rfind(part) == Some(first))?;
    Some(Span::of(start..start + part.len()))
}
