//! Imports and exports. Those that only types need must go: nothing of that name exists at run time.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::containers::bound_names;
use super::visit::{declaration_of, is_erased};
use super::{Names, Stripper};

fn is_type_import(import: &ImportDeclaration, specifier: &ImportDeclarationSpecifier) -> bool {
    import.import_kind.is_type()
        || matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_type())
}

/// The top-level names that stand for a type and for no value.
fn type_names<'a>(body: &[Statement<'a>]) -> Names<'a> {
    let (mut types, mut values) = (Names::default(), Vec::new());
    for statement in body {
        match (statement, declaration_of(statement)) {
            (Statement::ImportDeclaration(import), _) => {
                for specifier in import.specifiers.iter().flatten() {
                    match is_type_import(import, specifier) {
                        true => drop(types.insert(specifier.local().name.as_str())),
                        false => values.push(specifier.local().name.as_str()),
                    }
                }
            }
            (_, Some(declaration)) if is_erased(statement) => types.extend(bound_names(declaration)),
            (_, Some(declaration)) => values.extend(bound_names(declaration)),
            _ => {}
        }
    }
    for value in values {
        types.remove(value);
    }
    types
}

impl<'a> Stripper<'a> {
    pub(super) fn module(&mut self, program: &Program<'a>) {
        let types = type_names(&program.body);
        let (mut links, mut code) = (Vec::new(), Vec::new());
        for statement in &program.body {
            match statement {
                Statement::ImportDeclaration(import) => {
                    self.imported
                        .extend(import.specifiers.iter().flatten().map(|it| it.local().name.as_str()));
                    links.push(statement);
                }
                Statement::TSImportEqualsDeclaration(alias) => {
                    self.imported.insert(alias.id.name.as_str());
                    links.push(statement);
                }
                _ => code.push(statement),
            }
        }
        code.retain(|statement| !self.export_list(statement, &types));
        self.statements(code, None);

        // Backwards, because a used alias makes a use of what it names.
        for statement in links.into_iter().rev() {
            match statement {
                Statement::ImportDeclaration(import) => self.import(import),
                Statement::TSImportEqualsDeclaration(alias)
                    if alias.import_kind.is_value() && self.is_used(&alias.id) =>
                {
                    self.alias(alias)
                }
                _ => self.edits.overwrite(statement.span(), ";"),
            }
        }
    }

    fn is_used(&self, id: &BindingIdentifier) -> bool {
        let (module, name) = (&self.scopes[0], id.name.as_str());
        (self.options.keeps_unused_imports || module.used.contains(name)) && !module.declared.contains(name)
    }

    fn import(&mut self, import: &ImportDeclaration<'a>) {
        let Some(specifiers) = &import.specifiers else { return };
        let unused: Vec<_> =
            specifiers.iter().filter(|it| is_type_import(import, it) || !self.is_used(it.local())).collect();
        if unused.len() == specifiers.len() {
            return match self.options.keeps_imported_modules && import.import_kind.is_value() {
                true => {
                    self.edits.overwrite(Span::new(import.span.start, import.source.span.start), "import")
                }
                false => self.edits.overwrite(import.span, ";"),
            };
        }
        for specifier in unused {
            match specifier {
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(all) => {
                    self.edits.blank(Span::new(specifiers[0].span().end, all.span.end));
                }
                _ => self.edits.blank_item(specifier.span()),
            }
        }
    }

    /// Strips `statement` if it exports names that are declared elsewhere, and says whether it did.
    fn export_list(&mut self, statement: &Statement<'a>, types: &Names<'a>) -> bool {
        match statement {
            Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                for specifier in &export.specifiers {
                    if specifier.export_kind.is_type() || types.contains(specifier.local.name().as_str()) {
                        self.edits.blank_item(specifier.span);
                    } else {
                        self.visit_module_export_name(&specifier.local);
                    }
                }
            }
            Statement::ExportFromDeclaration(export)
                if export.export_kind.is_value()
                    && (self.options.keeps_unused_imports
                        || export.specifiers.iter().any(|it| it.export_kind.is_value())) =>
            {
                for specifier in export.specifiers.iter().filter(|it| it.export_kind.is_type()) {
                    self.edits.blank_item(specifier.span);
                }
            }
            Statement::ExportAllDeclaration(export) if export.export_kind.is_value() => {}
            Statement::ExportNamedDeclaration(_)
            | Statement::ExportFromDeclaration(_)
            | Statement::ExportAllDeclaration(_) => self.edits.overwrite(statement.span(), ";"),
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::Identifier(id) if types.contains(id.name.as_str()) => {
                    self.edits.overwrite(export.span, ";");
                }
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    /// `import A = B.C`
    pub(super) fn alias(&mut self, alias: &TSImportEqualsDeclaration<'a>) {
        if let TSModuleReference::ExternalModuleReference(_) = alias.module_reference {
            return self.refuse("`import x = require()` is CommonJS: write `import x from`.", alias.span);
        }
        let keyword = self.edits.find(alias.span.start, "import");
        self.edits.overwrite(keyword, "const");
        self.visit_ts_module_reference(&alias.module_reference);
        self.edits.insert(alias.span.end, ";");
    }
}
