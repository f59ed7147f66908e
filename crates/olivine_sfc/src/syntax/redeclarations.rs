//! Finds a name that one scope declares twice.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    /// It shares its name with nothing.
    #[default]
    Lexical,
    /// It shares its name with no other parameter.
    Parameter,
    Var,
}

/// The names of one scope. Its storage serves one scope after another.
#[derive(Default)]
pub(super) struct Scope<'a> {
    names: Vec<(&'a str, Span, Kind)>,
    declaring: Kind,
}

impl<'a> Scope<'a> {
    pub fn declare_module(&mut self, program: &Program<'a>) {
        self.declare_block(&program.body);
        // In TypeScript an import may be a type, whose name a value can have too.
        for statement in program.body.iter().filter(|_| program.source_type.is_javascript()) {
            if let Statement::ImportDeclaration(import) = statement {
                import.specifiers.iter().flatten().for_each(|it| self.add(it.local(), Kind::Lexical));
            }
        }
    }

    pub fn declare_block(&mut self, statements: &[Statement<'a>]) {
        self.declare_statements(statements, Kind::Lexical);
    }

    pub fn declare_function(&mut self, parameters: &FormalParameters<'a>, body: &[Statement<'a>]) {
        self.declaring = Kind::Parameter;
        parameters.iter_bindings().for_each(|pattern| self.visit_binding_pattern(pattern));
        self.declare_statements(body, Kind::Var);
    }

    /// Empties the scope. Returns a name that it declared twice, with the later place.
    pub fn take_clash(&mut self) -> Option<(&'a str, Span)> {
        // Lengths tell most names apart sooner than their text.
        self.names.sort_unstable_by_key(|&(name, span, _)| (name.len(), name, span.start));
        let clash = self.names.windows(2).find(|pair| {
            let kinds = [pair[0].2, pair[1].2];
            pair[0].0 == pair[1].0 && (kinds.contains(&Kind::Lexical) || kinds == [Kind::Parameter; 2])
        });
        let clash = clash.map(|pair| (pair[1].0, pair[1].1));
        self.names.clear();
        clash
    }

    fn declare_statements(&mut self, statements: &[Statement<'a>], functions: Kind) {
        for statement in statements {
            let declaration = match statement {
                Statement::ExportDeclaration(export) => Some(&export.declaration),
                _ => statement.as_declaration(),
            };
            match declaration.filter(|declaration| !declaration.declare()) {
                Some(Declaration::VariableDeclaration(it)) => {
                    self.declaring = if it.kind.is_var() { Kind::Var } else { Kind::Lexical };
                    it.declarations.iter().for_each(|variable| self.visit_binding_pattern(&variable.id));
                }
                Some(Declaration::FunctionDeclaration(it)) if it.body.is_some() => {
                    it.id.iter().for_each(|id| self.add(id, functions));
                }
                Some(Declaration::ClassDeclaration(it)) => {
                    it.id.iter().for_each(|id| self.add(id, Kind::Lexical))
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, id: &BindingIdentifier<'a>, kind: Kind) {
        self.names.push((id.name.as_str(), id.span, kind));
    }
}

/// Visits patterns only.
impl<'a> Visit<'a> for Scope<'a> {
    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.add(it, self.declaring);
    }

    fn visit_expression(&mut self, _: &Expression<'a>) {}
}
