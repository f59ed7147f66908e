//! Finds the rules of a scoped style sheet that scoping turns into something else.

use olivine_base::trap::{Kind as TrapKind, Trap};
use olivine_base::{Span, limits, stack};

use crate::keyframes::without_vendor_prefix;
use crate::selector::{self, Part, PartKind, Rewriter, Selector};
use crate::token::cleaned;
use crate::tree::{Block, Kind, Node, Rule};
use crate::{STACK_BYTES_PER_LEVEL, parse};

/// Stands for the scope attribute. No selector that parses can hold it.
const SCOPE: &str = "\0";

/// The traps of a scoped style sheet in plain CSS. One that does not compile has none.
pub fn traps(source: &str) -> Vec<Trap> {
    stack::with_room(2 * limits::CSS_DEPTH * STACK_BYTES_PER_LEVEL, || {
        let mut finder = Finder { source, ..Finder::default() };
        if let Ok(sheet) = parse::parse(source, false) {
            finder.block(&sheet, Surroundings::default());
        }
        finder.finish()
    })
    .unwrap_or_default()
}

#[derive(Default)]
struct Finder<'a> {
    source: &'a str,
    traps: Vec<Trap>,
    keyframes: rustc_hash::FxHashSet<&'a str>,
    /// The property and the value of each `ANIMATION` that is not in lower case.
    animations: Vec<(Span, &'a str)>,
}

#[derive(Clone, Copy, Default)]
struct Surroundings {
    is_deep: bool,
    is_nested: bool,
}

fn is_global(part: &Part) -> bool {
    matches!(part.text, ":global" | "::v-global")
}

fn is_vues(part: &Part) -> bool {
    is_global(part)
        || matches!(part.text, ":deep" | "::v-deep" | ":slotted" | "::v-slotted" | ">>>" | "/deep/")
}

/// The first part of `selector` that passes `test`, at any depth.
fn find<'s, 'a>(selector: &'s Selector<'a>, test: fn(&Part) -> bool) -> Option<&'s Part<'a>> {
    selector.iter().find_map(|part| {
        if test(part) { Some(part) } else { part.arguments.iter().find_map(|inner| find(inner, test)) }
    })
}

