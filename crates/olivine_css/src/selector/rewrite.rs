//! Adds the scope attribute to selectors, and resolves `:deep()`, `:slotted()` and `:global()`.
//!
//! | Written | Compiled |
//! | --- | --- |
//! | `.a .b:hover` | `.a .b[id]:hover` |
//! | `.a :deep(.b)` | `.a[id] .b` |
//! | `:slotted(.a)` | `.a[id-s]` |
//! | `.a :global(.b)` | `.b` |
//! | `:is(.a, .b)` | `:is(.a[id], .b[id])` |
//! | `:is(:deep(.a), .b) .c` | `:is([id] .a) .c, :is(.b) .c[id]` |

use std::mem;

use olivine_base::{Diagnostic, Fix, Span, Target, limits};

use super::{Nesting, Part, PartKind, Selector, contains};
use crate::StyleOptions;

/// Rewrites the selectors of one rule, and notes what they mean for the rest of that rule.
pub(crate) struct Rewriter<'a> {
    attributes: &'a [String; 2],
    pub(super) place: Span,
    pub(super) target: Target,
    pub(super) is_module: bool,
    pub(super) has_nested_rules: bool,
    /// How many more bytes the copies of split selectors may take.
    room: usize,
    /// How many splits are under way, one inside another.
    splits: usize,
    pub has_deep: bool,
    /// A selector went without the attribute, because the rules nested in this one get it.
    pub leaves_scope_to_children: bool,
    /// The first old spelling of `:deep()` that was seen.
    pub deprecated: Option<&'a str>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mode {
    /// The selector matches inside child components, so it gets no attribute.
    pub is_deep: bool,
    pub is_slotted: bool,
    /// Another selector, such as that of the rule around it, stands before it.
    pub follows_combinator: bool,
}

/// What a pass over one selector found.
#[derive(Default)]
struct Scan<'a> {
    /// The part that the attribute follows. With none, the attribute comes first.
    anchor: Option<usize>,
    /// The last `*`.
    universal: Option<usize>,
    /// The attribute has been placed inside the arguments of a pseudo-class.
    is_scoped_inside: bool,
    /// A `:deep()` inside the arguments of a pseudo-class has fixed the anchor.
    is_anchor_final: bool,
    /// What takes the selector's place in its list.
    replacement: Option<Vec<Selector<'a>>>,
    is_split: bool,
}

pub(super) fn contains_deep(selector: &Selector) -> bool {
    contains(selector, &Part::is_deep)
}

fn bytes_held(selector: &Selector) -> usize {
    let own =
        |part: &Part| size_of::<Part>() + part.space_before.len() + part.text.len() + part.space_after.len();
    selector.iter().map(|part| own(part) + part.arguments.iter().map(bytes_held).sum::<usize>()).sum()
}

impl<'a> Rewriter<'a> {
    pub fn new(
        attributes: &'a [String; 2],
        place: Span,
        has_nested_rules: bool,
        room: usize,
        options: &StyleOptions,
    ) -> Self {
        let (has_deep, leaves_scope_to_children) = (false, false);
        Self {
            attributes,
            place,
            target: options.target,
            is_module: options.is_module,
            has_nested_rules,
            room,
            splits: 0,
            has_deep,
            leaves_scope_to_children,
            deprecated: None,
        }
    }

    pub fn rewrite_rule(&mut self, list: &mut Vec<Selector<'a>>, around: Nesting) -> Result<(), Diagnostic> {
        if around.is_nested {
            self.rewrite_nested(list, around)?;
        } else {
            self.rewrite_list(list, Mode::default())?;
        }
        list.iter_mut().try_for_each(|selector| self.resolve_leftovers(selector))
    }

    /// `:is()` and `:where()` stand for their arguments, so the attribute can go inside them.
    fn is_transparent(&self, part: &Part) -> bool {
        matches!(part.text, ":is" | ":where") && self.target.scopes_inside_is()
    }

    pub(super) fn rewrite_list(
        &mut self,
        list: &mut Vec<Selector<'a>>,
        mode: Mode,
    ) -> Result<(), Diagnostic> {
        for mut selector in mem::replace(list, Vec::with_capacity(list.len())) {
            match self.rewrite(&mut selector, mode)? {
                Some(replacement) => list.extend(replacement),
                None => list.push(selector),
            }
        }
        Ok(())
    }

