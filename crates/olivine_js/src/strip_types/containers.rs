//! Enums and namespaces. Each becomes a function that fills in an object:
//!
//! ```text
//! enum E { A }      var E; (function (E) { E[E["A"] = 0] = "A"; })(E || (E = {}));
//! ```
//!
//! Members stay local variables of that function, so the code that uses them needs no rewriting.

use olivine_base::text::quoted;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;

use super::visit::{declaration_of, is_erased};
use super::{Names, Stripper};

/// What one list of statements declares. Declarations of one name add to the same object.
#[derive(Default)]
pub(super) struct Siblings<'a> {
    members: FxHashMap<&'a str, Names<'a>>,
    /// Each enum and namespace, and the outer names that it uses.
    uses: Vec<(&'a str, Span, Names<'a>)>,
}

/// The names that a declaration binds.
pub(super) fn bound_names<'a>(declaration: &Declaration<'a>) -> Vec<&'a str> {
    match declaration {
        Declaration::VariableDeclaration(variables) => {
            let ids =
                variables.declarations.iter().flat_map(|variable| variable.id.get_binding_identifiers());
            ids.map(|id| id.name.as_str()).collect()
        }
        _ => declaration.id().map(|id| id.name.as_str()).into_iter().collect(),
    }
}

impl<'a> Stripper<'a> {
    /// Strips a list of statements. Inside `namespace`, returns the names that it exports.
    pub(super) fn statements<'s>(
        &mut self,
        list: impl IntoIterator<Item = &'s Statement<'a>>,
        namespace: Option<&'a str>,
    ) -> Names<'a>
    where
        'a: 's,
    {
        let (mut siblings, mut exported) = (Siblings::default(), Names::default());
        for statement in list {
            let declaration = declaration_of(statement).filter(|_| !is_erased(statement));
            let is_container = declaration.is_some() && self.container(statement, &mut siblings, namespace);
            if !is_container {
                self.visit_statement(statement);
            }
            let Some(declaration) = declaration else { continue };
            if let Declaration::FunctionDeclaration(_) | Declaration::ClassDeclaration(_) = declaration
                && let Some(id) = declaration.id()
            {
                siblings.members.entry(id.name.as_str()).or_default();
                self.visit_binding_identifier(id);
            }
            if let (Some(namespace), Statement::ExportDeclaration(export)) = (namespace, statement) {
                exported.extend(bound_names(declaration));
                if !is_container {
                    self.export_from(namespace, export);
                }
            }
        }
        for (name, span, used) in &siblings.uses {
            if let Some(member) = used.iter().filter(|member| siblings.members[name].contains(*member)).min()
            {
                let message = format!(
                    "`{member}` belongs to another declaration of `{name}`: write `{name}.{member}`."
                );
                self.refuse(message, *span);
            }
        }
        exported
    }

    fn export_from(&mut self, namespace: &str, export: &ExportDeclaration<'a>) {
        self.edits.overwrite(Span::sized(export.span.start, "export".len() as u32), ";");
        let can_change =
            matches!(&export.declaration, Declaration::VariableDeclaration(it) if !it.kind.is_const());
        for name in bound_names(&export.declaration) {
            // The module may have its own `Object`, and a `var` can be declared again.
            let code = match can_change {
                true => format!(
                    ";({{}}).constructor.defineProperty({namespace}, \"{name}\", \
                     {{ get: () => {name}, set: {name}_ => {{ {name} = {name}_ }}, enumerable: true, configurable: true }});"
                ),
                false => format!(";{namespace}.{name} = {name};"),
            };
            self.edits.insert(export.span.end, code);
        }
    }

    /// Lowers `statement` if it is an enum or a namespace, and says whether it was.
    pub(super) fn container(
        &mut self,
        statement: &Statement<'a>,
        siblings: &mut Siblings<'a>,
        parent: Option<&'a str>,
    ) -> bool {
        let declaration = declaration_of(statement);
        let id = match declaration {
            Some(Declaration::TSEnumDeclaration(it)) => &it.id,
            Some(Declaration::TSNamespaceDeclaration(it)) => &it.id,
            _ => return false,
        };
        let (name, is_exported) = (id.name.as_str(), matches!(statement, Statement::ExportDeclaration(_)));
        let variable = match (siblings.members.contains_key(name), self.scopes.len() == 1) {
            (true, _) => ";".to_owned(),
            (false, true) => format!("{}var {name};", if is_exported { "export " } else { "" }),
            (false, false) => format!("let {name};"),
        };
        self.visit_binding_identifier(id);
        self.container_depth += 1;
        self.open_scope();
        let head = Span::new(statement.span().start, id.span.end);
        let (members, object) = match declaration {
            Some(Declaration::TSEnumDeclaration(it)) => self.enumeration(it),
            Some(Declaration::TSNamespaceDeclaration(it)) => self.namespace(it),
            _ => return false,
        };
        let used = self.close_scope();
        self.container_depth -= 1;
        self.edits.overwrite(head, format!("{variable} (function ({object})"));
        self.edits.insert(statement.span().end, call_with(name, parent.filter(|_| is_exported)));
        let earlier = siblings.members.entry(name).or_default();
        // Each declaration has its own variable, where TypeScript has one property.
        if let Some(twice) =
            exported_vars(declaration).into_iter().find(|variable| earlier.contains(variable))
        {
            self.refuse(
                format!("An earlier declaration of `{name}` exports `{twice}`: write `{name}.{twice} =`."),
                id.span,
            );
        }
        earlier.extend(members);
        siblings.uses.push((name, id.span, used));
        true
    }

    /// Returns the exported names, and the name of the function's parameter.
    fn namespace(&mut self, namespace: &TSNamespaceDeclaration<'a>) -> (Names<'a>, String) {
        let name = namespace.id.name.as_str();
        match &namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                let mut declared = block.body.iter().filter(|it| !is_erased(it)).filter_map(declaration_of);
                if declared.any(|declaration| bound_names(declaration).contains(&name)) {
                    self.refuse(format!("Rename this namespace or its member `{name}`."), namespace.id.span);
                }
                (self.statements(&block.body, Some(name)), name.to_owned())
            }
            // `namespace A.B {}`
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                let inner_name = inner.id.name.as_str();
                self.visit_binding_identifier(&inner.id);
                let (_, object) = self.namespace(inner);
                let head = Span::new(namespace.id.span.end, inner.id.span.end);
                self.edits.overwrite(head, format!(" {{ var {inner_name}; (function ({object})"));
                self.edits.insert(inner.span.end, call_with(inner_name, Some(name)) + " }");
                (Names::from_iter([inner_name]), name.to_owned())
            }
        }
    }

    /// Returns the members' names, and the name of the function's parameter.
    fn enumeration(&mut self, declaration: &TSEnumDeclaration<'a>) -> (Names<'a>, String) {
        let members = &declaration.body.members;
        let names: Names = members.iter().map(|member| member.id.static_name().as_str()).collect();
        let mut object = declaration.id.name.to_string();
        while names.contains(object.as_str()) {
            object.push('_');
        }
        for initializer in members.iter().filter_map(|member| member.initializer.as_ref()) {
            self.visit_expression(initializer);
        }
        let mut next_value = "0".to_owned();
        for member in members {
            let name = member.id.static_name().as_str();
            let key = quoted(name);
            let slot = format!("{object}[{key}]");
            let (open, mut close) = match &member.initializer {
                None => (format!("{object}[{slot} = {next_value}"), format!("] = {key};")),
                Some(Expression::NumericLiteral(_)) => (format!("{object}[{slot}"), format!("] = {key};")),
                Some(Expression::StringLiteral(_)) => (slot.clone(), ";".to_owned()),
                Some(_) => {
                    (slot.clone(), format!("; if (typeof {slot} !== \"string\") {object}[{slot}] = {key};"))
                }
            };
            if self.scope().used.contains(name) {
                close += &format!(" const {name} = {slot};");
            }
            // A computed name's span leaves out its brackets.
            let name_end = match member.initializer {
                Some(_) => self.edits.find(member.id.span().end, "=").start,
                None => member.span.end,
            };
            self.edits.overwrite(
                Span::new(member.span.start, name_end),
                open + if name_end < member.span.end { " " } else { "" },
            );
            self.edits.insert(member.span.end, close);
            let comma = self.edits.skip_trivia(member.span.end);
            if self.edits.rest(comma).starts_with(',') {
                self.edits.blank(Span::sized(comma, 1));
            }
            next_value = format!("{slot} + 1");
        }
        self.scope().declared.extend(&names);
        (names, object)
    }
}

/// The names that a namespace exports with `var`.
fn exported_vars<'a>(declaration: Option<&Declaration<'a>>) -> Vec<&'a str> {
    let Some(Declaration::TSNamespaceDeclaration(namespace)) = declaration else { return Vec::new() };
    let TSNamespaceDeclarationBody::TSModuleBlock(block) = &namespace.body else { return Vec::new() };
    let exports =
        block.body.iter().filter(|it| matches!(it, Statement::ExportDeclaration(_)) && !is_erased(it));
    let is_var = |it: &&Declaration| matches!(it, Declaration::VariableDeclaration(it) if it.kind.is_var());
    exports.filter_map(declaration_of).filter(is_var).flat_map(bound_names).collect()
}

/// The end of a container's function, and the call that passes it the object.
fn call_with(name: &str, parent: Option<&str>) -> String {
    match parent {
        Some(parent) => format!(")({name} = {parent}.{name} || ({parent}.{name} = {{}}));"),
        None => format!(")({name} || ({name} = {{}}));"),
    }
}
