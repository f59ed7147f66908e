//! Works out which props can change, and so the patch flag.
//! Official: `buildProps`.

use olivine_base::Target;
use rustc_hash::FxHashSet;

use super::{PropsOwner, is_listener};
use crate::arena::{Arena, ArenaExt, ArenaVec};
use crate::ast::Constancy;
use crate::render::ir::{Js, PatchFlag, Property};

/// Up to this many names, a scan beats hashing.
const SCANNED: usize = 32;

pub(super) struct Changes<'a> {
    /// `CLASS`, `STYLE` and `NEED_HYDRATION`, as far as they have been seen.
    seen: PatchFlag,
    dynamic_names: ArenaVec<'a, &'a str>,
    later_names: FxHashSet<&'a str>,
    pub has_unknown_names: bool,
    pub has_ref_or_hook: bool,
    pub sets_dom_property: bool,
    patches_constant_ref: bool,
}

fn is_vnode_hook(name: &str) -> bool {
    let moment = name.strip_prefix("onVnode").unwrap_or_default();
    matches!(moment, "BeforeMount" | "Mounted" | "BeforeUpdate" | "Updated" | "BeforeUnmount" | "Unmounted")
}

impl<'a> Changes<'a> {
    pub fn new(arena: &'a Arena, target: Target) -> Self {
        Self {
            seen: PatchFlag::empty(),
            dynamic_names: arena.vec(0),
            later_names: FxHashSet::default(),
            has_unknown_names: false,
            has_ref_or_hook: false,
            sets_dom_property: false,
            patches_constant_ref: target.patches_stable_loop_items(),
        }
    }

    /// Takes account of a property that a directive made.
    pub fn note(&mut self, property: &Property<'a>, owner: PropsOwner) {
        let Some(name) = property.key.as_static() else {
            self.has_unknown_names = true;
            return;
        };
        let mut value = property.value;
        self.has_ref_or_hook |=
            name == "ref" && (self.patches_constant_ref || value.constancy() == Constancy::Dynamic);
        if is_listener(name) {
            if is_vnode_hook(name) {
                self.has_ref_or_hook = true;
            } else if owner != PropsOwner::Component
                && !name.eq_ignore_ascii_case("onclick")
                && name != "onUpdate:modelValue"
            {
                // Hydration attaches these two by other means.
                self.seen |= PatchFlag::NEED_HYDRATION;
            }
            if let Js::Call(guard) = value {
                value = guard.arguments.first().copied().unwrap_or(value);
            }
        }
        if matches!(value, Js::Cache(_)) || value.constancy() > Constancy::Dynamic {
            return;
        }
        let own_flag = match name {
            "ref" | "key" => return,
            "class" => PatchFlag::CLASS,
            "style" => PatchFlag::STYLE,
            _ => PatchFlag::empty(),
        };
        self.seen |= own_flag;
        if own_flag.is_empty() || owner != PropsOwner::Element {
            self.add_name(name);
        }
    }

    fn add_name(&mut self, name: &'a str) {
        let is_early = self.dynamic_names.iter().take(SCANNED).any(|known| *known == name);
        if !is_early && (self.dynamic_names.len() < SCANNED || self.later_names.insert(name)) {
            self.dynamic_names.push(name);
        }
    }

    pub fn has_dynamic_style(&self) -> bool {
        self.seen.contains(PatchFlag::STYLE)
    }

    pub fn flag(&self, owner: PropsOwner) -> PatchFlag {
        let mut flag = if self.has_unknown_names {
            PatchFlag::FULL_PROPS
        } else {
            let mut flag =
                if owner == PropsOwner::Element { self.seen } else { self.seen & PatchFlag::NEED_HYDRATION };
            flag.set(PatchFlag::PROPS, !self.dynamic_names.is_empty());
            flag
        };
        if self.sets_dom_property {
            flag |= PatchFlag::NEED_HYDRATION;
        }
        flag
    }

    pub fn into_dynamic_names(self) -> &'a [&'a str] {
        self.dynamic_names.into_arena_slice()
    }
}
