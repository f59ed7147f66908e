//! Unions and intersections, reduced as TypeScript reduces them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::template::fits;
use super::ty::{Source, Ty};
use super::types::Types;
use crate::types::context::TypeResult;

impl<'t> Types<'t> {
    /// The members stay in the order in which they are written, on which the casting of a boolean depends.
    pub(super) fn union(&mut self, parts: &[Ty<'t>]) -> TypeResult<'t, Ty<'t>> {
        if let [only] = parts {
            return Ok(*only);
        }
        self.cx.spend(parts.iter().map(|part| part.alternatives().len()).sum())?;
        let all: IndexSet<_, FxBuildHasher> = parts.iter().flat_map(Ty::alternatives).copied().collect();
        if let Some(top) = [Ty::Any, Ty::Unknown].into_iter().find(|top| all.contains(top)) {
            return Ok(top);
        }
        let patterns: Vec<_> = all.iter().copied().filter(|it| matches!(it, Ty::Pattern(_))).collect();
        self.cx.spend(patterns.len() * all.len())?;
        let is_swallowed = |ty: Ty<'t>| {
            let is_wide = |wide| wide != ty && !matches!(wide, Ty::Bool(_) | Ty::Void) && all.contains(&wide);
            ty.primitive().is_some_and(is_wide)
                || matches!(ty, Ty::Text(text) if patterns.iter().any(|&it| fits(text, it) == Some(true)))
        };
        let members: Vec<_> = all.iter().copied().filter(|&ty| !is_swallowed(ty)).collect();
        Ok(match members[..] {
            [] => Ty::Never,
            [only] => only,
            _ => Ty::Union(self.cx.keep(&members)),
        })
    }

    pub(super) fn intersection(&mut self, parts: &[Ty<'t>]) -> TypeResult<'t, Ty<'t>> {
        if parts.contains(&Ty::Never) {
            return Ok(Ty::Never);
        }
        let mut result = Ty::Unknown;
        for &part in parts {
            let mut members = Vec::new();
            for &left in result.alternatives() {
                for &right in part.alternatives() {
                    members.push(self.meet(left, right)?);
                }
            }
            result = self.union(&members)?;
        }
        Ok(if result == Ty::Unknown && parts.contains(&Ty::Ignored) { Ty::Ignored } else { result })
    }

    /// The intersection of two types that are no unions.
    fn meet(&mut self, left: Ty<'t>, right: Ty<'t>) -> TypeResult<'t, Ty<'t>> {
        let flat = |ty: Ty<'t>| if let Ty::Intersection(parts) = ty { parts.to_vec() } else { vec![ty] };
        let mut parts = flat(left);
        for part in flat(right) {
            self.cx.spend(parts.len())?;
            if !self.narrow(&mut parts, part)? {
                return Ok(Ty::Never);
            }
        }
        if parts.contains(&Ty::Any) {
            return Ok(Ty::Any);
        }
        parts.retain(|part| !matches!(part, Ty::Unknown | Ty::Ignored));
        // `{}` says nothing that a part which is neither `null` nor `undefined` does not say.
        let is_braces = |ty: Ty<'t>| matches!(self.source(ty), Some(Source::Literal([], _)));
        let is_value = |ty: Ty<'t>| ty.is_object() || ty.primitive().is_some_and(|it| it != Ty::Void);
        if left != Ty::Unknown && parts.iter().any(|&it| is_value(it) && !is_braces(it)) {
            parts.retain(|&it| !is_braces(it));
        }
        Ok(match parts[..] {
            [] => Ty::Unknown,
            [only] => only,
            _ => Ty::Intersection(self.cx.keep(&parts)),
        })
    }

    /// Adds `new` to the parts of an intersection. Returns whether any value is left.
    fn narrow(&self, parts: &mut Vec<Ty<'t>>, new: Ty<'t>) -> TypeResult<'t, bool> {
        let excludes = |primitive: Ty<'t>, other: Ty<'t>| {
            primitive.primitive().is_some()
                && (other == Ty::NonPrimitive
                    || (other.is_object() && matches!(primitive, Ty::Null | Ty::Undefined)))
        };
        if parts.iter().any(|&old| excludes(old, new) || excludes(new, old)) {
            return Ok(false);
        }
        for old in parts.iter_mut() {
            if *old == new {
                return Ok(true);
            }
            let (Some(wide), Some(other)) = (old.primitive(), new.primitive()) else { continue };
            match (*old, new) {
                _ if wide != other || (old.is_unit() && new.is_unit()) => return Ok(false),
                _ if new == wide => {}
                _ if *old == wide => *old = new,
                (text @ Ty::Text(_), pattern) | (pattern, text @ Ty::Text(_)) => {
                    *old = text;
                    return self.text_fits(text.name().unwrap_or_default(), pattern);
                }
                _ => continue,
            }
            return Ok(true);
        }
        parts.push(new);
        Ok(true)
    }
}
