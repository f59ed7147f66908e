//! What the compiler of scripts returns. [`assemble`](crate::assemble) makes a module of it.

use indexmap::IndexMap;
use olivine_base::Diagnostic;
use olivine_base::editor::Code;
use olivine_base::trap::Trap;
use olivine_template::Bindings;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::syntax::HiddenGlobals;

/// The parts of a module. In order, it is the import of the helpers, then `code`, then what `slot` describes.
#[derive(Debug, Default)]
pub struct CompiledScript<'a> {
    /// What to import from Vue.
    pub helpers: Helpers,
    /// Where to import them from, if not from `vue`.
    pub runtime_module: Option<&'a str>,
    /// The module, or its part up to the slot.
    pub code: Code,
    /// Set if a template is to be inlined at the end of `code`.
    pub slot: Option<InlineSlot>,
    /// What each name is that the template can use.
    pub bindings: Bindings<'a>,
    /// The imports of both scripts by local name, if there is a `<script setup>`.
    pub imports: IndexMap<&'a str, Import<'a>, FxBuildHasher>,
    /// Whether the component is known to be an object of options. Otherwise it may be a class.
    pub(crate) is_options_object: bool,
    pub(crate) hidden_globals: HiddenGlobals,
}

/// The place for an inlined template. Its preamble goes right after the import of the helpers.
#[derive(Debug, Clone, Copy)]
pub struct InlineSlot {
    /// The code before the template's, at the start of a line.
    pub opening: &'static str,
    /// The code that follows the template's, and ends the module.
    pub closing: &'static str,
}

/// The functions to import from Vue, in order of first use.
#[derive(Debug, Default)]
pub struct Helpers(SmallVec<[&'static str; 4]>);

impl Helpers {
    pub(super) fn add(&mut self, name: &'static str) {
        if !self.0.contains(&name) {
            self.0.push(name);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }
}

/// One imported name.
#[derive(Debug, Clone, Copy)]
pub struct Import<'a> {
    /// The name in the other module: `default` and `*` included.
    pub imported: &'a str,
    /// The specifier of the other module.
    pub source: &'a str,
    /// Whether it is imported with `type`.
    pub is_type: bool,
    /// Whether it stands in `<script setup>`.
    pub is_from_setup: bool,
    /// Whether `setup()` has to return it for a separate template.
    pub is_used_in_template: bool,
}

impl Import<'_> {
    /// Whether its value is known to stay the same, and to be no ref.
    pub(super) fn is_constant(&self) -> bool {
        self.imported == "*"
            || self.source == "vue"
            || (self.imported == "default" && self.source.ends_with(".vue"))
    }
}

/// What a compilation finds out, whether or not it succeeds.
#[derive(Debug, Default)]
pub struct Report {
    /// Likely mistakes.
    pub warnings: Vec<Diagnostic>,
    /// Valid input that likely does not do what is meant. Only hosts in development report it.
    pub traps: Vec<Trap>,
    /// The files that types were read from.
    pub dependencies: Vec<String>,
    /// The tsconfig and package files that decided where those were found.
    pub configs: Vec<String>,
}
