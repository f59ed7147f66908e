//! Which strings a type allows, for `Pick`, `Omit`, mapped types and indexing.

use olivine_base::text::capitalize;
use oxc_str::CompactStr as Name;
use rustc_hash::FxHashSet;

use super::found::Scoped;
use super::walk::{Resolution, Walk};
use crate::types::syntax::model::{Keyword, Kind, Reference, Type};

const NOT_FINITE: &str = "This type cannot be worked out to a list of keys at compile time.";

impl<'t> Walk<'t> {
    pub(super) fn keys(&mut self, of: Scoped<'t>) -> Resolution<Vec<&'t str>> {
        let mut keys = Vec::new();
        self.push_keys(of, &mut keys)?;
        Ok(keys)
    }

    fn push_keys(&mut self, of: Scoped<'t>, keys: &mut Vec<&'t str>) -> Resolution<()> {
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
                _ => return Err(this.failure(NOT_FINITE, of)),
            }
            Ok(())
        })
    }

    fn template_keys(
        &mut self,
        texts: &'t [Name],
        types: &'t [Type],
        of: Scoped<'t>,
    ) -> Resolution<Vec<&'t str>> {
        let mut keys = vec![&*texts[0]];
        for (ty, text) in types.iter().zip(&texts[1..]) {
            let endings = self.keys(of.part(ty))?;
            let mut longer = Vec::new();
            for start in keys {
                for &ending in &endings {
                    self.spend(1 + start.len() + ending.len() + text.len(), of)?;
                    longer.push(self.arena.alloc_concat_strs_array([start, ending, text]));
                }
            }
            keys = longer;
        }
        Ok(keys)
    }

    fn utility_keys(&mut self, reference: &'t Reference, of: Scoped<'t>) -> Resolution<Vec<&'t str>> {
        let (argument, recase): (_, fn(&str) -> String) =
            match (reference.plain_name(), &*reference.arguments) {
                (Some("Extract"), [_, kept, ..]) => return self.keys(of.part(kept)),
                (Some("Exclude"), [all, excluded, ..]) => {
                    let excluded: FxHashSet<_> = self.keys(of.part(excluded))?.into_iter().collect();
                    let mut keys = self.keys(of.part(all))?;
                    keys.retain(|key| !excluded.contains(key));
                    return Ok(keys);
                }
                (Some("Uppercase"), [argument, ..]) => (argument, str::to_uppercase),
                (Some("Lowercase"), [argument, ..]) => (argument, str::to_lowercase),
                (Some("Capitalize"), [argument, ..]) => (argument, |key| capitalize(key).into_owned()),
                (Some("Uncapitalize"), [argument, ..]) => (argument, uncapitalize),
                _ => return Err(self.failure(NOT_FINITE, of)),
            };
        Ok(self.keys(of.part(argument))?.into_iter().map(|key| self.arena.alloc_str(&recase(key))).collect())
    }
}

fn uncapitalize(key: &str) -> String {
    let mut chars = key.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}
