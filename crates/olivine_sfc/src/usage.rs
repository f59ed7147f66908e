//! What the scripts need to know about the template before it is compiled.

use olivine_base::{Span, Target};
use olivine_template::ast::Root;
use olivine_template::usage::{loop_default_identifiers, model_identifiers, used_identifiers};
use olivine_template::{Arena, has_several_roots};
use rustc_hash::{FxHashMap, FxHashSet};

/// The parts of the instance that `setup()` can declare for an inlined template.
pub(crate) const INSTANCE_NAMES: [&str; 4] = ["$props", "$emit", "$attrs", "$slots"];

/// The names that a template uses.
#[derive(Debug, Default)]
pub struct TemplateUsage<'a> {
    /// Its variables, components and directives. `None` if they are not known, and so could be any.
    pub names: Option<FxHashSet<&'a str>>,
    /// The names that the defaults in a `v-for` read, with their places.
    pub loop_defaults: FxHashMap<&'a str, Span>,
    /// The variables that it gives to `v-model`.
    pub model_targets: FxHashSet<&'a str>,
    /// In Vapor mode, whether it has several roots: without its comments, and with them.
    pub has_several_roots: [bool; 2],
}

impl<'a> TemplateUsage<'a> {
    /// Reads a template that has not been transformed. Only TypeScript's imports need `with_names`, and
    /// an inlined template that [`may_read_instance`](Self::may_read_instance).
    pub fn of(arena: &'a Arena, root: &Root<'a>, with_names: bool, is_vapor: bool) -> Self {
        let names = with_names.then(|| used_identifiers(arena, &root.children));
        let has_several_roots = [false, true]
            .map(|counts_comments| is_vapor && has_several_roots(&root.children, counts_comments));
        let loop_defaults =
            if with_names { loop_default_identifiers(&root.children) } else { FxHashMap::default() };
        Self { names, loop_defaults, model_targets: model_identifiers(&root.children), has_several_roots }
    }

    /// Whether `setup()` may have to give an inlined template one of [`INSTANCE_NAMES`].
    pub fn may_read_instance(source: &str, target: Target) -> bool {
        let is_name = |at| INSTANCE_NAMES.iter().any(|name| source[at..].starts_with(name));
        target.reads_instance_from_setup() && memchr::memchr_iter(b'$', source.as_bytes()).any(is_name)
    }

    /// A quick test that spares most files a parse.
    pub fn may_have_models(source: &str) -> bool {
        memchr::memmem::find(source.as_bytes(), b"v-model").is_some()
    }
}
