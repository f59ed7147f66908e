//! Rules with rules in them. The attribute goes on the innermost rules, so the declarations beside those move into
//! an `&[id] { ... }`. That is right only if `&` stands for an element of the component.

use olivine_base::{Fix, Span, Target};

use crate::selector::{Nesting, Part, Selector, is_for_parent, subject};
use crate::tree::{Block, Group, Kind, Node};

/// Whose elements a selector without `:deep()` is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Own,
    /// Slot content, or through `>>>` a child's.
    Inside,
    /// Anybody's. It has the fix that keeps it so.
    Foreign(Fix),
}

impl Reach {
    pub fn of(selector: &Selector, around: Nesting) -> Self {
        match around.foreign_parent {
            _ if selector.iter().any(Part::reaches_in) => Self::Inside,
            _ if subject(selector).iter().any(Part::is_global) => Self::Foreign(Fix::GLOBAL_IS_SCOPED),
            Some(fix) if is_for_parent(selector) => Self::Foreign(fix),
            _ => Self::Own,
        }
    }

    /// The fix that keeps the attribute off an `&` that stands for such a selector.
    pub fn fix(self) -> Option<Fix> {
        match self {
            Self::Own => None,
            Self::Inside => Some(Fix::NESTING_BREAKS_PARENT),
            Self::Foreign(fix) => Some(fix),
        }
    }
}

/// The fix by which a rule without `:deep()` is scoped as if nothing were nested in it, if it needs that.
pub(crate) fn fix_for(source: &str, list: &[Selector], reaches: &[Reach], block: &Block) -> Option<Fix> {
    if reaches.contains(&Reach::Inside) {
        return Some(Fix::NESTING_BREAKS_PARENT);
    }
    if let Some(fix) = reaches.iter().find_map(|reach| reach.fix()) {
        // One `&` cannot have the attribute for some of the list, and lack it for the rest.
        let mentions_parent = |node: &Node| node.is_style_rule() && node.span.slice(source).contains('&');
        let is_mixed = reaches.contains(&Reach::Own) && block.children.iter().any(mentions_parent);
        return (is_mixed || declares(block)).then_some(fix);
    }
    // `&` never stands for a pseudo-element.
    let has_pseudo_element =
        list.iter().any(|selector| subject(selector).iter().any(Part::is_pseudo_element));
    (has_pseudo_element && declares(block)).then_some(Fix::NESTING_BREAKS_PARENT)
}

fn is_declaration(node: &Node) -> bool {
    matches!(node.kind, Kind::Declaration { .. })
}

/// Whether a rule has declarations of its own, perhaps inside at-rules.
pub(crate) fn declares(block: &Block) -> bool {
    block
        .children
        .iter()
        .any(|node| is_declaration(node) || !node.is_style_rule() && node.block().is_some_and(declares))
}

pub(crate) struct Grouper<'a> {
    pub source: &'a str,
    pub target: Target,
    /// The groups get no attribute.
    pub is_deep: bool,
}

impl Grouper<'_> {
    /// Groups the declarations of a style rule, and those of the at-rules in it.
    pub fn rule(&self, block: &mut Block) {
        self.declarations(block);
        self.at_rules(block, self.target.scopes_nested_at_rules());
    }

    fn at_rules(&self, block: &mut Block, is_official: bool) {
        for node in &mut block.children {
            if let Kind::Rule(rule) = &mut node.kind
                && let (Some(_), Some(inner)) = (rule.at_name, &mut rule.block)
            {
                let leaks = !self.is_deep && inner.children.iter().any(is_declaration);
                if is_official || leaks && self.target.fixes(Fix::AT_RULE_LOSES_SCOPE, node.span) {
                    self.declarations(inner);
                }
                self.at_rules(inner, false);
            }
        }
    }

    /// Whether `node` can style the rule's own element with no more specificity, so that order decides.
    fn competes(&self, node: &Node) -> bool {
        node.as_rule().is_some_and(|rule| match rule.at_name {
            Some(_) => rule.block.is_some(),
            None => matches!(
                rule.prelude
                    .slice(self.source)
                    .split_once('(')
                    .map_or(rule.prelude.slice(self.source), |it| it.0),
                "&" | "&:where"
            ),
        })
    }

    fn declarations(&self, block: &mut Block) {
        let moved =
            block.children.iter().skip_while(|node| !self.competes(node)).find(|node| is_declaration(node));
        if !moved.is_some_and(|node| self.target.fixes(Fix::DECLARATION_IS_MOVED, node.span)) {
            return group(&mut block.children);
        }
        let mut rest = std::mem::take(&mut block.children).into_iter().peekable();
        while rest.peek().is_some() {
            let mut run: Vec<_> = std::iter::from_fn(|| rest.next_if(|node| !self.competes(node))).collect();
            run.extend(rest.next());
            group(&mut run);
            block.children.append(&mut run);
        }
    }
}

/// Moves the declarations and comments among `nodes` into an `& { ... }` at their start.
fn group(nodes: &mut Vec<Node>) {
    let children: Vec<Node> = nodes.extract_if(.., |node| node.as_rule().is_none()).collect();
    let Some(first) = children.first() else { return };
    let (before, span) = (nodes.first().and_then(|next| next.before), Span::at(first.span.start));
    let kind = Kind::Group(Box::new(Group { is_scoped: false, children }));
    nodes.insert(0, Node { before, span, kind });
}
