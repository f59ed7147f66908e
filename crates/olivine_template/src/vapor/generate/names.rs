//! The names that the code declares, which must not hide those of the script or each other.
//! Official: `CodegenContext`, `getUniqueHandlerName`, `getUniqueDeclarationName`.

use rustc_hash::FxHashMap;

use super::scope::Scope;
use crate::arena::{Arena, ArenaExt};
use crate::names::NameSet;
use crate::options::Options;
use crate::vapor::helpers::Helper;
use crate::vapor::numbering::TakenNumbers;

pub(super) struct Names<'a, 'o> {
    arena: &'a Arena,
    options: &'o Options<'o>,
    aliases: [Option<&'a str>; Helper::ALL.len()],
    /// The aliases that are not their helper's own name, and the variables that an alias could clash with.
    near_helpers: NameSet<'a>,
    /// Whether the script declares a name that starts with an underscore, as most generated ones do.
    has_private_bindings: bool,
    /// The number of each template's variable, if that is not its index.
    template_numbers: Vec<u32>,
    taken_cursors: TakenNumbers,
    last_cursor: u32,
    slot_variables: NameSet<'a>,
    /// All slot variables with a lower number are in use.
    next_slot_variable: usize,
    handler_counts: FxHashMap<&'a str, usize>,
}

impl<'a, 'o> Names<'a, 'o> {
    pub fn new(arena: &'a Arena, options: &'o Options<'o>, templates: usize) -> Self {
        let taken = TakenNumbers::after(b"t", options.bindings);
        let numbers =
            std::iter::successors(Some(taken.first_free(0)), |last| Some(taken.first_free(last + 1)));
        Self {
            arena,
            options,
            aliases: [None; Helper::ALL.len()],
            near_helpers: NameSet::default(),
            has_private_bindings: options
                .bindings
                .is_some_and(|it| it.iter().any(|(name, _)| name.starts_with('_'))),
            template_numbers: numbers.take(if taken.is_empty() { 0 } else { templates }).collect(),
            taken_cursors: TakenNumbers::after(b"p", options.bindings),
            last_cursor: 0,
            slot_variables: NameSet::default(),
            next_slot_variable: 1,
            handler_counts: FxHashMap::default(),
        }
    }

    pub fn template(&self, index: u32) -> u32 {
        self.template_numbers.get(index as usize).copied().unwrap_or(index)
    }

    /// The number of a new cursor, in a block that has `count` of them. Upstream counts on from the last one in
    /// any block, unless that was the first: two blocks with two each get `p0`, `p1`, and then `p2`, `p3`.
    pub fn cursor(&mut self, count: u32) -> u32 {
        let next = if self.last_cursor == 0 { 0 } else { self.last_cursor + 1 };
        self.last_cursor = self.taken_cursors.first_free(count.max(next));
        self.last_cursor
    }

    fn is_declared(&self, scope: &Scope<'a>, name: &str) -> bool {
        let may_be_bound = self.has_private_bindings || !name.starts_with('_');
        (may_be_bound && self.options.binding(name).is_some()) || scope.contains(name)
    }

    /// `base`, or `base` and the lowest number from `first` on that makes it free.
    fn free_name(
        &self,
        scope: &Scope<'a>,
        base: &'a str,
        first: usize,
        is_taken: impl Fn(&str) -> bool,
    ) -> &'a str {
        let (mut name, mut number) = (base, first);
        while self.is_declared(scope, name) || is_taken(name) {
            (name, number) = (self.arena.numbered(base, number), number + 1);
        }
        name
    }

    fn is_alias(&self, name: &str) -> bool {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        stem.strip_prefix('_').and_then(Helper::named).is_some() && self.aliases.contains(&Some(name))
    }

    #[inline]
    pub fn alias(&mut self, scope: &Scope<'a>, helper: Helper) -> &'a str {
        self.aliases[helper as usize].unwrap_or_else(|| self.new_alias(scope, helper))
    }

    #[inline(never)]
    fn new_alias(&mut self, scope: &Scope<'a>, helper: Helper) -> &'a str {
        let near = &self.near_helpers;
        let alias = self.free_name(scope, helper.usual_alias(), 1, |name| near.position(name).is_some());
        if helper.shares_alias() {
            self.near_helpers.insert(alias);
        }
        self.aliases[helper as usize] = Some(alias);
        alias
    }

    /// A variable for a value that one effect reads several times. It is added to the effect's `taken` names.
    pub fn effect_variable(&mut self, scope: &Scope<'a>, name: &str, taken: &mut NameSet<'a>) -> &'a str {
        let own = if self.options.inline { "__props" } else { "_ctx" };
        let is_taken = |name: &str| name == own || taken.position(name).is_some() || self.is_alias(name);
        let variable = self.free_name(scope, self.arena.concat(["_", name]), 1, is_taken);
        taken.insert(variable);
        if Helper::named(variable[1..].trim_end_matches(|c: char| c.is_ascii_digit())).is_some() {
            self.near_helpers.insert(variable);
        }
        variable
    }

    /// A variable that keeps the function of a dynamic slot.
    pub fn slot_variable(&mut self, scope: &Scope<'a>) -> &'a str {
        let Self { slot_variables: used, next_slot_variable: next, .. } = &*self;
        let variable = self.free_name(scope, "s", *next, |name| used.position(name).is_some());
        let Self { slot_variables: used, next_slot_variable: next, .. } = self;
        used.insert(variable);
        while used.position(self.arena.numbered("s", *next)).is_some() {
            *next += 1;
        }
        variable
    }

    /// A variable for a listener of a component.
    pub fn handler_variable(&mut self, scope: &Scope<'a>, event: &str) -> &'a str {
        let base = variable_for(self.arena, "_on", event);
        let counts = &self.handler_counts;
        let count = counts.get(base).copied().unwrap_or_default();
        let variable = self.free_name(scope, base, count.max(1), |name| counts.contains_key(name));
        self.handler_counts.insert(base, count + 1);
        self.handler_counts.entry(variable).or_insert(1);
        variable
    }
}

/// `text` with one underscore for each run of anything but letters and digits, and none at its end.
pub(super) fn variable_for<'a>(arena: &'a Arena, prefix: &str, text: &str) -> &'a str {
    let mut name = oxc_allocator::StringBuilder::with_capacity_in(prefix.len() + text.len(), arena);
    name.push_str(prefix);
    let mut has_gap = !prefix.is_empty();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() {
            name.push_str(if has_gap { "_" } else { "" });
            name.push(char::from(byte));
        }
        has_gap = !byte.is_ascii_alphanumeric();
    }
    name.into_str()
}
