//! `compileScript` and its relatives in `olivine/compiler-sfc`.

use olivine_base::source_map::{self, Mapping};
use olivine_base::{Diagnostic, LineIndex, Span, limits};
use olivine_sfc::TemplateUsage;
use olivine_sfc::descriptor::{Descriptor, ParseOptions};
use olivine_sfc::script::{
    CompiledScript, PropsDestructure, Report, ScriptInput, ScriptLang, ScriptOptions, TemplateKind,
    compile_script,
};
use olivine_sfc::types::TypeCache;
use olivine_template::{Arena, Hooks};
use serde::Serialize;

use self::flag::*;
use crate::bindings::WireBindings;
use crate::fault::{Fault, faults};
use crate::last_file::{self, Access};
use crate::reply::{Reply, to_json};
use crate::template::shows_usage;
use crate::wire::{self, read_json};

wire::options! {
    "script" for ScriptOptions<'o>;
    flags {
        IS_PROD = "isProd" => is_prod,
        SSR => ssr,
        INLINE_TEMPLATE = "inlineTemplate" => inline_template,
        KEEP_CONSTANTS => keep_constants,
        CUSTOM_ELEMENT => custom_element,
        SOURCE_MAP => source_map,
        PLAIN_DESTRUCTURE,
        NO_DESTRUCTURE,
        TYPESCRIPT,
        JSX,
        WRITTEN_TEMPLATE,
        EXTERNAL_TEMPLATE,
        /// The template names no language, so what it uses can be read from it.
        READABLE_TEMPLATE,
        IMPORT_ASSERTIONS => import_assertions,
    }
    values {
        default_as: Option<String> => default_as,
        runtime_module: Option<String> => runtime_module,
        global_type_files: Vec<String> = "globalTypeFiles" => global_type_files,
        css_vars: Vec<String>,
        delimiters: Option<(String, String)>,
        /// A file whose template uses the same names as the component's, if its tree may have been edited.
        template: Option<String>,
    }
}

/// The arguments that every call has.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    /// The text of the file.
    pub source: &'a str,
    /// Its path.
    pub filename: &'a str,
    /// The scope id.
    pub id: &'a str,
    /// The start and end of `<script>` and of `<script setup>`, in UTF-16 units. An absent one ends at 0.
    pub blocks: [u32; 4],
    /// The options that are yes or no.
    pub flags: u32,
    /// The other options.
    pub json: Option<&'a str>,
}

/// `[local, imported, source, isType, isFromSetup, isUsedInTemplate]`.
type WireImport<'a> = (&'a str, &'a str, &'a str, bool, bool, bool);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Details<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Fault<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<Fault<'a>>,
}

fn lang(flags: u32) -> ScriptLang {
    match (flags & TYPESCRIPT != 0, flags & JSX != 0) {
        (false, false) => ScriptLang::Js,
        (false, true) => ScriptLang::Jsx,
        (true, false) => ScriptLang::Ts,
        (true, true) => ScriptLang::Tsx,
    }
}

fn usage<'a>(arena: &'a Arena, source: &'a str, rare: &'a Values, with_names: bool) -> TemplateUsage<'a> {
    let source = rare.template.as_deref().unwrap_or(source);
    if !with_names && !TemplateUsage::may_have_models(source) {
        return TemplateUsage::default();
    }
    let mut options = ParseOptions::default();
    options.template.prefix_identifiers = with_names;
    if let Some((open, close)) = &rare.delimiters {
        options.template.delimiters = (open, close);
    }
    let root = Descriptor::parse(arena, source, &options, &Hooks::default()).template_root(arena, source);
    root.map(|root| TemplateUsage::of(arena, root, with_names)).unwrap_or_default()
}

/// The names that the template of the file `source` uses.
pub fn template_names(arena: &Arena, source: &str, json: Option<&str>) -> Result<Vec<String>, String> {
    let rare = read_json::<Values>(json)?.unwrap_or_default();
    Ok(usage(arena, source, &rare, true).names.into_iter().flatten().map(str::to_owned).collect())
}

/// Returns a reply with the code, the faults, the dependencies and, unless there is an error, what `encode` adds.
pub fn compile(arena: &Arena, request: Request, types: &TypeCache) -> Result<String, String> {
    let has = |flag| request.flags & flag != 0;
    let rare = read_json::<Values>(request.json)?.unwrap_or_default();
    let compile = |usage: &TemplateUsage| compile_with_usage(arena, request, &rare, usage, types);
    let [.., setup_end] = request.blocks;
    if setup_end == 0 || !has(WRITTEN_TEMPLATE) {
        return Ok(compile(&TemplateUsage::default()));
    }
    let needs_names = has(TYPESCRIPT) && has(READABLE_TEMPLATE) && !has(INLINE_TEMPLATE);
    let fits = |key| shows_usage(key) && rare.template.is_none() && rare.delimiters.is_none();
    let kept = last_file::with_template(request.source, Access::Read, fits, |arena, root| {
        compile(&TemplateUsage::of(arena, root, needs_names))
    });
    Ok(kept.unwrap_or_else(|| compile(&usage(arena, request.source, &rare, needs_names))))
}

