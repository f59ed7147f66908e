//! `bindingMetadata`. `js/compiler-dom/bindings.ts` has the same format.

use std::borrow::Cow;

use olivine_template::internal::BINDING_TYPES;
use olivine_template::{BindingType, Bindings};
use serde::{Deserialize, Serialize};

/// A string that is borrowed from the JSON unless it has escapes.
#[derive(Serialize, Deserialize)]
struct Text<'j>(#[serde(borrow)] Cow<'j, str>);

/// `[names, types, aliases, isPlainScript]`, where `types` has each name's index in [`BINDING_TYPES`].
#[derive(Serialize, Deserialize)]
pub(crate) struct WireBindings<'j>(#[serde(borrow)] Vec<Text<'j>>, Text<'j>, Vec<(String, String)>, bool);

impl<'j> WireBindings<'j> {
    pub fn encode(bindings: &'j Bindings<'_>) -> Self {
        let names = bindings.iter().map(|(name, _)| Text(name.into())).collect();
        let types = bindings.iter().map(|(_, binding)| char::from(b'0' + binding as u8)).collect();
        let aliases = (bindings.iter().filter(|&(_, binding)| binding == BindingType::PropsAliased))
            .filter_map(|(local, _)| Some((local.to_owned(), bindings.alias(local)?.to_owned())));
        Self(names, Text(types), aliases.collect(), bindings.is_plain_script())
    }

    pub fn decode(&self) -> Bindings<'_> {
        let Self(names, types, aliases, is_plain_script) = self;
        let mut bindings = Bindings::default();
        bindings.reserve(names.len());
        for (name, digit) in names.iter().zip(types.0.bytes()) {
            bindings.insert(&*name.0, BINDING_TYPES[usize::from(digit - b'0')].0);
        }
        for (local, key) in aliases {
            bindings.insert_alias(local.as_str(), key.as_str());
        }
        bindings.set_plain_script(*is_plain_script);
        bindings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_has_the_digit_of_its_index() {
        let types = BINDING_TYPES;
        assert!(types.iter().map(|&(binding, _)| binding as usize).eq(0..types.len()));
    }
}
