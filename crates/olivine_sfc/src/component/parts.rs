//! Compiles the scripts and the template of a component, and hands them to the assembler.

use olivine_base::editor::Code;
use olivine_base::text::quoted;
use olivine_base::{Diagnostic, Span, limits};
use olivine_template::ast::Root;
use olivine_template::{AssetUrls, Bindings, Hooks, Output as Template};

use super::{Component, Output};
use crate::assemble::component::{Part, Parts, Variables};
use crate::errors::ErrorCode;
use crate::script::{
    CompiledScript, Report, ScriptInput, ScriptLang, ScriptOptions, TemplateKind, compile_script,
    server_css_vars,
};
use crate::types::TypeCache;
use crate::usage::TemplateUsage;

impl<'a> Component<'a> {
    /// The module, with its types. It is empty if the template has added errors to `output`.
    pub(super) fn compile_module(
        &self,
        types: &TypeCache,
        report: &mut Report,
        output: &mut Output,
    ) -> Result<Code, Diagnostic> {
        let Self { blocks, options, .. } = *self;
        self.check_id()?;
        let (lang, root) = (self.script_lang()?, self.template_root()?);
        let variables = Variables::free_in(self.source);
        let script = self.compile_script(lang, root, self.arena.alloc_str(&variables.main), types, report)?;
        let is_inlined = script.as_ref().is_some_and(|script| script.slot.is_some());
        let bindings = script.as_ref().map(|script| &script.bindings);
        let scope_id = blocks.is_scoped().then(|| ["data-v-", self.id].concat());
        let mut template =
            root.map(|root| self.compile_template(root, lang, bindings, is_inlined, scope_id.as_deref()));
        output.decisions = template.as_mut().map(|it| std::mem::take(&mut it.decisions)).unwrap_or_default();
        output.report(template.iter_mut().flat_map(|template| template.diagnostics.drain(..)));
        if !output.errors.is_empty() {
            return Ok(Code::default());
        }

        let parts = Parts {
            script: Part::new(script.as_ref(), blocks.script.and_then(|block| block.src())),
            template: Part::new(template.as_ref(), blocks.template.and_then(|block| block.src())),
            variables: &variables,
            ssr: options.ssr,
            // A `<script setup>` has said both already.
            is_vapor: self.is_vapor() && blocks.script_setup.is_none(),
            has_several_roots: blocks.script_setup.is_none()
                && template.as_ref().is_some_and(|it| it.has_several_roots == Some(true)),
            scope_id: scope_id.as_deref(),
            file: (!options.is_prod).then_some(self.public_name),
        };
        let code = parts.assemble(options.source_map);
        if code.text.len() > limits::OUTPUT_BYTES {
            return Err(limits::output_too_large(Span::at(0)));
        }
        output.lang = lang;
        Ok(code)
    }

    /// The id goes unescaped into selectors, attributes and the names of CSS variables.
    fn check_id(&self) -> Result<(), Diagnostic> {
        let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let is_used = || self.blocks.is_scoped() || !self.blocks.css_vars.is_empty();
        if self.options.id.is_some() && !self.id.chars().all(is_allowed) && is_used() {
            return Err(ErrorCode::InvalidId { id: &quoted(self.id) }.error(None));
        }
        Ok(())
    }

    fn script_lang(&self) -> Result<ScriptLang, Diagnostic> {
        let mut found = None;
        for block in [self.blocks.script, self.blocks.script_setup].into_iter().flatten() {
            let fail =
                |code: ErrorCode| code.error(block.place_of("lang").unwrap_or(block.element.span.get()));
            let Some(lang) = ScriptLang::from_attribute(block.lang()) else {
                return Err(fail(foreign_language("Scripts", block.lang().unwrap_or_default())));
            };
            if *found.get_or_insert(lang) != lang {
                return Err(fail(ErrorCode::MixedLanguages));
            }
        }
        Ok(found.unwrap_or_default())
    }

    fn template_root(&self) -> Result<Option<&'a Root<'a>>, Diagnostic> {
        let root = self.blocks.template_root(self.arena, self.source);
        if let Some(block) = self.blocks.template.filter(|_| root.is_some())
            && let Some(lang) = block.lang().filter(|&lang| lang != "html")
        {
            return Err(foreign_language("Templates", lang).error(block.place_of("lang")));
        }
        Ok(root)
    }

    fn compile_script(
        &self,
        lang: ScriptLang,
        root: Option<&'a Root<'a>>,
        variable: &'a str,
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
        let needs_names = if inline_template {
            TemplateUsage::may_read_instance(source, options.target)
        } else {
            lang.is_typescript()
        };
        let usage =
            root.map(|root| TemplateUsage::of(arena, root, needs_names, self.is_vapor())).unwrap_or_default();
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
            target: options.target,
            is_prod: options.is_prod,
            ssr: options.ssr,
            vapor: self.is_vapor(),
            inline_template,
            custom_element: options.custom_element,
            source_map: options.source_map,
            reach_hidden_globals: true,
            default_as: Some(variable),
            global_type_files: &options.global_type_files,
            official_types_only: options.official_types_only,
            checked_types: options.checked_types.as_deref(),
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
        scope_id: Option<&str>,
    ) -> Template {
        let css_vars = self.options.ssr.then(|| {
            server_css_vars(&self.blocks.css_vars, self.id, self.options.is_prod, self.options.target)
        });
        let (css_vars, asset_urls) = (css_vars.flatten(), AssetUrls::default());
        let mut options = olivine_template::Options::module();
        options.target = self.options.target;
        options.production = self.options.is_prod;
        options.ssr = self.options.ssr;
        options.vapor = self.is_vapor();
        options.optimize = self.options.optimize;
        options.ssr_css_vars = css_vars.as_deref();
        options.scope_id = scope_id;
        options.slotted = self.blocks.is_slotted;
        // Vapor's render function gets `$attrs` and its like as parameters only if there are bindings.
        let none = self.is_vapor().then(Bindings::default);
        options.bindings = bindings.or(none.as_ref().filter(|_| !self.options.ssr));
        options.inline = inline;
        options.typescript = inline && lang.is_typescript();
        options.filename = Some(self.filename);
        options.asset_urls = Some(&asset_urls);
        options.source_map = self.options.source_map;
        options.exact_mappings = true;
        options.explain = self.options.explain;
        olivine_template::compile_tree(self.arena, root, &options, &Hooks::default())
    }
}

/// The error for a `lang` that is not compiled here. `what` is a plural.
fn foreign_language<'t>(what: &'t str, lang: &'t str) -> ErrorCode<'t> {
    misspelled_language(lang).unwrap_or(ErrorCode::NeedsPreprocessor { what, lang })
}

/// The error for a `lang` that is another way to write a known one, such as `TS`.
pub(super) fn misspelled_language(lang: &str) -> Option<ErrorCode<'_>> {
    const KNOWN: [&str; 11] =
        ["js", "jsx", "ts", "tsx", "html", "pug", "css", "scss", "sass", "less", "stylus"];
    let meant = match &*lang.trim().to_ascii_lowercase() {
        "javascript" => "js",
        "typescript" => "ts",
        plain => KNOWN.into_iter().find(|&known| known == plain)?,
    };
    (meant != lang).then_some(ErrorCode::MisspelledLanguage { lang, meant })
}
