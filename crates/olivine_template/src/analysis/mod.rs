//! What a template means, whichever back end compiles it: what its names, tags and URLs refer to, and whether its
//! directives are valid. Back ends only choose what to write.

pub(crate) mod assets;
pub(crate) mod directives;
pub(crate) mod identifiers;
pub(crate) mod modifiers;
pub(crate) mod module;
pub(crate) mod references;
pub(crate) mod roots;
pub(crate) mod scope;
pub(crate) mod tags;
pub mod usage;
