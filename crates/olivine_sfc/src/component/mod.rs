//! Compiles a whole `.vue` file to an ES module and its styles, parsing each part once.

mod module;
mod styles;

use olivine_base::source_map::SourceMap;
use olivine_base::{Diagnostic, Span};
use olivine_template::{Arena, Decision, Hooks};

pub use self::styles::Style;
use crate::descriptor::{Descriptor, ParseOptions};
use crate::script::{Report, ScriptLang};
use crate::types::{TypeCache, normalize_path};

/// How to compile a component.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Compile for production: inline the template, and leave out comments and the types of props.
    pub is_prod: bool,
    /// Compile for server-side rendering.
    pub ssr: bool,
    /// Make source maps for the module and the styles.
    pub source_map: bool,
    /// Turn TypeScript into JavaScript.
    pub strip_types: bool,
    /// Keep the types of props in production, which a custom element needs to convert its attributes.
    pub custom_element: bool,
    /// The folder of the project. Ids and source maps then go by a file's path inside it, and not by its
    /// name alone.
    pub root: Option<String>,
    /// The id that scopes the styles, in place of the one that is worked out.
    pub id: Option<String>,
    /// The files whose global types the macros can use.
    pub global_type_files: Vec<String>,
    /// Fill in [`Output::decisions`], for the explorer.
    #[doc(hidden)]
    pub explain: bool,
}

/// A compiled component.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// An ES module whose default export is the component. It is empty if there are errors.
    pub code: String,
    /// The map from `code` to the file, if one was asked for.
    pub map: Option<SourceMap>,
    /// The language of `code`.
    pub lang: ScriptLang,
    /// The id that scopes the styles, without `data-v-`.
    pub id: String,
    /// The `<style>` blocks, in order. The module does not import them.
    pub styles: Vec<Style>,
    /// The blocks that Vue does not define.
    pub custom_blocks: Vec<CustomBlock>,
    /// The faults in the input.
    pub errors: Vec<Diagnostic>,
    /// Likely mistakes in the input.
    pub warnings: Vec<Diagnostic>,
    /// The files that types were read from.
    pub dependencies: Vec<String>,
    /// What the optimiser made of the template's nodes.
    #[doc(hidden)]
    pub decisions: Vec<Decision>,
}

impl Output {
    /// The output of a compilation that ended in `error`.
    pub fn failed(error: Diagnostic) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings }.push(diagnostic);
        }
    }
}

/// A block that Vue does not define, such as `<i18n>`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CustomBlock {
    /// The name of its tag.
    pub tag: String,
    /// Its content.
    pub content: String,
    /// Its attributes, each with its value if it has one.
    pub attrs: Vec<(String, Option<String>)>,
    /// The place of its content.
    pub span: Span,
}

/// One file, split into blocks.
struct Component<'a> {
    arena: &'a Arena,
    source: &'a str,
    filename: &'a str,
    /// What the output calls the file. It does not depend on where the project is.
    public_name: &'a str,
    id: &'a str,
    blocks: &'a Descriptor<'a>,
    options: &'a Options,
    hooks: &'a Hooks<'a>,
}

/// Compiles the component `source`. Types are imported relative to `filename`.
pub fn compile(arena: &Arena, source: &str, filename: &str, options: &Options, types: &TypeCache) -> Output {
    let hooks = Hooks::default();
    let mut parse_options = ParseOptions::default();
    (parse_options.template.prefix_identifiers, parse_options.template.production) = (true, options.is_prod);
    let mut blocks = Descriptor::parse(arena, source, &parse_options, &hooks);
    if !blocks.errors.is_empty() {
        return Output { errors: std::mem::take(&mut blocks.errors), ..Output::default() };
    }

    let path = options.root.as_deref().and_then(|root| path_inside(root, filename));
    let public_name = path.as_deref().or(filename.rsplit(['/', '\\']).next()).unwrap_or_default();
    let id = match &options.id {
        Some(id) => id.strip_prefix("data-v-").unwrap_or(id).to_owned(),
        // In development the id has to outlast edits, where the path is enough to tell files apart.
        None => scope_id(public_name, if options.is_prod || path.is_none() { source } else { "" }),
    };
    let component =
        Component { arena, source, filename, public_name, id: &id, blocks: &blocks, options, hooks: &hooks };

    let (mut output, mut report) = (Output::default(), Report::default());
    let module = component.write_module(types, &mut report, &mut output);
    output.report(module.err().into_iter().chain(report.warnings));
    output.dependencies = report.dependencies;
    component.compile_styles(&mut output);
    output.custom_blocks.extend(blocks.custom_blocks.iter().map(|block| CustomBlock {
        tag: block.tag().to_owned(),
        content: block.span.slice(source).to_owned(),
        attrs: block.attributes().map(|(name, value)| (name.to_owned(), value.map(str::to_owned))).collect(),
        span: block.span,
    }));
    if !output.errors.is_empty() {
        (output.code, output.map) = (String::new(), None);
    }
    Output { id, ..output }
}

/// The path of `file` from `root`, if it is inside.
fn path_inside(root: &str, file: &str) -> Option<String> {
    let (root, file) = (normalize_path(root), normalize_path(file));
    if root.is_empty() {
        return (!file.starts_with('/') && !file.starts_with("../") && !file.contains(':')).then_some(file);
    }
    Some(file.strip_prefix(root.trim_end_matches('/'))?.strip_prefix('/')?.to_owned())
}

/// Eight hexadecimal digits that are the same on every platform and in every release.
fn scope_id(name: &str, source: &str) -> String {
    use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
    format!("{:08x}", xxh3_64_with_seed(name.as_bytes(), xxh3_64(source.as_bytes())) as u32)
}
