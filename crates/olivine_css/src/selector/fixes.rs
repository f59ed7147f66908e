//! What the official rewriting drops or leaves unresolved. Each step does nothing unless its fix applies.

use std::mem;

use olivine_base::{Diagnostic, Fix};

use super::rewrite::{Mode, Rewriter, contains_deep};
use super::{Nesting, Part, PartKind, Selector, contains, is_for_parent};

type Replacement<'a> = Result<Option<Vec<Selector<'a>>>, Diagnostic>;

fn is_blank(selector: &Selector) -> bool {
    selector.iter().all(|part| part.text.is_empty())
}

fn trim(selector: &mut Selector) {
    selector.first_mut().into_iter().for_each(|first| first.space_before = "");
    selector.last_mut().into_iter().for_each(|last| last.space_after = "");
}

impl<'a> Rewriter<'a> {
    fn fixes(&self, fix: Fix) -> bool {
        self.target.fixes(fix, self.place)
    }

    /// `.a :deep(.b, .c)` becomes `.a[id] .b, .a[id] .c`.
    pub(super) fn spread_list(&mut self, selector: &mut Selector<'a>, mode: Mode) -> Replacement<'a> {
        let is_list = |part: &Part| part.is_vues() && part.arguments.iter().skip(1).any(|it| !is_blank(it));
        match selector.iter().position(is_list) {
            Some(index) if self.fixes(Fix::PSEUDO_DROPS_LIST) => {
                selector[index].arguments.retain(|argument| !is_blank(argument));
                selector[index].arguments.iter_mut().for_each(trim);
                self.split(selector, index, mode).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// `:global(.a) .b` becomes `.a .b[id]`, and `:global(.a):hover` becomes `.a:hover`.
    pub(super) fn keep_what_follows_global(
        &mut self,
        selector: &mut Selector<'a>,
        mode: Mode,
    ) -> Replacement<'a> {
        let Some(first) = selector.iter().position(Part::is_vues) else { return Ok(None) };
        let is_followed = selector[first].is_global()
            && !selector[first].arguments.is_empty()
            && first + 1 < selector.len();
        if !is_followed || !self.fixes(Fix::GLOBAL_DROPS_SELECTOR) {
            return Ok(None);
        }
        let reaches_in = selector.iter().position(Part::reaches_in).unwrap_or(selector.len());
        let last = selector[..reaches_in].iter().rposition(Part::is_global).unwrap_or(first);
        let end = (last..reaches_in).find(|&at| selector[at].is_combinator()).map_or(reaches_in, |at| at + 1);
        let (mut tails, mut head) = (vec![selector.split_off(end)], mem::take(selector));
        if tails[0].is_empty() {
            // The rule is for the global element, and Vue means to ignore what stands before that.
            head[first].space_before = head[0].space_before;
            head.drain(..first);
        } else {
            if head.last().is_some_and(|part| !part.is_combinator()) {
                head.push(Part::new(PartKind::Descendant, " "));
            }
            self.rewrite_list(&mut tails, Mode { follows_combinator: true, ..mode })?;
        }
        self.resolve_all(&mut head, false)?;
        self.take_room(&head, tails.len())?;
        Ok(Some(tails.into_iter().map(|tail| [head.clone(), tail].concat()).collect()))
    }

    /// Puts back the leading `*` that was `dropped`, where the rest means something else without it.
    pub(super) fn restore_universals(
        &self,
        selector: &mut Selector<'a>,
        dropped: Selector<'a>,
        is_a_level: bool,
    ) {
        let is_broken = is_blank(selector) || selector[0].kind == PartKind::Combinator;
        if (is_broken || is_a_level) && self.fixes(Fix::STAR_IS_DROPPED) {
            selector.splice(..0, dropped);
        }
    }

    /// Resolves those of Vue's pseudo-classes that are still in `selector`, which has its attribute.
    pub(super) fn resolve_leftovers(&mut self, selector: &mut Selector<'a>) -> Result<(), Diagnostic> {
        let is_left = |part: &Part| part.is_vues() && !(self.is_module && part.is_global());
        if contains(selector, &is_left) && self.fixes(Fix::PSEUDO_LEFT_IN) {
            self.resolve_all(selector, self.is_module)?;
        }
        Ok(())
    }

    /// Puts each of Vue's pseudo-classes' argument in its place.
    fn resolve_all(&mut self, selector: &mut Selector<'a>, keeps_global: bool) -> Result<(), Diagnostic> {
        for mut part in mem::take(selector) {
            for argument in &mut part.arguments {
                self.resolve_all(argument, keeps_global)?;
            }
            if !part.is_vues() || keeps_global && part.is_global() {
                selector.push(part);
                continue;
            }
            part.arguments.retain(|argument| !is_blank(argument));
            part.arguments.iter_mut().for_each(trim);
            if part.is_slotted() {
                let had_nested_rules = mem::take(&mut self.has_nested_rules);
                self.rewrite_list(&mut part.arguments, Mode { is_slotted: true, ..Mode::default() })?;
                self.has_nested_rules = had_nested_rules;
            }
            let mut starts_compound = selector.last().is_none_or(Part::is_combinator);
            let is_step_down = part.is_old_deep() || part.is_deep() && !part.arguments.is_empty();
            if is_step_down && !starts_compound {
                selector.push(Part::new(PartKind::Descendant, " "));
                starts_compound = true;
            }
            // `.a:global(b)` may not become `.ab`.
            let can_join =
                |inner: &Selector| starts_compound || inner[0].text.starts_with(['.', '#', '[', ':']);
            match &mut part.arguments[..] {
                [] => {}
                [inner] if can_join(inner) => {
                    inner[0].space_before = part.space_before;
                    selector.append(inner);
                }
                _ => selector.push(Part { kind: PartKind::Pseudo, text: ":is", ..part }),
            }
        }
        Ok(())
    }

    /// Rewrites the selectors of a rule that stands inside another.
    pub(super) fn rewrite_nested(
        &mut self,
        list: &mut Vec<Selector<'a>>,
        around: Nesting,
    ) -> Result<(), Diagnostic> {
        for selector in mem::take(list) {
            let is_deep = around.is_deep
                || around.foreign_parent.is_some_and(|fix| is_for_parent(&selector) && self.fixes(fix));
            let is_relative = !contains(&selector, &Part::is_parent);
            let mut forms = vec![selector];
            if is_relative && !is_deep {
                self.start_at_parent(&mut forms);
            }
            self.rewrite_list(
                &mut forms,
                Mode { is_deep, follows_combinator: is_relative, ..Mode::default() },
            )?;
            list.append(&mut forms);
        }
        Ok(())
    }

    /// With nothing to follow, the attribute comes first, which in a nested rule makes it an element of its own.
    fn start_at_parent(&self, forms: &mut Vec<Selector<'a>>) {
        let selector = &mut forms[0];
        let plain = selector.iter().take_while(|part| !part.is_vues()).count();
        let is_anchor = |part: &Part| {
            matches!(part.kind, PartKind::Simple | PartKind::Universal)
                || matches!(part.text, ":is" | ":where")
                || part.arguments.iter().any(contains_deep)
        };
        let is_deep = selector.get(plain).is_some_and(|part| part.is_deep() || part.is_old_deep());
        let starts_with_combinator = plain > 0 && selector[0].kind == PartKind::Combinator;
        let gets_attribute = is_deep || plain == selector.len() && !self.has_nested_rules;
        let is_wrong = gets_attribute && (starts_with_combinator || is_deep && plain == 0);
        if !is_wrong || selector[..plain].iter().any(is_anchor) || !self.fixes(Fix::NESTING_SKIPS_CHILDREN) {
            return;
        }
        let parent = Part { space_before: selector[0].space_before, ..Part::new(PartKind::Simple, "&") };
        match plain {
            // The official form stays too, as it serves a parent that is not the component's.
            0 => forms.push([vec![parent], forms[0].clone()].concat()),
            1 if is_deep => selector.insert(0, parent),
            _ => selector.insert(1, Part::new(PartKind::Simple, "")),
        }
    }
}
