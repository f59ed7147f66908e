//! Makes a style sheet apply to one component: walks its rules, and scopes each selector and `@keyframes`.

use olivine_base::{Diagnostic, Span, Target, limits};

use crate::keyframes::{Keyframes, without_vendor_prefix};
use crate::selector::{self, Rewriter};
use crate::token::cleaned;
use crate::tree::{Block, Group, Kind, Node, Rule};

pub(crate) struct Scoper<'a> {
    source: &'a str,
    target: Target,
    /// The attribute selectors for the component's own elements and for slot content.
    attributes: [String; 2],
    /// How many more bytes the rewritten selectors may take.
    room: usize,
    pub keyframes: Keyframes,
    pub warnings: Vec<Diagnostic>,
}

/// What the rules around a node mean for it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// Some rule around it reaches into child components, so it must too.
    is_deep: bool,
    /// Its parent is a `@keyframes`, whose `from` and `50%` are no selectors.
    is_keyframe: bool,
}

impl<'a> Scoper<'a> {
    pub fn new(source: &'a str, id: &str, target: Target) -> Self {
        let attributes = ["]", "-s]"].map(|end| ["[data-v-", id, end].concat());
        Self {
            source,
            target,
            attributes,
            room: limits::OUTPUT_BYTES,
            keyframes: Keyframes::new(id),
            warnings: Vec::new(),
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
                    group.is_scoped = !around.is_deep && !around.is_keyframe;
                    continue;
                }
                _ => continue,
            };
            let mut inside = Surroundings { is_keyframe: false, ..around };
            match rule.at_name {
                Some(name) if without_vendor_prefix(name) == "keyframes" => {
                    inside.is_keyframe = true;
                    let name = cleaned(self.source, rule.prelude, false);
                    let gap = if name.is_empty() { " " } else { "" };
                    rule.new_prelude = self.keyframes.declare(&name).map(|name| gap.to_owned() + &name);
                }
                None if !around.is_keyframe => inside.is_deep |= self.scope_rule(rule, around.is_deep)?,
                _ => {}
            }
            if let Some(block) = &mut rule.block {
                self.scope_block(block, inside)?;
            }
        }
        Ok(())
    }

    /// Returns whether a `:deep()` in the rule's selector holds for the rules inside it.
    fn scope_rule(&mut self, rule: &mut Rule, is_inside_deep: bool) -> Result<bool, Diagnostic> {
        let Some(block) = &mut rule.block else { return Ok(false) };
        let place = rule.prelude;
        let old = cleaned(self.source, place, false);
        let mut list = selector::parse(&old, place)?;
        let scopes_innermost = self.target.scopes_innermost_rules();
        let has_nested_rules = scopes_innermost && block.children.iter().any(Node::is_style_rule);
        let mut rewriter = Rewriter::new(&self.attributes, place, has_nested_rules, self.room, self.target);
        rewriter.rewrite_rule(&mut list.selectors, is_inside_deep)?;

        let mut new = String::with_capacity(old.len() + 24 * list.selectors.len());
        list.print(&mut new);
        self.room = self.room.checked_sub(new.len()).ok_or_else(|| limits::output_too_large(place))?;
        rule.new_prelude = (new != old).then_some(new);
        self.warnings.extend(rewriter.deprecated.map(|syntax| {
            Diagnostic::warning(
                format!("`{syntax}` between selectors is deprecated: write `:deep(.inner)`."),
                place,
            )
        }));

        // The attribute goes on the innermost rules, so this rule's own declarations need one such.
        if rewriter.leaves_scope_to_children {
            group_declarations(block);
            for node in &mut block.children {
                if let Kind::Rule(rule) = &mut node.kind
                    && let Rule { at_name: Some(_), block: Some(inner), .. } = &mut **rule
                    && self.target.scopes_nested_at_rules()
                {
                    group_declarations(inner);
                }
            }
        }
        Ok(rewriter.has_deep && scopes_innermost)
    }
}

/// Moves a block's declarations and comments into an `& { ... }` at its start.
fn group_declarations(block: &mut Block) {
    let children: Vec<Node> = block.children.extract_if(.., |node| node.as_rule().is_none()).collect();
    let Some(first) = children.first() else { return };
    let (before, span) = (block.children.first().and_then(|next| next.before), Span::at(first.span.start));
    let kind = Kind::Group(Box::new(Group { is_scoped: false, children }));
    block.children.insert(0, Node { before, span, kind });
}
