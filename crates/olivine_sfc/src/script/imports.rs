//! The imports of both scripts, which end up in one module.

use olivine_base::Diagnostic;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::Setup;
use super::macros::MACROS;
use super::syntax::{Parsed, imported_name};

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

pub(super) fn refuse_assertions(script: Parsed) -> Result<(), Diagnostic> {
    for statement in &script.program.body {
        if let Statement::ImportDeclaration(import) = statement
            && import.with_clause.as_ref().is_some_and(|clause| clause.keyword == WithClauseKeyword::Assert)
        {
            return Err(
                script.error("The attributes of an import follow `with`, and no longer `assert`.", statement)
            );
        }
    }
    Ok(())
}

impl<'a> Setup<'a, '_> {
    pub(super) fn read_plain_imports(&mut self, script: Parsed<'a>) {
        for statement in &script.program.body {
            if let Statement::ImportDeclaration(declaration) = statement {
                for specifier in declaration.specifiers.iter().flatten() {
                    self.add_import(declaration, specifier, false);
                }
            }
        }
    }

    /// Records the imports of `<script setup>`, and drops macros and those that `<script>` has too.
    pub(super) fn read_setup_import(
        &mut self,
        declaration: &'a ImportDeclaration<'a>,
    ) -> Result<(), Diagnostic> {
        let Some(specifiers) = &declaration.specifiers else { return Ok(()) };
        let mut dropped = 0;
        for (index, specifier) in specifiers.iter().enumerate() {
            let (local, imported) = (specifier.local().name.as_str(), imported_name(specifier));
            let source = declaration.source.value.as_str();
            if source == "vue" && MACROS.contains(&imported) {
                if local != imported {
                    let message = format!("{imported}() is a macro, which only works under its own name.");
                    return Err(self.script.error(message, specifier));
                }
                let message = format!("{imported}() is a macro, and works without being imported.");
                self.report.warnings.push(Diagnostic::warning(message, self.script.span(specifier)));
            } else if let Some(earlier) = self.imports.get(local) {
                if (earlier.source, earlier.imported) != (source, imported) {
                    return Err(self
                        .script
                        .error(format!("`{local}` already names another import."), specifier));
                }
            } else {
                self.add_import(declaration, specifier, true);
                continue;
            }
            self.drop_specifier(specifiers, index, index > dropped);
            dropped += 1;
        }
        if dropped > 0 && dropped == specifiers.len() {
            self.editor.remove(self.script.span(declaration));
        }
        Ok(())
    }

    fn drop_specifier(
        &mut self,
        specifiers: &[ImportDeclarationSpecifier],
        index: usize,
        follows_kept: bool,
    ) {
        let is_braced = |it: &_| matches!(it, &ImportDeclarationSpecifier::ImportSpecifier(_));
        let specifier = &specifiers[index];
        let neighbour = specifiers.get(if follows_kept { index - 1 } else { index + 1 });
        self.editor.remove(
            match neighbour.filter(|&neighbour| is_braced(neighbour) == is_braced(specifier)) {
                Some(previous) if follows_kept => {
                    self.script.between(previous.span().end, specifier.span().end)
                }
                Some(next) => self.script.between(specifier.span().start, next.span().start),
                None => self.script.span_with_comma(specifier),
            },
        );
    }

    fn add_import(
        &mut self,
        declaration: &ImportDeclaration<'a>,
        specifier: &ImportDeclarationSpecifier<'a>,
        is_from_setup: bool,
    ) {
        let local = specifier.local().name.as_str();
        let has_own_type_keyword =
            matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_type());
        // In TypeScript any import may be a type, which must not be returned as a value.
        let may_be_used = !self.input.lang.is_typescript()
            || self.input.usage.names.as_ref().is_none_or(|names| names.contains(local));
        let import = Import {
            imported: imported_name(specifier),
            source: declaration.source.value.as_str(),
            is_type: declaration.import_kind.is_type() || has_own_type_keyword,
            is_from_setup,
            is_used_in_template: !self.options.inline_template && may_be_used,
        };
        if import.source == "vue" {
            self.vue.note(import.imported, local);
        }
        self.imports.insert(local, import);
    }
}

/// What the scripts call the functions of Vue that the compiler knows about.
#[derive(Default)]
pub(super) struct VueNames<'a> {
    pub reactive: Option<&'a str>,
    pub watch: Option<&'a str>,
    ref_makers: [Option<&'a str>; REF_MAKERS.len()],
}

const REF_MAKERS: [&str; 6] = ["toRef", "ref", "computed", "shallowRef", "customRef", "useTemplateRef"];

impl<'a> VueNames<'a> {
    fn note(&mut self, imported: &str, local: &'a str) {
        match (imported, REF_MAKERS.iter().position(|&maker| maker == imported)) {
            ("reactive", _) => self.reactive = Some(local),
            ("watch", _) => self.watch = Some(local),
            (_, Some(index)) => self.ref_makers[index] = Some(local),
            _ => {}
        }
    }

    pub fn makes_ref(&self, function: &str) -> bool {
        self.ref_makers.contains(&Some(function))
    }

    pub fn name_of_to_ref(&self) -> Option<&'a str> {
        self.ref_makers[0]
    }
}