/// The selector on one line, and cut short if it is long.
fn show(selector: &Selector) -> String {
    const MOST_CHARACTERS: usize = 120;
    let mut text = String::new();
    selector::print_all(std::slice::from_ref(selector), &mut text);
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

impl<'a> Finder<'a> {
    fn block(&mut self, block: &Block<'a>, around: Surroundings) {
        for node in &block.children {
            match &node.kind {
                Kind::Declaration { property, value } => {
                    let name = without_vendor_prefix(property.slice(self.source));
                    let is_like = |known: &&str| name != *known && name.eq_ignore_ascii_case(known);
                    if ["animation", "animation-name"].iter().any(is_like) {
                        self.animations.push((*property, value.slice(self.source)));
                    }
                }
                Kind::Rule(rule) => self.rule(rule, node.span, around),
                _ => {}
            }
        }
    }

    fn rule(&mut self, rule: &Rule<'a>, span: Span, mut around: Surroundings) {
        let Some(block) = &rule.block else { return };
        match rule.at_name.map(without_vendor_prefix) {
            Some("keyframes") => return self.keyframes.extend([rule.prelude.slice(self.source)]),
            Some(name) if name.eq_ignore_ascii_case("keyframes") => {
                let message = "Vue knows only `@keyframes` in lower case. It scopes the steps of this one like \
                    selectors, so browsers drop them. Write `@keyframes`.";
                return self.traps.push(TrapKind::AnimationInCapitals.at(span, message));
            }
            Some(_) => {}
            None => {
                let has_deep = self.style_rule(rule.prelude, block, around).unwrap_or_default();
                around = Surroundings { is_deep: around.is_deep || has_deep, is_nested: true };
            }
        }
        self.block(block, around);
    }

    /// Scopes each selector as the compiler does, and compares. Returns whether the rule has a `:deep()`.
    fn style_rule(&mut self, place: Span, block: &Block, around: Surroundings) -> Option<bool> {
        let text = cleaned(self.source, place, false);
        let attributes = [SCOPE; 2].map(str::to_owned);
        let has_nested_rules = block.children.iter().any(Node::is_style_rule);
        let has_declarations =
            block.children.iter().any(|node| matches!(node.kind, Kind::Declaration { .. }));
        let mut rewriter =
            Rewriter::new(&attributes, place, has_nested_rules, limits::OUTPUT_BYTES, Default::default());
        let (mut unscoped, mut global) = (None, None);
        for written in selector::parse(&text, place).ok()?.selectors {
            let mut compiled = vec![written.clone()];
            rewriter.rewrite_rule(&mut compiled, around.is_deep).ok()?;
            self.dropped_parts(&written, place);
            if let Some(left) = compiled.iter().find_map(|selector| find(selector, is_vues)) {
                let message = format!(
                    "In `{}`, `{}` is left in the CSS, and browsers ignore a selector that has it. Vue resolves only \
                     the first of its own pseudo-classes, outside any `:not()`. Write the selector with one.",
                    show(&written),
                    left.text,
                );
                self.traps.push(TrapKind::PseudoLeftIn.at(place, message));
            }
            let is_scoped =
                compiled.iter().any(|selector| find(selector, |part| part.text == SCOPE).is_some());
            if find(&written, is_global).is_some() {
                global.get_or_insert(written);
            } else if !around.is_nested && (is_scoped || has_declarations) && is_page(&written) {
                let message = format!(
                    "A scoped `{0}` matches nothing, since that element is not the component's. Write `:global({0})`.",
                    show(&written),
                );
                self.traps.push(TrapKind::ScopedRoot.at(place, message));
            } else if !is_scoped && !rewriter.has_deep {
                unscoped.get_or_insert(written);
            }
        }
        if around.is_deep || !has_nested_rules {
            return Some(rewriter.has_deep);
        }
        if let Some(unscoped) = unscoped.filter(|_| rewriter.has_deep) {
            let message = format!(
                "`{}` loses its scope, and styles the whole page, because its rule has both a `:deep()` and nested \
                 rules. Give the selector with `:deep()` a rule of its own.",
                show(&unscoped),
            );
            self.traps.push(TrapKind::ListLosesScope.at(place, message));
        }
        if let Some(global) = global.filter(|_| has_declarations && !rewriter.has_deep) {
            let message = format!(
                "The declarations of `{}` apply only to this component's elements, because its rule has nested \
                 rules. Move them to a rule that has none.",
                show(&global),
            );
            self.traps.push(TrapKind::GlobalIsScoped.at(place, message));
        }
        Some(rewriter.has_deep)
    }

    fn dropped_parts(&mut self, written: &Selector, place: Span) {
        let Some(first) = written.iter().find(|part| is_vues(part)) else { return };
        let Some(kept) = first.arguments.first() else { return };
        let is_meaningful = |part: &&Part| !matches!(part.text.trim(), "" | "*");
        if first.arguments[1..].iter().any(|other| !show(other).is_empty()) {
            let message = format!(
                "In `{}`, only `{}` is kept, as `{name}()` takes one selector. Write a `{name}()` for each.",
                show(written),
                show(kept),
                name = first.text,
            );
            self.traps.push(TrapKind::PseudoDropsList.at(place, message));
        }
        if is_global(first) && written.iter().filter(is_meaningful).count() > 1 {
            let message = format!(
                "`{}` becomes `{kept}` alone: all that is outside `:global()` is dropped. Put the whole selector inside \
                 it. For an ancestor outside the component, write `{kept}` with no `:global()`.",
                show(written),
                kept = show(kept),
            );
            self.traps.push(TrapKind::GlobalDropsSelector.at(place, message));
        }
    }

    fn finish(mut self) -> Vec<Trap> {
        for (property, value) in self.animations {
            if let Some(name) = value.split([' ', ',']).find(|word| self.keyframes.contains(word)) {
                let message = format!(
                    "`{name}` never plays: Vue renames scoped keyframes, but not in a property with capitals. Write `{}`.",
                    property.slice(self.source).to_ascii_lowercase(),
                );
                self.traps.push(TrapKind::AnimationInCapitals.at(property, message));
            }
        }
        self.traps
    }
}

/// Whether the selector is for an element of the page that no component renders.
fn is_page(selector: &Selector) -> bool {
    matches!(
        &selector[..],
        [Part { kind: PartKind::Simple | PartKind::Pseudo, text: ":root" | "html" | "body", .. }]
    )
}
