//! `bindingMetadata`. `js/compiler-dom/bindings.ts` has the same format.

use std::borrow::Cow;

use olivine_template::{BindingType, Bindings};
use serde::{Deserialize, Serialize};

/// A string that is borrowed from the JSON unless it has escapes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Text<'j>(#[serde(borrow)] pub Cow<'j, str>);

/// `[types, aliases, isPlainScript]`, where `types` holds each name and then its type.
#[derive(Serialize, Deserialize)]
pub(crate) struct WireBindings<'j>(#[serde(borrow)] Vec<Text<'j>>, Vec<(String, String)>, bool);

impl<'j> WireBindings<'j> {
    pub fn encode(bindings: &'j Bindings<'_>) -> Self {
        let types = bindings.iter().flat_map(|(name, binding)| [name, binding.name()]);
        let aliases = (bindings.iter().filter(|&(_, binding)| binding == BindingType::PropsAliased))
            .filter_map(|(local, _)| Some((local.to_owned(), bindings.alias(local)?.to_owned())));
        Self(types.map(|text| Text(text.into())).collect(), aliases.collect(), bindings.is_plain_script())
    }

    pub fn decode(&self) -> Bindings<'_> {
        let Self(types, aliases, is_plain_script) = self;
        let mut bindings = Bindings::default();
        bindings.reserve(types.len() / 2);
        for [name, binding] in types.as_chunks().0 {
            if let Some(binding) = BindingType::from_name(&binding.0) {
                bindings.insert(&*name.0, binding);
            }
        }
        for (local, key) in aliases {
            bindings.insert_alias(local.as_str(), key.as_str());
        }
        bindings.set_plain_script(*is_plain_script);
        bindings
    }
}