    /// Edits `selector`, or returns the selectors that take its place.
    fn rewrite(
        &mut self,
        selector: &mut Selector<'a>,
        mode: Mode,
    ) -> Result<Option<Vec<Selector<'a>>>, Diagnostic> {
        if selector.iter().any(Part::is_vues) {
            if let Some(copies) = self.spread_list(selector, mode)? {
                return Ok(Some(copies));
            }
            if let Some(whole) = self.keep_what_follows_global(selector, mode)? {
                return Ok(Some(whole));
            }
        }
        let starts_with_universal = selector.first().is_some_and(|first| first.kind == PartKind::Universal);
        if !starts_with_universal || !self.target.scopes_named_parts_first() {
            return self.place_attribute(selector, mode);
        }
        let dropped = drop_leading_universals(selector);
        // Before `:deep()`, the attribute stands in for the `*`.
        let is_a_level = mode.follows_combinator
            && dropped.iter().any(|part| part.kind == PartKind::Descendant)
            && (mode.is_deep || !selector.first().is_some_and(Part::is_deep));
        let replacement = self.place_attribute(selector, mode)?;
        if replacement.is_none() {
            self.restore_universals(selector, dropped, is_a_level);
        }
        Ok(replacement)
    }

    fn place_attribute(
        &mut self,
        selector: &mut Selector<'a>,
        mode: Mode,
    ) -> Result<Option<Vec<Selector<'a>>>, Diagnostic> {
        // The arguments of pseudo-classes stand alone.
        let mode = Mode { follows_combinator: false, ..mode };
        let scan = self.scan(selector, mode)?;
        if scan.is_split {
            return Ok(scan.replacement);
        }
        let mut needs_attribute = !mode.is_deep && !scan.is_scoped_inside;
        if self.has_nested_rules {
            self.leaves_scope_to_children |= !self.has_deep;
            needs_attribute = self.has_deep;
        }
        match scan.anchor.map(|index| &mut selector[index]) {
            Some(anchor) => {
                if self.is_transparent(anchor) && !scan.is_anchor_final {
                    self.rewrite_list(&mut anchor.arguments, mode)?;
                    needs_attribute = false;
                }
                anchor.space_after = "";
            }
            None => selector.first_mut().ok_or_else(|| self.empty("A selector"))?.space_before = "",
        }
        if needs_attribute {
            let attribute = Part::new(PartKind::Simple, &self.attributes[usize::from(mode.is_slotted)]);
            if let Some(index) = scan.universal.filter(|_| self.target.scopes_trailing_universal())
                && scan.anchor < Some(index)
            {
                selector[index] = attribute.clone();
            }
            selector.insert(scan.anchor.map_or(0, |index| index + 1), attribute);
        }
        Ok(scan.replacement)
    }

    /// Looks for the anchor, up to the first of Vue's own pseudo-classes, which it resolves.
    fn scan(&mut self, selector: &mut Selector<'a>, mode: Mode) -> Result<Scan<'a>, Diagnostic> {
        let mut scan = Scan::default();
        for index in 0..selector.len() {
            let is_last = index + 1 == selector.len();
            let is_anchor_open = scan.anchor.is_none() || !self.target.scopes_named_parts_first();
            let part = &mut selector[index];
            let can_anchor = match (part.kind, part.text) {
                (PartKind::Simple, _) => true,
                (PartKind::Universal, _) => {
                    scan.universal = Some(index);
                    is_anchor_open
                }
                (PartKind::Combinator, text) if part.is_old_deep() => {
                    self.deprecated.get_or_insert(text);
                    *part = Part::new(PartKind::Descendant, " ");
                    break;
                }
                (_, ":deep" | "::v-deep") => {
                    self.resolve_deep(selector, index);
                    break;
                }
                (_, ":slotted" | "::v-slotted") => {
                    let mut inner = vec![self.take_argument(part)?];
                    self.rewrite_list(&mut inner, Mode { is_slotted: true, ..mode })?;
                    selector.splice(
                        index..=index,
                        match inner.len() {
                            1 => inner.swap_remove(0),
                            _ if !self.target.has_fix(Fix::PSEUDO_DROPS_LIST) => inner.swap_remove(0),
                            _ => vec![Part { arguments: inner, ..Part::new(PartKind::Pseudo, ":is") }],
                        },
                    );
                    scan.is_scoped_inside = true;
                    break;
                }
                (_, ":global" | "::v-global") => {
                    scan.replacement = Some(vec![self.take_argument(part)?]);
                    break;
                }
                (_, ":is" | ":where" | ":has" | ":not")
                    if self.target.resolves_nested_deep() && part.arguments.iter().any(contains_deep) =>
                {
                    let is_unanchored = scan.anchor.is_none();
                    // Its deep and its plain arguments need the attribute in different places.
                    if is_unanchored && !mode.is_deep && !is_last && !part.arguments.iter().all(contains_deep)
                    {
                        // `:not(a, b)` is not `:not(a), :not(b)`.
                        if part.text == ":not" {
                            continue;
                        }
                        let replacement = Some(self.split(selector, index, mode)?);
                        return Ok(Scan { replacement, is_split: true, ..scan });
                    }
                    self.rewrite_list(
                        &mut part.arguments,
                        Mode { is_deep: mode.is_deep || !is_unanchored, ..mode },
                    )?;
                    scan.anchor.get_or_insert(index);
                    scan.is_scoped_inside |= is_unanchored;
                    scan.is_anchor_final = true;
                    false
                }
                _ => self.is_transparent(part) && is_anchor_open,
            };
            if can_anchor && !scan.is_anchor_final {
                scan.anchor = Some(index);
            }
        }
        Ok(scan)
    }

    fn resolve_deep(&mut self, selector: &mut Selector<'a>, index: usize) {
        self.has_deep = true;
        let follows_space = index > 0 && selector[index - 1].kind == PartKind::Descendant;
        let part = &mut selector[index];
        match part.arguments.first_mut().map(mem::take) {
            Some(inner) => {
                let space = (!follows_space).then(|| Part::new(PartKind::Descendant, " "));
                selector.splice(index..=index, space.into_iter().chain(inner));
            }
            None => {
                self.deprecated.get_or_insert(part.text);
                selector.drain(index - usize::from(follows_space)..=index);
            }
        }
    }

    /// One rewritten copy of `selector` for each argument of the pseudo-class at `index`.
    pub(super) fn split(
        &mut self,
        selector: &mut Selector<'a>,
        index: usize,
        mode: Mode,
    ) -> Result<Vec<Selector<'a>>, Diagnostic> {
        let arguments = mem::take(&mut selector[index].arguments);
        self.take_room(selector, arguments.len())?;
        let mut copies = Vec::with_capacity(arguments.len());
        for mut argument in arguments {
            if let Some(first) = argument.first_mut() {
                first.space_before = "";
            }
            let mut copy = selector.clone();
            copy[index].arguments.push(argument);
            copies.push(copy);
            selector[0].space_before = " ";
        }
        if self.splits == limits::CSS_DEPTH {
            return Err(limits::too_deep("The `:deep()` lists of a selector", limits::CSS_DEPTH, self.place));
        }
        self.splits += 1;
        self.rewrite_list(&mut copies, mode)?;
        self.splits -= 1;
        Ok(copies)
    }

    pub(super) fn take_room(&mut self, selector: &Selector, copies: usize) -> Result<(), Diagnostic> {
        let cost = bytes_held(selector).saturating_mul(copies);
        self.room = self.room.checked_sub(cost).ok_or_else(|| limits::output_too_large(self.place))?;
        Ok(())
    }

    fn take_argument(&self, part: &mut Part<'a>) -> Result<Selector<'a>, Diagnostic> {
        part.arguments
            .first_mut()
            .map(mem::take)
            .ok_or_else(|| self.empty(&format!("The `(...)` of `{}`", part.text)))
    }

    fn empty(&self, what: &str) -> Diagnostic {
        Diagnostic::error(format!("{what} is missing here, so the rule cannot be scoped."), self.place)
    }
}

/// `* .a` and `*.a` become `.a`. A lone `*` becomes nothing, which the attribute then follows. Returns what is gone.
fn drop_leading_universals<'a>(selector: &mut Selector<'a>) -> Selector<'a> {
    let mut start = 0;
    while selector.get(start).is_some_and(|part| part.kind == PartKind::Universal) {
        match selector.get(start + 1) {
            Some(next) => start += 1 + usize::from(next.kind == PartKind::Descendant),
            None => {
                selector.push(Part::new(PartKind::Simple, ""));
                start += 1;
            }
        }
    }
    selector.drain(..start).collect()
}
