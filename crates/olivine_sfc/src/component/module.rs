//! Joins the scripts and the render function of a component into one module.

use olivine_base::source_map::{Mapping, SourceMap};
use olivine_base::text::quoted;
use olivine_base::{Diagnostic, limits};
use olivine_template::ast::Root;
use olivine_template::{AssetUrls, Bindings, Output as Compiled};

use super::{Component, Output};
use crate::TemplateUsage;
use crate::css_vars::server_css_vars;
use crate::editor::Code;
use crate::script::{
    CompiledScript, Report, ScriptInput, ScriptLang, ScriptOptions, TemplateKind, compile_script,
};
use crate::types::TypeCache;

/// The variable that holds the component.
const MAIN: &str = "_sfc_main";
/// Bytes for the code around the parts, and for what a caller appends.
const ROOM: usize = 1024;

impl<'a> Component<'a> {
    /// Sets the code and the map of `output`. The template adds its own faults there.
    pub(super) fn write_module(
        &self,
        types: &TypeCache,
        report: &mut Report,
        output: &mut Output,
    ) -> Result<(), Diagnostic> {
        let lang = self.script_lang()?;
        let root = self.template_root()?;
        let script = self.compile_script(lang, root, types, report)?;
        let slot = script.as_ref().and_then(|script| script.slot);
        let bindings = script.as_ref().map(|script| &script.bindings);
        let mut render = root.map(|root| self.compile_template(root, lang, bindings, slot.is_some()));
        output.decisions = root.filter(|_| self.options.explain).map(Root::decisions).unwrap_or_default();
        output.report(render.iter_mut().flat_map(|render| render.diagnostics.drain(..)));
        if !output.errors.is_empty() {
            return Ok(());
        }

        let parts = script
            .iter()
            .map(|it| it.code.text.len())
            .chain(render.iter().map(|it| it.code.len() + it.preamble.len()));
        let mut code = Code::new(parts.sum::<usize>() + ROOM, self.options.source_map);
        match (&script, self.blocks.script.and_then(|block| block.src())) {
            (Some(script), _) => write_script(script, render.as_ref().filter(|_| slot.is_some()), &mut code),
            (None, Some(src)) => {
                code.push(["import ", MAIN, " from ", &quoted(src), "\nexport * from ", &quoted(src)])
            }
            (None, None) => code.push(["const ", MAIN, " = {}"]),
        }
        let name = if self.options.ssr { "ssrRender" } else { "render" };
        let has_separate_render = match (&render, self.blocks.template.and_then(|block| block.src())) {
            (Some(render), _) if slot.is_none() => {
                write_render_function(render, name, &mut code);
                true
            }
            (None, Some(src)) => {
                code.push(["\nimport { ", name, " as _sfc_", name, " } from ", &quoted(src)]);
                true
            }
            _ => false,
        };
        self.write_export(has_separate_render.then_some(name), &mut code);
        self.finish(code, lang, output)
    }

    fn finish(&self, code: Code, lang: ScriptLang, output: &mut Output) -> Result<(), Diagnostic> {
        let Code { text, mappings } = code;
        if text.len() > limits::OUTPUT_BYTES {
            return Err(limits::output_too_large(olivine_base::Span::at(0)));
        }
        output.map = mappings.map(|mappings| SourceMap::new(self.public_name, self.source, &text, &mappings));
        (output.code, output.lang) = (text, lang);
        if self.options.strip_types && lang.is_typescript() {
            // Types are blanked in place, so the map holds for the result too.
            let stripped = olivine_js::strip_types(&output.code, lang.has_jsx());
            output.code = stripped.map_err(|error| self.place_in_source(error, &output.code))?;
            output.lang = if lang.has_jsx() { ScriptLang::Jsx } else { ScriptLang::Js };
        }
        Ok(())
    }

    /// Moves an error in the generated module to the same text in the file.
    fn place_in_source(&self, mut error: Diagnostic, code: &str) -> Diagnostic {
        let line = error.span.and_then(|span| code.get(span.start as usize..)?.lines().next());
        let start = line.and_then(|line| self.source.find(line));
        error.span = start.map(|start| olivine_base::Span::at(start as u32));
        error
    }

    fn script_lang(&self) -> Result<ScriptLang, Diagnostic> {
        let mut found = None;
        for block in [self.blocks.script, self.blocks.script_setup].into_iter().flatten() {
            let fail = |message: String| {
                Diagnostic::error(message, block.place_of("lang").unwrap_or(block.element.span.get()))
            };
            let Some(lang) = ScriptLang::from_attribute(block.lang()) else {
                return Err(fail(needs_bundler("Scripts", block.lang())));
            };
            if *found.get_or_insert(lang) != lang {
                return Err(fail("<script> and <script setup> must be in the same language.".to_owned()));
            }
        }
        Ok(found.unwrap_or_default())
    }

    fn template_root(&self) -> Result<Option<&'a Root<'a>>, Diagnostic> {
        let root = self.blocks.template_root(self.arena, self.source);
        match self
            .blocks
            .template
            .filter(|block| root.is_some() && block.lang().is_some_and(|lang| lang != "html"))
        {
            Some(block) => {
                Err(Diagnostic::error(needs_bundler("Templates", block.lang()), block.place_of("lang")))
            }
            None => Ok(root),
        }
    }

