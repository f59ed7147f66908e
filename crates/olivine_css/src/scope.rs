//! Makes a style sheet apply to one component: walks its rules, and scopes each selector and `@keyframes`.

use olivine_base::trap::Trap;
use olivine_base::{Diagnostic, Fix, Span, limits};

use crate::keyframes::{Keyframes, without_vendor_prefix};
use crate::nesting::{self, Grouper, Reach};
use crate::selector::{self, Nesting, Rewriter, SelectorList};
use crate::token::cleaned;
use crate::tree::{Block, Kind, Node, Rule};
use crate::{StyleOptions, traps};

pub(crate) struct Scoper<'a> {
    source: &'a str,
    options: &'a StyleOptions<'a>,
    /// The attribute selectors for the component's own elements and for slot content.
    attributes: [String; 2],
    /// How many more bytes the rewritten selectors may take.
    room: usize,
    pub keyframes: Keyframes,
    pub warnings: Vec<Diagnostic>,
    pub traps: Vec<Trap>,
}

/// What the rules around a node mean for it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    nesting: Nesting,
    /// Its parent is a `@keyframes`, whose `from` and `50%` are no selectors.
    is_keyframe: bool,
}

/// The selectors of a rule, scoped.
struct Scoped {
    text: String,
    has_deep: bool,
    leaves_scope_to_children: bool,
    warning: Option<Diagnostic>,
}

impl<'a> Scoper<'a> {
    pub fn new(source: &'a str, options: &'a StyleOptions<'a>) -> Self {
        let id = options.short_id();
        Self {
            source,
            options,
            attributes: ["]", "-s]"].map(|end| ["[data-v-", id, end].concat()),
            room: limits::OUTPUT_BYTES,
            keyframes: Keyframes::new(id),
            warnings: Vec::new(),
            traps: Vec::new(),
        }
    }

    pub fn scope_sheet(&mut self, sheet: &mut Block) -> Result<(), Diagnostic> {
        self.scope_block(sheet, Surroundings::default())
    }

    fn scope_block(&mut self, block: &mut Block, around: Surroundings) -> Result<(), Diagnostic> {
        for node in &mut block.children {
            let rule = match &mut node.kind {
                Kind::Rule(rule) => rule,
                Kind::Group(group) => {
                    group.is_scoped = !around.nesting.is_deep && !around.is_keyframe;
                    continue;
                }
                _ => continue,
            };
            let mut inside = Surroundings { is_keyframe: false, ..around };
            match rule.at_name {
                Some(name) if self.is_keyframes(name, node.span) => {
                    inside.is_keyframe = true;
                    let name = cleaned(self.source, rule.prelude, false);
                    let gap = if name.is_empty() { " " } else { "" };
                    rule.new_prelude = self.keyframes.declare(&name).map(|name| gap.to_owned() + &name);
                }
                None if !around.is_keyframe => inside.nesting = self.scope_rule(rule, around.nesting)?,
                _ => {}
            }
            if let Some(block) = &mut rule.block {
                self.scope_block(block, inside)?;
            }
        }
        Ok(())
    }

    fn is_keyframes(&self, at_name: &str, place: Span) -> bool {
        let name = without_vendor_prefix(at_name);
        name == "keyframes"
            || name.eq_ignore_ascii_case("keyframes")
                && self.options.target.fixes(Fix::ANIMATION_IN_CAPITALS, place)
    }

    /// Returns what the rule means for those inside it.
    fn scope_rule(&mut self, rule: &mut Rule, around: Nesting) -> Result<Nesting, Diagnostic> {
        let Some(block) = &mut rule.block else { return Ok(around) };
        let place = rule.prelude;
        let old = cleaned(self.source, place, false);
        let list = selector::parse(&old, place)?;
        if self.options.finds_traps {
            self.traps.extend(list.selectors.iter().filter_map(|it| traps::find(it, block, around, place)));
        }
        let (scoped, inside) = if block.children.iter().any(|node| node.as_rule().is_some()) {
            self.scope_parent(list, block, place, around)?
        } else {
            (self.rewrite(list, false, place, around)?, around)
        };
        self.room =
            self.room.checked_sub(scoped.text.len()).ok_or_else(|| limits::output_too_large(place))?;
        self.warnings.extend(scoped.warning);
        rule.new_prelude = Some(scoped.text).filter(|new| *new != old);
        Ok(inside)
    }

    /// Scopes a rule that has rules or at-rules in it.
    fn scope_parent(
        &self,
        list: SelectorList,
        block: &mut Block,
        place: Span,
        around: Nesting,
    ) -> Result<(Scoped, Nesting), Diagnostic> {
        let target = self.options.target;
        let scopes_innermost = target.scopes_innermost_rules();
        let mut is_flat = !scopes_innermost || !block.children.iter().any(Node::is_style_rule);
        let mut scoped = self.rewrite(list.clone(), !is_flat, place, around)?;
        let mut is_deep = around.is_deep || scoped.has_deep && scopes_innermost;
        let reach = |selector| if around.is_deep { Reach::Own } else { Reach::of(selector, around) };
        let reaches: Vec<_> = list.selectors.iter().map(reach).collect();
        if !is_flat {
            let fix = match (scoped.has_deep, reaches.len() > 1 && !around.is_deep) {
                (true, true) => Some(Fix::LIST_LOSES_SCOPE),
                (true, false) => Some(Fix::NESTING_BREAKS_PARENT),
                (false, _) => nesting::fix_for(self.source, &list.selectors, &reaches, block),
            };
            if let Some(fix) = fix {
                let flat = self.rewrite(list, false, place, around)?;
                is_flat = (!scoped.has_deep || flat.text != scoped.text) && target.fixes(fix, place);
                if is_flat {
                    scoped = flat;
                    is_deep |= reaches.iter().all(|&reach| reach == Reach::Inside);
                }
            }
        }
        if scoped.leaves_scope_to_children {
            Grouper { source: self.source, target, is_deep }.rule(block);
        }
        let own_are_scoped = is_flat || !reaches.contains(&Reach::Own);
        let foreign_parent = reaches.iter().find_map(|reach| reach.fix()).filter(|_| own_are_scoped);
        Ok((scoped, Nesting { is_nested: true, is_deep, foreign_parent }))
    }

    fn rewrite<'s>(
        &'s self,
        mut list: SelectorList<'s>,
        has_nested_rules: bool,
        place: Span,
        around: Nesting,
    ) -> Result<Scoped, Diagnostic> {
        let mut rewriter = Rewriter::new(&self.attributes, place, has_nested_rules, self.room, self.options);
        rewriter.rewrite_rule(&mut list.selectors, around)?;
        let mut text = String::with_capacity(place.range().len() + 24 * list.selectors.len());
        list.print(&mut text);
        let warning = rewriter.deprecated.map(|syntax| {
            Diagnostic::warning(
                format!("`{syntax}` between selectors is deprecated: write `:deep(.inner)`."),
                place,
            )
        });
        let Rewriter { has_deep, leaves_scope_to_children, .. } = rewriter;
        Ok(Scoped { text, has_deep, leaves_scope_to_children, warning })
    }
}
