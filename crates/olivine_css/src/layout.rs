//! The layout of the `& { ... }` groups that scoping adds. They have no text of their own to copy, so
//! each piece of white space follows the first example of its kind in the sheet, as in PostCSS.

use olivine_base::text;

use crate::tree::{Block, Kind, Node};

pub(crate) struct Layout<'a> {
    pub before_rule: String,
    pub before_open: &'a str,
    pub before_close: String,
    pub indent: String,
    pub ends_in_semicolon: bool,
}

impl<'a> Layout<'a> {
    pub fn of(source: &'a str, sheet: &Block<'a>) -> Self {
        let nodes = &sheet.children[..];
        let before_rule = first_example(nodes, 0, &|node, _| {
            node.before.filter(|_| node.children().is_some() && !std::ptr::eq(node, &nodes[0]))
        });
        let before_open = first_example(nodes, 0, &|node, _| {
            let rule = node.as_rule()?;
            Some(
                &source
                    [rule.prelude.end as usize..node.span.end as usize - usize::from(rule.block.is_some())],
            )
        });
        let before_close = first_example(nodes, 0, &|node, _| {
            node.block().filter(|block| !block.children.is_empty()).map(|block| block.after)
        });
        let indent =
            first_example(nodes, 0, &|node, depth| node.before.filter(|_| depth == 1)?.rsplit('\n').next());
        let ends_in_semicolon = first_example(nodes, 0, &|node, _| {
            let block = node.block()?;
            matches!(block.children.last()?.kind, Kind::Declaration { .. }).then_some(block.ends_in_semicolon)
        });
        Self {
            before_rule: without_indent(before_rule.unwrap_or("\n")),
            before_open: before_open.unwrap_or(" "),
            before_close: without_indent(before_close.unwrap_or("\n")),
            indent: only_space(indent.unwrap_or("    ")),
            ends_in_semicolon: ends_in_semicolon.unwrap_or(false),
        }
    }

    /// `space`, indented for `depth` if it breaks the line.
    pub fn indented(&self, space: &str, depth: usize) -> String {
        space.to_owned() + &self.indent.repeat(if space.contains('\n') { depth } else { 0 })
    }
}

fn first_example<'a, T>(
    nodes: &[Node<'a>],
    depth: usize,
    pick: &impl Fn(&Node<'a>, usize) -> Option<T>,
) -> Option<T> {
    nodes
        .iter()
        .find_map(|node| pick(node, depth).or_else(|| first_example(node.children()?, depth + 1, pick)))
}

fn without_indent(space: &str) -> String {
    only_space(space.rfind('\n').map_or(space, |at| &space[..=at]))
}

/// `gap` without its stray semicolons.
pub(crate) fn only_space(gap: &str) -> String {
    gap.chars().filter(|&c| text::is_js_whitespace(c)).collect()
}
