//! What the scripts need to know about the template before it is compiled.

use olivine_template::Arena;
use olivine_template::ast::Root;
use olivine_template::usage::{model_identifiers, used_identifiers};
use rustc_hash::FxHashSet;

/// The names that a template uses.
#[derive(Debug, Default)]
pub struct TemplateUsage<'a> {
    /// Its variables, components and directives. `None` if they are not known, and so could be any.
    pub names: Option<FxHashSet<&'a str>>,
    /// The variables that it gives to `v-model`.
    pub model_targets: FxHashSet<&'a str>,
}

impl<'a> TemplateUsage<'a> {
    /// Reads a template that has not been transformed. Only TypeScript's imports need `with_names`.
    pub fn of(arena: &'a Arena, root: &Root<'a>, with_names: bool) -> Self {
        let model_targets = Self::may_have_models(root.source).then(|| model_identifiers(&root.children));
        let names = with_names.then(|| used_identifiers(arena, &root.children));
        Self { names, model_targets: model_targets.unwrap_or_default() }
    }

    /// A quick test that spares most files the walk.
    pub fn may_have_models(source: &str) -> bool {
        memchr::memmem::find(source.as_bytes(), b"v-model").is_some()
    }
}
