//! `compileScript` and its relatives in `olivine/compiler-sfc`.

use olivine::with_arena;
use olivine_base::editor::Code;
use olivine_base::source_map::Mapping;
use olivine_base::{Diagnostic, LineIndex, Span, Target, limits};
use olivine_sfc::TemplateUsage;
use olivine_sfc::assemble::script_module;
use olivine_sfc::descriptor::{Descriptor, ParseOptions};
use olivine_sfc::script::{
    CompiledScript, PropsDestructure, Report, ScriptInput, ScriptLang, ScriptOptions, TemplateKind,
    compile_script, mixed_languages,
};
use olivine_sfc::types::TypeCache;
use olivine_template::{Arena, Hooks};
use serde::Serialize;

use self::flag::*;
use crate::bindings;
use crate::diagnostics::{WireDiagnostic, to_wire};
use crate::parsed_file::Source;
use crate::reply::{Reply, to_json};
use crate::request::Request;
use crate::template::{self, Host, WireOptions, shows_usage};
use crate::wire::{self, read_json, split_target};

wire::options! {
    "script" for ScriptOptions<'o>;
    flags {
        IS_PROD = "isProd" => is_prod,
        SSR => ssr,
        INLINE_TEMPLATE = "inlineTemplate" => inline_template,
        KEEP_CONSTANTS => keep_constants,
        CUSTOM_ELEMENT => custom_element,
        SOURCE_MAP => source_map,
        DEFINE_MODEL = "defineModel" => define_model,
        REACTIVITY_TRANSFORM = "reactivityTransform" => reactivity_transform,
        REACTIVE_DESTRUCTURE,
        PLAIN_DESTRUCTURE,
        NO_DESTRUCTURE,
        TYPESCRIPT,
        JSX,
        WRITTEN_TEMPLATE,
        EXTERNAL_TEMPLATE,
        /// The template names no language, so what it uses can be read from it.
        READABLE_TEMPLATE,
        /// The two scripts name different languages.
        MIXED_LANGUAGES,
        IMPORT_ASSERTIONS => import_assertions,
        VAPOR => vapor,
        DROPS_COMMENTS => drops_comments,
        OFFICIAL_TYPES_ONLY = "officialTypesOnly" => official_types_only,
    }
    values {
        default_as: Option<String> => default_as,
        runtime_module: Option<String> => runtime_module,
        global_type_files: Vec<String> = "globalTypeFiles" => global_type_files,
        checked_types: Option<String> => checked_types,
        css_vars: Vec<String>,
        delimiters: Option<(String, String)>,
        /// A file whose template uses the same names as the component's, if its tree may have been edited.
        template: Option<String>,
        /// Where the inlined template starts in its own text and in the file, if those differ.
        template_start: (u32, u32),
    }
}

/// The template to inline, as [`template::compile`] would be given it.
#[derive(Clone, Copy)]
struct InlineTemplate<'a> {
    flags: u32,
    options: &'a str,
    /// Its text, unless that is the file's: a preprocessor may have made it, or a script may have been edited.
    text: Option<&'a str>,
    host: Option<&'a dyn Host>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Details<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<WireDiagnostic<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<WireDiagnostic<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    traps: Vec<WireDiagnostic<'a>>,
}

fn lang(flags: u32) -> ScriptLang {
    match (flags & TYPESCRIPT != 0, flags & JSX != 0) {
        (false, false) => ScriptLang::Js,
        (false, true) => ScriptLang::Jsx,
        (true, false) => ScriptLang::Ts,
        (true, true) => ScriptLang::Tsx,
    }
}

fn usage<'a>(
    arena: &'a Arena,
    source: &'a str,
    rare: &'a Values,
    with_names: bool,
    is_vapor: bool,
) -> TemplateUsage<'a> {
    let source = rare.template.as_deref().unwrap_or(source);
    if !with_names && !is_vapor && !TemplateUsage::may_have_models(source) {
        return TemplateUsage::default();
    }
    let mut options = ParseOptions::default();
    options.template.prefix_identifiers = with_names;
    if let Some((open, close)) = &rare.delimiters {
        options.template.delimiters = (open, close);
    }
    let root = Descriptor::parse(arena, source, &options, &Hooks::default()).template_root(arena, source);
    root.map(|root| TemplateUsage::of(arena, root, with_names, is_vapor)).unwrap_or_default()
}

/// The names that the template of the file `source` uses.
pub fn template_names(arena: &Arena, source: &str, json: Option<&str>) -> Result<Vec<String>, String> {
    let rare = read_json::<Values>(json)?.unwrap_or_default();
    Ok(usage(arena, source, &rare, true, false).names.into_iter().flatten().map(str::to_owned).collect())
}

