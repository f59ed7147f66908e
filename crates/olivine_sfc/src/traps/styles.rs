//! The traps of a scoped `<style>` block, at their places in the file even if a preprocessor has run.

use olivine_base::trap::Trap;
use olivine_base::{Span, Target, fix};
use olivine_css::StyleOptions;
use rustc_hash::FxHashSet;

use super::Preprocess;
use crate::descriptor::Block;

/// What a preprocessor copies as it is written, and most traps have.
const LANDMARKS: [&str; 7] = [":deep", ":global", ":slotted", "::v-", ">>>", "/deep/", ":root"];
/// Finding a place takes a pass over the text, so only so many traps are kept.
const MOST_PLACED: usize = 100;

pub(super) fn find(source: &str, block: &Block, target: Target, preprocess: Preprocess) -> Vec<Trap> {
    let written = block.span.slice(source);
    let css = match block.lang() {
        None | Some("css" | "postcss" | "pcss") => Some(written.to_owned()),
        // A preprocessor is slow, and most blocks have nothing that could go wrong.
        Some(lang) if LANDMARKS.iter().any(|name| written.contains(name)) => preprocess(block.span, lang),
        Some(_) => None,
    };
    let Some(css) = css else { return Vec::new() };
    let mut options = StyleOptions::new("");
    (options.scoped, options.finds_traps) = (true, true);
    (options.target, options.is_module) = (target, block.has("module"));
    let mut traps = olivine_css::compile(&css, &options).map(|compiled| compiled.traps).unwrap_or_default();
    traps.extend(fix::unfixed(target.fixes_off(), || olivine_css::compile(&css, &options)));
    let in_file = |(trap, place): (Trap, Option<Span>)| Trap {
        span: place.map_or(block.start_tag(), |place| place.shifted(block.span.start)),
        ..trap
    };
    place(traps, &css, written).into_iter().map(in_file).collect()
}

/// Each of the traps of `css` with its place in `written`, the text that `css` was made from, if that can be told.
pub fn place(mut traps: Vec<Trap>, css: &str, written: &str) -> Vec<(Trap, Option<Span>)> {
    if let Some(start) = written.find(css) {
        return traps
            .into_iter()
            .map(|trap| (trap.span.shifted(start as u32), trap))
            .map(|(place, trap)| (trap, Some(place)))
            .collect();
    }
    // Each rule that is nested in a wrong one repeats its error.
    let mut seen = FxHashSet::default();
    traps.retain(|trap| seen.insert((trap.name, landmark(trap.span.slice(css)))));
    traps.truncate(MOST_PLACED);
    let with_place = |trap: Trap| {
        let selector = trap.span.slice(css);
        let place = only_place_of(landmark(selector), written).or_else(|| only_place_of(selector, written));
        (trap, place)
    };
    traps.into_iter().map(with_place).collect()
}

/// The last of Vue's pseudo-classes in a selector, with its argument, or else the selector's last word.
fn landmark(selector: &str) -> &str {
    let Some(start) = LANDMARKS.iter().filter_map(|name| selector.rfind(name)).max() else {
        return selector.rsplit(char::is_whitespace).next().unwrap_or(selector);
    };
    let rest = &selector[start..];
    let name = rest.find([' ', '(', ',']).unwrap_or(rest.len());
    &rest[..rest.find(')').filter(|_| rest[name..].starts_with('(')).map_or(name, |close| close + 1)]
}

fn only_place_of(part: &str, text: &str) -> Option<Span> {
    let start = text.find(part).filter(|&first| text.rfind(part) == Some(first))?;
    Some(Span::of(start..start + part.len()))
}