fn compile_with_usage(
    arena: &Arena,
    request: Request,
    rare: &Values,
    usage: &TemplateUsage,
    types: &TypeCache,
) -> String {
    let Request { source, filename, id, blocks, flags, .. } = request;
    let has = |flag| flags & flag != 0;
    let blocks = if source.is_ascii() {
        blocks.map(|offset| offset.min(source.len() as u32))
    } else {
        let lines = LineIndex::new(source);
        blocks.map(|offset| lines.byte_offset(offset))
    };
    let span = |start: u32, end: u32| (end > 0).then_some(Span::new(start.min(end), end));
    let (script, setup) = (span(blocks[0], blocks[1]), span(blocks[2], blocks[3]));
    let template = match (has(WRITTEN_TEMPLATE), has(EXTERNAL_TEMPLATE)) {
        (true, _) => TemplateKind::Written,
        (_, true) => TemplateKind::External,
        _ => TemplateKind::Absent,
    };
    let input = ScriptInput {
        source,
        filename,
        script,
        setup,
        lang: lang(flags),
        css_vars: &rare.css_vars,
        template,
        usage,
    };
    let props_destructure = match (has(NO_DESTRUCTURE), has(PLAIN_DESTRUCTURE)) {
        (true, _) => PropsDestructure::Forbidden,
        (_, true) => PropsDestructure::Plain,
        _ => PropsDestructure::Reactive,
    };
    let mut options = ScriptOptions { id, props_destructure, ..ScriptOptions::default() };
    rare.apply(flags, &mut options);

    let mut report = Report::default();
    let compiled = limits::check_source_size(source)
        .and_then(|()| compile_script(arena, &input, &options, types, &mut report));
    match compiled {
        Ok(mut compiled) => {
            // JavaScript still has the text of a plain script that stays as it is.
            if setup.is_none() && script.is_some_and(|script| script.slice(source) == compiled.code.text) {
                compiled.code.text.clear();
            }
            encode(compiled, &report, source, options.runtime_module)
        }
        Err(error) => start_reply(String::new(), &[error], &report, source).finish(),
    }
}

fn start_reply(code: String, errors: &[Diagnostic], report: &Report, source: &str) -> Reply {
    let mut reply = Reply::new(code);
    reply.json(&Details { warnings: faults(&report.warnings, source), errors: faults(errors, source) });
    reply.texts(&report.dependencies);
    reply
}

/// Adds the bindings, the imports, the mappings, and the code around a template that is to be inlined.
fn encode(compiled: CompiledScript, report: &Report, source: &str, runtime_module: Option<&str>) -> String {
    let CompiledScript { helpers, mut code, slot, bindings, imports } = compiled;
    let mut import = helpers.import(runtime_module, false);
    let mut mappings = code.mappings.map(|mut mappings| {
        // Mappings are differences. Ending at the start of the file lets the template's own follow as they are.
        mappings.extend(slot.map(|_| Mapping::new((code.text.len() - "return ".len()) as u32, 0)));
        source_map::encode(source, &code.text, &mappings).0
    });
    // The closing, the import, and the import without `unref` if that is another.
    let mut around = Vec::new();
    if let Some(slot) = slot {
        around.extend([slot.closing.to_owned(), std::mem::take(&mut import)]);
        around.extend(helpers.contains("unref").then(|| helpers.import(runtime_module, true)));
    }
    if !import.is_empty() {
        code.text.insert_str(0, &import);
        mappings = mappings.map(|mappings| [";", &mappings].concat());
    }
    let imports: Vec<WireImport> = (imports.iter())
        .map(|(&local, it)| {
            (local, it.imported, it.source, it.is_type, it.is_from_setup, it.is_used_in_template)
        })
        .collect();
    let mut reply = start_reply(code.text, &[], report, source);
    reply.json(&WireBindings::encode(&bindings));
    reply.json(&imports);
    reply.text(&mappings.unwrap_or_default());
    reply.texts(&around);
    reply.finish()
}

/// Returns `[code, errors]`.
pub fn rewrite_default(source: &str, name: &str, flags: u32) -> [String; 2] {
    match olivine_sfc::script::rewrite_default(source, name, lang(flags)) {
        Ok(code) => [code, "[]".to_owned()],
        Err(error) => [String::new(), to_json(&faults(&[error], source))],
    }
}