/// Compiles the scripts of a file. `request` has the fields of a [`Job`], and then those of an [`InlineTemplate`] if
/// there is one, whose callbacks `host` runs.
///
/// Returns a reply with the module, the details, the dependencies and, unless the scripts have an error, the bindings,
/// the imports, the mappings, their names, and the details of the inlined template.
pub fn compile(
    source: Source,
    request: &str,
    host: Option<&dyn Host>,
    types: &TypeCache,
) -> Result<String, String> {
    let mut request = Request(request);
    let (flags, blocks) = (request.number(), std::array::from_fn(|_| request.number()));
    let (filename, id) = (request.text(), request.text());
    let (target, json) = split_target(Some(request.text()))?;
    let values = read_json(json)?.unwrap_or_default();
    let job = Job { flags, blocks, filename, id, target, values: &values, file: source.text(), types };
    if request.is_empty() {
        return Ok(job.alone(source));
    }
    let (flags, options, text) = (request.number(), request.text(), request.optional_text());
    job.with_template(source, InlineTemplate { flags, options, text, host })
}

#[derive(Clone, Copy)]
struct Job<'j> {
    flags: u32,
    /// The start and end of `<script>` and of `<script setup>`, in UTF-16 units. An absent one ends at 0.
    blocks: [u32; 4],
    filename: &'j str,
    /// The scope id.
    id: &'j str,
    target: Target,
    values: &'j Values,
    file: &'j str,
    types: &'j TypeCache,
}

impl<'j> Job<'j> {
    fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// Compiles scripts whose template, if they have one, is compiled by another call.
    fn alone(self, source: Source) -> String {
        let [.., setup_end] = self.blocks;
        let compile = |arena: &Arena, usage: &TemplateUsage| {
            let mut report = Report::default();
            match self.compile(arena, usage, &mut report) {
                // JavaScript still has the text of a plain script that stays as it is.
                Ok(script)
                    if setup_end == 0
                        && self.values.default_as.is_none()
                        && self.values.css_vars.is_empty() =>
                {
                    self.reply(&script, Code::default(), &report).finish()
                }
                Ok(script) => self.reply(&script, script_module(&script, None), &report).finish(),
                Err(error) => self.start_reply(String::new(), &[error], &report).finish(),
            }
        };
        with_arena(|arena| {
            if setup_end == 0 || !self.has(WRITTEN_TEMPLATE) {
                return compile(arena, &TemplateUsage::default());
            }
            let needs_names =
                self.has(TYPESCRIPT) && self.has(READABLE_TEMPLATE) && !self.has(INLINE_TEMPLATE);
            let is_as_parsed = self.values.template.is_none() && self.values.delimiters.is_none();
            match source.template(|key| is_as_parsed && shows_usage(key)) {
                Some(parsed) => parsed.read(|own, root| {
                    compile(arena, &TemplateUsage::of(own, root, needs_names, self.has(VAPOR)))
                }),
                None => compile(arena, &usage(arena, self.file, self.values, needs_names, self.has(VAPOR))),
            }
        })
    }

    fn with_template(self, source: Source, inline: InlineTemplate) -> Result<String, String> {
        let InlineTemplate { host, text, .. } = inline;
        let wire = WireOptions::new(inline.flags, Some(inline.options))?;
        let source = text.map_or(source, Source::Text);
        let (compiled, parse_faults) =
            template::with_tree(source, &wire, &wire.options(None), host, |arena, root| {
                let needs_names = TemplateUsage::may_read_instance(self.file, self.target);
                let usage = match wire.is_of_file() && self.values.template.is_none() {
                    true => TemplateUsage::of(arena, root, needs_names, self.has(VAPOR)),
                    false => usage(arena, self.file, self.values, needs_names, self.has(VAPOR)),
                };
                let mut report = Report::default();
                let script = match self.compile(arena, &usage, &mut report) {
                    Ok(script) => script,
                    Err(error) => return (self.start_reply(String::new(), &[error], &report), Vec::new()),
                };
                let (mut output, _) =
                    template::compile_tree(arena, root, &wire, &wire.options(Some(&script.bindings)), host);
                if let Some(text) = text {
                    self.move_into_file(&mut output.mappings, text);
                }
                (self.reply(&script, script_module(&script, Some(&output)), &report), output.diagnostics)
            })?;
        let (mut reply, later_faults) = compiled;
        reply.text(&template::details(source.text(), &parse_faults, &later_faults, None).unwrap_or_default());
        Ok(reply.finish())
    }

