//! Finishes a module for Node and browsers to load as it is: each import names a file of the output, and the
//! module adds its style sheets to the page.
//!
//! This comes last and works on the module's tree, since only stripping the types shows which imports remain. No
//! line moves, so the module's source map still holds.

use olivine_base::editor::Editor;
use olivine_base::text::quoted;
use olivine_base::{Diagnostic, Span};
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};

use crate::syntax::{Global, HiddenGlobals};

/// What an import has to become.
pub enum Link {
    /// An import of this specifier.
    Module(String),
    /// The same, with the attribute that JSON needs.
    Json(String),
    /// A constant that holds this URL.
    Url(String),
    /// A constant that holds the URL which this one, relative to the module, comes to.
    RelativeUrl(String),
}

/// Knows the files of the output. Each place is that of a specifier in the module, with its quotes.
pub trait Linker {
    /// `None` for what stays as it is, such as a package.
    fn link(&mut self, specifier: &str, place: Span) -> Option<Link>;
    /// The module uses an asset in a way that needs a bundler. `what` is a plural.
    fn refuse(&mut self, what: &str, specifier: &str, place: Span);
}

/// The code of a JavaScript module, linked. `sheets` are the URLs of its style sheets, relative to it.
pub fn link(program: &Program, sheets: &[String], linker: &mut dyn Linker) -> Result<String, Diagnostic> {
    let code = program.source_text;
    let mut imports =
        Imports { code, linker, editor: Editor::new(code), assets: Vec::new(), hidden: Default::default() };
    olivine_js::with_stack_for(code, || imports.visit_program(program))?;
    // Only now are all the names known that the module declares.
    for asset in std::mem::take(&mut imports.assets) {
        imports.write_asset(asset);
    }
    let mut linked = imports.editor.apply();
    linked.extend(sheets.iter().map(|url| add_sheet(url, imports.hidden)));
    Ok(linked)
}

/// The module that stands for the style sheet at `url`, relative to it.
pub fn sheet_module(url: &str) -> String {
    add_sheet(url, HiddenGlobals::default())
}

/// A statement that adds a style sheet to the page, if there is a page.
fn add_sheet(url: &str, hidden: HiddenGlobals) -> String {
    let [global, object, document] =
        [Global::This, Global::Object, Global::Document].map(|it| hidden.reach(it));
    let element = format!("{document}.createElement(\"link\")");
    let link =
        format!("{object}.assign({element}, {{ rel: \"stylesheet\", href: {} }})", resolved(url, hidden));
    // A line that starts with a bracket would continue the one above.
    format!("{}{global}.document?.head.append({link})\n", if global.starts_with('(') { ";" } else { "" })
}

fn resolved(url: &str, hidden: HiddenGlobals) -> String {
    let constructor = hidden.reach(Global::Url);
    let (open, close) = if constructor.starts_with('(') { ("(", ")") } else { ("", "") };
    format!("new {open}{constructor}{close}({}, import.meta.url)", quoted(url))
}

/// An import that becomes a URL.
struct Asset<'a> {
    place: Span,
    /// The variable that a declaration imports. `import()` has none.
    variable: Option<&'a str>,
    url: String,
    is_relative: bool,
}

struct Imports<'a, 'l> {
    code: &'a str,
    linker: &'l mut dyn Linker,
    editor: Editor<'a>,
    assets: Vec<Asset<'a>>,
    hidden: HiddenGlobals,
}

impl<'a> Imports<'a, '_> {
    fn replace(&mut self, span: impl Into<Span>, text: String) {
        let span = span.into();
        let line_breaks = "\n".repeat(span.slice(self.code).matches('\n').count());
        self.editor.replace(span, text + &line_breaks);
    }

    fn write_asset(&mut self, Asset { place, variable, url, is_relative }: Asset) {
        let url = if is_relative { resolved(&url, self.hidden) + ".href" } else { quoted(&url) };
        let text = match variable {
            Some(name) => format!("const {name} = {url};"),
            None => format!("{}.resolve({{ default: {url} }})", self.hidden.reach(Global::Promise)),
        };
        self.replace(place, text);
    }

    /// Rewrites a specifier, with `json` after it if it is one of JSON. Returns the URL of an asset, which needs more
    /// than that, and whether it is relative.
    fn specifier(&mut self, specifier: &StringLiteral, json: &str) -> Option<(String, bool)> {
        let text = match self.linker.link(&specifier.value, specifier.span.into())? {
            Link::Module(to) => quoted(&to),
            Link::Json(to) => quoted(&to) + json,
            Link::Url(url) => return Some((url, false)),
            Link::RelativeUrl(url) => return Some((url, true)),
        };
        self.replace(specifier.span, text);
        None
    }

    fn declaration(&mut self, specifier: &StringLiteral, has_attributes: bool) -> Option<(String, bool)> {
        self.specifier(specifier, if has_attributes { "" } else { " with { type: \"json\" }" })
    }

    fn re_export(&mut self, specifier: &StringLiteral, has_attributes: bool) {
        if self.declaration(specifier, has_attributes).is_some() {
            self.linker.refuse("Exports from an asset", &specifier.value, specifier.span.into());
        }
    }
}

impl<'a> Visit<'a> for Imports<'a, '_> {
    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.hidden.declare(&it.name);
    }

    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        walk::walk_import_declaration(self, it);
        let Some((url, is_relative)) = self.declaration(&it.source, it.with_clause.is_some()) else { return };
        match it.specifiers.as_ref().map(|names| names.as_slice()) {
            Some([ImportDeclarationSpecifier::ImportDefaultSpecifier(name)]) => {
                let variable = Some(name.local.name.as_str());
                self.assets.push(Asset { place: it.span.into(), variable, url, is_relative });
            }
            // `<template src>` comes to this too.
            _ => self.linker.refuse(
                "Imports of anything but an asset's URL",
                &it.source.value,
                it.source.span.into(),
            ),
        }
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        self.re_export(&it.source, it.with_clause.is_some());
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        self.re_export(&it.source, it.with_clause.is_some());
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        match it.source.without_parentheses() {
            Expression::StringLiteral(specifier) => {
                let json = if it.options.is_some() { "" } else { ", { with: { type: \"json\" } }" };
                if let Some((url, is_relative)) = self.specifier(specifier, json) {
                    self.assets.push(Asset { place: it.span.into(), variable: None, url, is_relative });
                }
            }
            // import(`./pages/${name}.vue`)
            Expression::TemplateLiteral(text)
                if text.quasis.last().is_some_and(|last| last.value.raw.ends_with(".vue")) =>
            {
                self.visit_template_literal(text);
                self.editor.insert_after(text.span.end - 1, ".js");
            }
            _ => walk::walk_import_expression(self, it),
        }
    }
}
