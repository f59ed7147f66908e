//! Compiles a whole `.vue` file to an ES module and its styles, parsing each part once.

mod origins;
mod parts;
mod styles;

use olivine_base::editor::Code;
use olivine_base::source_map::SourceMap;
use olivine_base::{Diagnostic, Span, Target};
use olivine_js::{StripOptions, strip_types};
use olivine_template::{Arena, Decision, Hooks};

pub use self::origins::Origins;
pub use self::styles::Style;
use crate::descriptor::{Descriptor, ParseOptions};
use crate::errors::ErrorCode;
use crate::script::{Report, ScriptLang};
use crate::tsconfig::strip_options;
use crate::types::{TypeCache, add_new, inside, normalize_path};

/// How to compile a component.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Compile for production: inline the template, and leave out comments and the types of props.
    pub is_prod: bool,
    /// Compile for server-side rendering.
    pub ssr: bool,
    /// Use Vapor mode without the attribute `vapor`, except for a component whose only script is a plain one.
    /// It needs a [`target`](Self::target) of 3.6.
    pub vapor: bool,
    /// Write code that skips the rows and components which have not changed, or on the server joins strings directly.
    pub optimize: bool,
    /// Make source maps for the module and the styles.
    pub source_map: bool,
    /// Turn TypeScript into JavaScript.
    pub strip_types: bool,
    /// Keep the types of props in production, which a custom element needs to convert its attributes.
    pub custom_element: bool,
    /// The folder of the project. Ids and source maps then go by a file's path inside it.
    pub root: Option<String>,
    /// The id that scopes the styles, in place of the one that is worked out.
    pub id: Option<String>,
    /// The files whose global types the macros can use.
    pub global_type_files: Vec<String>,
    /// Refuse the types that the official compiler refuses, so that the project can switch back to it.
    pub official_types_only: bool,
    /// What TypeScript's checker said of the types that need it. Only the npm package can ask it.
    pub checked_types: Option<String>,
    /// The release of Vue to compile for.
    pub target: Target,
    /// Fill in [`Output::decisions`], for the explorer.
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
    /// The errors in the input.
    pub errors: Vec<Diagnostic>,
    /// Likely mistakes in the input.
    pub warnings: Vec<Diagnostic>,
    /// The files that types were read from.
    pub dependencies: Vec<String>,
    /// What the optimiser made of the template's nodes.
    pub decisions: Vec<Decision>,
    /// The start tag of the first script, for the command's messages.
    pub script_tag: Option<Span>,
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
    /// The place of its start tag.
    pub tag_span: Span,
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
}

/// Compiles the component `source`. Types are imported relative to `filename`.
pub fn compile(arena: &Arena, source: &str, filename: &str, options: &Options, types: &TypeCache) -> Output {
    let compiled =
        with_component(arena, source, filename, options, types, |component| component.compile(types));
    compiled.unwrap_or_else(|errors| Output { errors, ..Output::default() })
}

/// Where each part of the module that [`compile`] gives for these arguments came from.
pub fn origins(
    arena: &Arena,
    source: &str,
    filename: &str,
    options: &Options,
    types: &TypeCache,
) -> Option<Origins> {
    let options = Options { source_map: true, ..options.clone() };
    let origins = with_component(arena, source, filename, &options, types, |component| {
        let module = component.compile_module(types, &mut Report::default(), &mut Output::default()).ok()?;
        let Descriptor { script, template, .. } = component.blocks;
        let external = [script, template].into_iter().filter_map(|block| block.as_ref()?.place_of("src"));
        let (mappings, template) = (module.all_mappings(component.source), template.map(|block| block.span));
        Some(Origins { module: module.text, mappings, template, external: external.collect() })
    });
    origins.ok()?
}

/// Splits a file for `work`, or gives the errors in its markup.
fn with_component<R>(
    arena: &Arena,
    source: &str,
    filename: &str,
    options: &Options,
    types: &TypeCache,
    work: impl for<'a> FnOnce(&Component<'a>) -> R,
) -> Result<R, Vec<Diagnostic>> {
    let mut parse_options = ParseOptions::default();
    (parse_options.template.prefix_identifiers, parse_options.template.production) = (true, options.is_prod);
    parse_options.template.target = options.target;
    let mut blocks = Descriptor::parse(arena, source, &parse_options, &Hooks::default());
    if !blocks.errors.is_empty() {
        return Err(std::mem::take(&mut blocks.errors));
    }

    let path = options.root.as_deref().and_then(|root| path_inside(root, filename));
    let public_name = path.as_deref().or(filename.rsplit(['/', '\\']).next()).unwrap_or_default();
    let id = match (&options.id, &path) {
        (Some(id), _) => id.strip_prefix("data-v-").unwrap_or(id).to_owned(),
        // In development the id has to outlast edits, where the path is enough to tell files apart.
        (_, Some(path)) => scope_id(path, if options.is_prod { source } else { "" }),
        // Files with one name and one text can still have other styles, through `src` or `@import`.
        _ => scope_id(&types.portable_path(filename), source),
    };
    Ok(work(&Component { arena, source, filename, public_name, id: &id, blocks: &blocks, options }))
}