    fn compile_script(
        &self,
        lang: ScriptLang,
        root: Option<&'a Root<'a>>,
        types: &TypeCache,
        report: &mut Report,
    ) -> Result<Option<CompiledScript<'a>>, Diagnostic> {
        let Self { arena, source, filename, blocks, options, .. } = *self;
        let script = blocks.script.filter(|block| block.src().is_none()).map(|block| block.span);
        let setup = blocks.script_setup.map(|block| block.span);
        if script.is_none() && setup.is_none() {
            return Ok(None);
        }
        let template = match (blocks.template, root) {
            (None, _) => TemplateKind::Absent,
            (_, None) => TemplateKind::External,
            _ => TemplateKind::Written,
        };
        let inline_template = options.is_prod && template != TemplateKind::External;
        let root = root.filter(|_| setup.is_some());
        let needs_names = lang.is_typescript() && !inline_template;
        let usage = root.map(|root| TemplateUsage::of(arena, root, needs_names)).unwrap_or_default();
        let input = ScriptInput {
            source,
            filename,
            script,
            setup,
            lang,
            css_vars: &blocks.css_vars,
            template,
            usage: &usage,
        };
        let script_options = ScriptOptions {
            id: self.id,
            is_prod: options.is_prod,
            ssr: options.ssr,
            inline_template,
            custom_element: options.custom_element,
            source_map: options.source_map,
            default_as: Some(MAIN),
            global_type_files: &options.global_type_files,
            ..ScriptOptions::default()
        };
        compile_script(arena, &input, &script_options, types, report).map(Some)
    }

    fn compile_template(
        &self,
        root: &'a Root<'a>,
        lang: ScriptLang,
        bindings: Option<&Bindings>,
        inline: bool,
    ) -> Compiled {
        let scope_id = self.blocks.is_scoped().then(|| ["data-v-", self.id].concat());
        let css_vars =
            self.options.ssr.then(|| server_css_vars(&self.blocks.css_vars, self.id, self.options.is_prod));
        let (css_vars, asset_urls) = (css_vars.flatten(), AssetUrls::default());
        let mut options = olivine_template::Options::module();
        options.production = self.options.is_prod;
        options.ssr = self.options.ssr;
        options.ssr_css_vars = css_vars.as_deref();
        options.scope_id = scope_id.as_deref();
        options.slotted = self.blocks.is_slotted;
        options.bindings = bindings;
        options.inline = inline;
        options.typescript = inline && lang.is_typescript();
        options.filename = Some(self.filename);
        options.asset_urls = Some(&asset_urls);
        options.source_map = self.options.source_map;
        options.exact_mappings = true;
        olivine_template::compile_tree(self.arena, root, &options, self.hooks)
    }

    /// Exports the component with what the compiler adds to it, in a form that bundlers can drop if unused.
    fn write_export(&self, render: Option<&str>, code: &mut Code) {
        let render = render.map(|name| [name, ": _sfc_", name].concat());
        let scope = self
            .blocks
            .is_scoped()
            .then(|| ["__scopeId: ", &quoted(&["data-v-", self.id].concat())].concat());
        let file = (!self.options.is_prod).then(|| ["__file: ", &quoted(self.public_name)].concat());
        let additions: Vec<_> = [render, scope, file].into_iter().flatten().collect();
        if additions.is_empty() {
            return code.push(["\nexport default ", MAIN, "\n"]);
        }
        code.push([
            "\nexport default /*@__PURE__*/Object.assign(",
            MAIN,
            ", { ",
            &additions.join(", "),
            " })\n",
        ]);
    }
}

fn needs_bundler(what: &str, lang: Option<&str>) -> String {
    let lang = lang.unwrap_or_default();
    format!(
        "{what} in {lang} need a preprocessor. Build this file with a bundler, and give it olivine/compiler-sfc."
    )
}

fn write_script(script: &CompiledScript, inlined: Option<&Compiled>, code: &mut Code) {
    let has_unref = inlined.is_some_and(|render| render.imports_unref);
    code.push([&*script.helpers.import(None, has_unref), inlined.map_or("", |render| &render.preamble)]);
    code.append(&script.code.text, script.code.mappings.as_deref().unwrap_or_default());
    if let (Some(render), Some(slot)) = (inlined, script.slot) {
        code.append(&render.code, &render.mappings);
        code.push([slot.closing]);
    }
}

/// Appends the template's module with its function renamed, since the scripts may use the name.
fn write_render_function(render: &Compiled, name: &str, code: &mut Code) {
    let (exported, private) =
        (["\nexport function ", name, "("].concat(), ["\nfunction _sfc_", name, "("].concat());
    // Static HTML before the function can hold any text, while in the function a line never starts like this.
    let start = memchr::memmem::find_iter(render.code.as_bytes(), &exported).last();
    let (before, after) =
        start.map_or((&*render.code, ""), |at| (&render.code[..at], &render.code[at + exported.len()..]));
    let first_after = render.mappings.partition_point(|mapping| mapping.generated as usize <= before.len());
    let skipped = (before.len() + exported.len()) as u32;
    let moved = |it: &Mapping| Mapping { generated: it.generated.saturating_sub(skipped), ..*it };
    code.push(["\n"]);
    code.append(before, &render.mappings[..first_after]);
    code.push([&*private]);
    code.append(after, &render.mappings[first_after..].iter().map(moved).collect::<Vec<_>>());
}
