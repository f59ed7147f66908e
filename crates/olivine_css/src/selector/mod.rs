//! Selectors, cut only as finely as scoping needs.

mod parse;
mod rewrite;

pub(crate) use parse::parse;
pub(crate) use rewrite::Rewriter;

pub(crate) type Selector<'a> = Vec<Part<'a>>;

/// The selectors of one rule.
pub(crate) struct SelectorList<'a> {
    pub selectors: Vec<Selector<'a>>,
    pub has_trailing_comma: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PartKind {
    /// Tags, classes, ids, attributes and `&`: the scope attribute can follow one.
    Simple,
    Universal,
    /// A pseudo-class or pseudo-element.
    Pseudo,
    /// The white space between two compound selectors.
    Descendant,
    /// Any other combinator.
    Combinator,
}

#[derive(Debug, Clone)]
pub(crate) struct Part<'a> {
    pub kind: PartKind,
    pub space_before: &'a str,
    /// For a pseudo-class, its colons and name.
    pub text: &'a str,
    /// What stands between the parentheses of a pseudo-class. `()` holds one empty selector.
    pub arguments: Vec<Selector<'a>>,
    pub space_after: &'a str,
}

impl<'a> Part<'a> {
    fn new(kind: PartKind, text: &'a str) -> Self {
        Self { kind, space_before: "", text, arguments: Vec::new(), space_after: "" }
    }
}

impl SelectorList<'_> {
    pub fn print(&self, out: &mut String) {
        print_all(&self.selectors, out);
        if self.has_trailing_comma {
            out.push(',');
        }
    }
}

pub(crate) fn print_all(selectors: &[Selector], out: &mut String) {
    for (index, selector) in selectors.iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        for part in selector {
            out.extend([part.space_before, part.text]);
            if !part.arguments.is_empty() {
                out.push('(');
                print_all(&part.arguments, out);
                out.push(')');
            }
            out.push_str(part.space_after);
        }
    }
}
