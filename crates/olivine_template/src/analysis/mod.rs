//! What a template's names, tags and URLs refer to. These services know no back end, and each owns its state.

pub(crate) mod assets;
pub(crate) mod identifiers;
pub(crate) mod modifiers;
pub(crate) mod roots;
pub(crate) mod scope;
pub(crate) mod tags;
pub mod usage;