    /// Moves mappings from `text` to the file, and drops those where the two no longer have the same template.
    fn move_into_file(self, mappings: &mut Vec<Mapping>, text: &str) {
        let (from, to) = self.values.template_start;
        let (from, to) = (LineIndex::new(text).byte_offset(from), LineIndex::new(self.file).byte_offset(to));
        let pairs = text[from as usize..].bytes().zip(self.file[to as usize..].bytes());
        let end = from + pairs.take_while(|(own, in_file)| own == in_file).count() as u32;
        mappings.retain(|it| from <= it.original && it.original + it.name_len < end);
        mappings.iter_mut().for_each(|it| it.original = it.original - from + to);
    }

    fn compile<'a>(
        self,
        arena: &'a Arena,
        usage: &TemplateUsage<'a>,
        report: &mut Report,
    ) -> Result<CompiledScript<'a>, Diagnostic>
    where
        'j: 'a,
    {
        let Self { flags, blocks, filename, id, target, values, file: source, types } = self;
        limits::check_source_size(source)?;
        if self.has(MIXED_LANGUAGES) {
            return Err(mixed_languages());
        }
        let blocks = if source.is_ascii() {
            blocks.map(|offset| offset.min(source.len() as u32))
        } else {
            let lines = LineIndex::new(source);
            blocks.map(|offset| lines.byte_offset(offset))
        };
        let span = |start: u32, end: u32| (end > 0).then_some(Span::new(start.min(end), end));
        let (script, setup) = (span(blocks[0], blocks[1]), span(blocks[2], blocks[3]));
        let template = match (self.has(WRITTEN_TEMPLATE), self.has(EXTERNAL_TEMPLATE)) {
            (true, _) => TemplateKind::Written,
            (_, true) => TemplateKind::External,
            _ => TemplateKind::Absent,
        };
        let props_destructure = match (self.has(NO_DESTRUCTURE), self.has(PLAIN_DESTRUCTURE)) {
            (true, _) => PropsDestructure::Forbidden,
            (_, true) => PropsDestructure::Plain,
            _ if self.has(REACTIVE_DESTRUCTURE) => PropsDestructure::Reactive,
            _ => PropsDestructure::ByRelease,
        };
        let (lang, css_vars) = (lang(flags), &*values.css_vars);
        let input = ScriptInput { source, filename, script, setup, lang, css_vars, template, usage };
        let mut options = ScriptOptions { id, target, props_destructure, ..ScriptOptions::default() };
        values.apply(flags, &mut options);
        if options.vapor && !self.has(INLINE_TEMPLATE) {
            report.warnings.extend(olivine_template::missing_vapor(target, None));
        }
        compile_script(arena, &input, &options, types, report)
    }

    fn start_reply(self, code: String, errors: &[Diagnostic], report: &Report) -> Reply {
        let mut reply = Reply::new(code);
        let traps = report.traps.iter().filter(|trap| !trap.is_allowed_in(self.file));
        let traps: Vec<_> = traps.map(|trap| trap.clone().into_warning()).collect();
        reply.json(&Details {
            traps: to_wire(&traps, self.file),
            warnings: to_wire(&report.warnings, self.file),
            errors: to_wire(errors, self.file),
        });
        reply.texts(&report.dependencies);
        reply
    }

    fn reply(self, script: &CompiledScript, code: Code, report: &Report) -> Reply {
        let (mappings, names) = code.encode(self.file).unwrap_or_default();
        let names: Vec<_> = names.into_iter().map(str::to_owned).collect();
        let mut reply = self.start_reply(code.text, &[], report);
        reply.part(|reply| bindings::write(&script.bindings, reply));
        reply.part(|reply| {
            reply.number(script.imports.len());
            for (local, it) in &script.imports {
                [local, it.imported, it.source].into_iter().for_each(|text| reply.text(text));
                [it.is_type, it.is_from_setup, it.is_used_in_template]
                    .into_iter()
                    .for_each(|is| reply.number(is.into()));
            }
        });
        reply.text(&mappings);
        reply.texts(&names);
        reply
    }
}

/// Returns `[code, errors]`.
pub fn rewrite_default(source: &str, name: &str, flags: u32) -> [String; 2] {
    match olivine_sfc::script::rewrite_default(source, name, lang(flags)) {
        Ok(code) => [code, "[]".to_owned()],
        Err(error) => [String::new(), to_json(&to_wire(&[error], source))],
    }
}
