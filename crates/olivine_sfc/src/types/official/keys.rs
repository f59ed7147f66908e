//! `resolveStringType`: which strings a type allows, for `Pick`, `Omit`, mapped types and indexing.

use oxc_str::CompactStr as Name;
use rustc_hash::FxHashSet;

use super::found::Scoped;
use super::walk::Walk;
use crate::types::context::TypeResult;
use crate::types::evaluate::recase;
use crate::types::syntax::model::{Keyword, Kind, Reference, Type};

const NOT_FINITE: &str = "This type cannot be worked out to a list of keys at compile time.";

impl<'t> Walk<'t> {
    pub(super) fn keys(&mut self, of: Scoped<'t>) -> TypeResult<'t, Vec<&'t str>> {
        let mut keys = Vec::new();
        self.push_keys(of, &mut keys)?;
        Ok(keys)
    }

    fn push_keys(&mut self, of: Scoped<'t>, keys: &mut Vec<&'t str>) -> TypeResult<'t, ()> {
        self.nested(of, |this| {
            match &of.ty.kind {
                Kind::Literal(text, Keyword::String) => keys.push(text),
                Kind::Union(parts) => {
                    parts.iter().try_for_each(|part| this.push_keys(of.part(part), keys))?
                }
                Kind::Template(texts, types) => {
                    keys.extend(this.template_keys(texts, types, of.without_loose_arguments())?)
                }
                Kind::Reference(reference) => {
                    match this.follow_keys(of)?.or(of.loose_argument(reference.plain_name())) {
                        Some(target) => this.push_keys(target, keys)?,
                        None => keys.extend(this.utility_keys(reference, of)?),
                    }
                }
                _ => return this.cx.invalid(NOT_FINITE),
            }
            Ok(())
        })
    }

    fn template_keys(
        &mut self,
        texts: &'t [Name],
        types: &'t [Type],
        of: Scoped<'t>,
    ) -> TypeResult<'t, Vec<&'t str>> {
        let mut keys = vec![&*texts[0]];
        for (ty, text) in types.iter().zip(&texts[1..]) {
            let endings = self.keys(of.part(ty))?;
            let mut longer = Vec::new();
            for start in keys {
                for &ending in &endings {
                    self.cx.spend(1 + start.len() + ending.len() + text.len())?;
                    longer.push(self.cx.arena.alloc_concat_strs_array([start, ending, text]));
                }
            }
            keys = longer;
        }
        Ok(keys)
    }

    fn utility_keys(&mut self, reference: &'t Reference, of: Scoped<'t>) -> TypeResult<'t, Vec<&'t str>> {
        match (reference.plain_name(), &*reference.arguments) {
            (Some("Extract"), [_, kept, ..]) => self.keys(of.part(kept)),
            (Some("Exclude"), [all, excluded, ..]) => {
                let excluded: FxHashSet<_> = self.keys(of.part(excluded))?.into_iter().collect();
                Ok(self.keys(of.part(all))?.into_iter().filter(|key| !excluded.contains(key)).collect())
            }
            (Some(how), [argument, ..]) if recase(how, "").is_some() => {
                let keys = self.keys(of.part(argument))?;
                Ok(keys.iter().filter_map(|key| Some(self.cx.arena.alloc_str(&recase(how, key)?))).collect())
            }
            _ => self.cx.invalid(NOT_FINITE),
        }
    }
}