impl Component<'_> {
    fn is_vapor(&self) -> bool {
        let Descriptor { is_vapor, script, script_setup, .. } = self.blocks;
        *is_vapor
            || (self.options.vapor
                && self.options.target.has_vapor()
                && (script.is_none() || script_setup.is_some()))
    }

    fn compile(&self, types: &TypeCache) -> Output {
        let Self { source, blocks, .. } = *self;
        let (mut output, mut report) =
            (Output { id: self.id.to_owned(), ..Output::default() }, Report::default());
        output.warnings.clone_from(&blocks.warnings);
        if self.options.vapor && blocks.warnings.is_empty() {
            output.warnings.extend(olivine_template::missing_vapor(self.options.target, None));
        }
        let module = self.compile_module(types, &mut report, &mut output);
        let reads_tsconfig = self.options.strip_types && output.lang.is_typescript();
        let finished = module.and_then(|module| self.finish(module, types, &mut output));
        output.report(finished.err().into_iter().chain(report.warnings));
        output.dependencies = report.dependencies;
        if reads_tsconfig {
            add_new(&mut report.configs, &types.ownership(self.filename).sources);
        }
        output.dependencies.append(&mut report.configs);
        let scripts = [blocks.script, blocks.script_setup].into_iter().flatten();
        output.script_tag = scripts.map(|block| block.start_tag()).min_by_key(|tag| tag.start);
        self.compile_styles(&mut output);
        output.custom_blocks.extend(blocks.custom_blocks.iter().map(|block| CustomBlock {
            tag: block.tag().to_owned(),
            content: block.span.slice(source).to_owned(),
            attrs:
                block.attributes().map(|(name, value)| (name.to_owned(), value.map(str::to_owned))).collect(),
            span: block.span,
            tag_span: block.start_tag(),
        }));
        if !output.errors.is_empty() {
            (output.code, output.map) = (String::new(), None);
        }
        output
    }

    /// Sets the code and the map of `output`.
    fn finish(&self, module: Code, types: &TypeCache, output: &mut Output) -> Result<(), Diagnostic> {
        output.map = module.source_map(self.public_name, self.source);
        output.code = module.text;
        let lang = output.lang;
        if self.options.strip_types && lang.is_typescript() {
            // Types are blanked in place, so the map holds for the result too.
            let stripped = strip_options(types, self.filename).and_then(|options| {
                strip_types(&output.code, StripOptions { jsx: lang.has_jsx(), ..options })
            });
            output.code = stripped.map_err(|error| self.place_in_source(&error, types))?;
            output.lang = if lang.has_jsx() { ScriptLang::Jsx } else { ScriptLang::Js };
        }
        Ok(())
    }

    /// Moves an error in the module to the file. In code that a macro has moved, it gets the place of the script.
    #[cold]
    fn place_in_source(&self, error: &Diagnostic, types: &TypeCache) -> Diagnostic {
        let origins = origins(self.arena, self.source, self.filename, self.options, types);
        // An edit may lie further inside.
        let first_byte = error.span.map(|span| Span::new(span.start, span.start + 1));
        let place =
            origins.zip(first_byte).and_then(|(origins, place)| origins.of_copied(self.source, place));
        let script = self.blocks.script_setup.or(self.blocks.script).map(|block| block.start_tag());
        ErrorCode::CannotStripTypes { cause: &error.message }
            .error(place.map(|it| Span::at(it.start)).or(script))
    }
}

/// The path of `file` from `root`, if it is inside.
fn path_inside(root: &str, file: &str) -> Option<String> {
    let (root, file) = (normalize_path(root), normalize_path(file));
    if root.is_empty() {
        return (!file.starts_with('/') && !file.starts_with("../") && !file.contains(':')).then_some(file);
    }
    inside(&root, &file).map(str::to_owned)
}

/// Eight hexadecimal digits that are the same on every platform and in every release.
fn scope_id(name: &str, source: &str) -> String {
    use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
    format!("{:08x}", xxh3_64_with_seed(name.as_bytes(), xxh3_64(source.as_bytes())) as u32)
}
