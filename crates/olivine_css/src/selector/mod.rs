//! Selectors, cut only as finely as scoping needs.

mod fixes;
mod parse;
mod rewrite;

use olivine_base::Fix;
pub(crate) use parse::parse;
pub(crate) use rewrite::Rewriter;

pub(crate) type Selector<'a> = Vec<Part<'a>>;

/// What the style rules around a rule mean for its selectors.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nesting {
    pub is_nested: bool,
    /// One of them reaches into child components, so it must too.
    pub is_deep: bool,
    /// `&` can stand for an element that is not the component's. This fix keeps the attribute off it.
    pub foreign_parent: Option<Fix>,
}

/// The selectors of one rule.
#[derive(Clone)]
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

    fn is_deep(&self) -> bool {
        matches!(self.text, ":deep" | "::v-deep")
    }

    fn is_old_deep(&self) -> bool {
        self.kind == PartKind::Combinator && (self.text == ">>>" || self.text.eq_ignore_ascii_case("/deep/"))
    }

    fn is_slotted(&self) -> bool {
        matches!(self.text, ":slotted" | "::v-slotted")
    }

    pub fn is_global(&self) -> bool {
        matches!(self.text, ":global" | "::v-global")
    }

    /// Whether it leads into a child component or into slot content.
    pub fn reaches_in(&self) -> bool {
        self.is_deep() || self.is_old_deep() || self.is_slotted()
    }

    /// Whether it is Vue's own, and means nothing to a browser.
    pub fn is_vues(&self) -> bool {
        matches!(self.kind, PartKind::Pseudo | PartKind::Combinator)
            && (self.reaches_in() || self.is_global())
    }

    fn is_combinator(&self) -> bool {
        matches!(self.kind, PartKind::Descendant | PartKind::Combinator)
    }

    fn is_parent(&self) -> bool {
        self.text == "&"
    }

    pub fn is_pseudo_element(&self) -> bool {
        let has_one_colon = matches!(self.text, ":before" | ":after" | ":first-line" | ":first-letter");
        has_one_colon || self.text.starts_with("::") && !self.is_vues()
    }
}

/// Whether a part at any depth passes `test`.
pub(crate) fn contains<'a>(selector: &[Part<'a>], test: &impl Fn(&Part<'a>) -> bool) -> bool {
    selector.iter().any(|part| test(part) || part.arguments.iter().any(|inner| contains(inner, test)))
}

/// The last compound selector, which is for the element that gets styled.
pub(crate) fn subject<'s, 'a>(selector: &'s [Part<'a>]) -> &'s [Part<'a>] {
    selector.rsplit(Part::is_combinator).next().unwrap_or_default()
}

/// Whether a nested selector, such as `&:hover`, is for the element of the rule around it.
pub(crate) fn is_for_parent(selector: &[Part]) -> bool {
    subject(selector).iter().any(Part::is_parent) && !selector.iter().any(Part::is_vues)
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
