//! What a file declares, imports and exports, as the official compiler sees it.

use olivine_base::limits::TYPE_DEPTH;
use olivine_base::stack;
use oxc_ast::ast::{self, *};
use oxc_str::CompactStr as Name;
use rustc_hash::FxHashMap;

use super::lower::Lowering;
use super::model::{Kind, Type};
use crate::syntax::{Parsed, imported_name};

/// The type declarations of one file.
#[derive(Default)]
pub struct Outline {
    pub path: Box<str>,
    pub imports: FxHashMap<Name, Import>,
    pub top: Block,
    /// The specifiers of its `export * from` statements, in order.
    pub stars: Vec<Name>,
    /// In a file of global types: the names that `declare global` takes from other files.
    pub global_imports: FxHashMap<Name, Import>,
}

#[derive(Clone)]
pub struct Import {
    pub specifier: Name,
    pub name: Name,
}

/// TypeScript keeps types apart from the values that `typeof` looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Type,
    Value,
}

/// The declarations of a file or of a namespace.
#[derive(Default)]
pub struct Block {
    pub declarations: Vec<Declaration>,
    /// Indices into `declarations`, by name.
    pub types: FxHashMap<Name, usize>,
    pub values: FxHashMap<Name, usize>,
    pub exported_types: FxHashMap<Name, Export>,
    pub exported_values: FxHashMap<Name, usize>,
    /// In a `declare namespace`, every member is visible from outside.
    pub is_ambient: bool,
}

impl Block {
    pub fn local(&self, name: &str, space: Space) -> Option<&Declaration> {
        let names = if space == Space::Type { &self.types } else { &self.values };
        names.get(name).map(|&index| &self.declarations[index])
    }
}

#[derive(Clone, Copy)]
pub struct Export {
    /// The index of the declaration, or `None` if the name is passed on from [`Outline::imports`].
    pub declaration: Option<usize>,
    /// How many `export *` statements come first. The later of two exports of one name wins.
    pub stars_before: usize,
}

pub struct Declaration {
    pub ty: Type,
    /// The members of the namespaces that have the same name.
    pub namespace: Option<Box<Block>>,
    /// Whether it stands in a `declare global`.
    pub is_global: bool,
}

impl Outline {
    /// The declarations of a module. A `.vue` file has up to two scripts.
    pub fn of_module(path: &str, scripts: &[Parsed]) -> Self {
        let mut file = Self::with_imports(path, scripts);
        let mut lowerings: Vec<_> = scripts.iter().map(|&script| Lowering::outline(script)).collect();
        for (script, lowering) in scripts.iter().zip(&mut lowerings) {
            Collector { block: &mut file.top, lowering, depth: 0 }.locals(&script.program.body);
        }
        for (script, lowering) in scripts.iter().zip(&mut lowerings) {
            let mut collector = Collector { block: &mut file.top, lowering, depth: 0 };
            for statement in &script.program.body {
                match statement {
                    Statement::ExportAllDeclaration(all) if all.exported.is_none() => {
                        file.stars.push(Name::new(&all.source.value));
                    }
                    Statement::ExportFromDeclaration(list) => {
                        for (name, import) in passed_on(list) {
                            let export = Export { declaration: None, stars_before: file.stars.len() };
                            collector.block.exported_types.insert(name.clone(), export);
                            file.imports.insert(name, import);
                        }
                    }
                    _ => collector.export(statement, file.stars.len()),
                }
            }
        }
        file
    }

    /// What a file adds to the global scope: its `declare global` blocks if it is a module, and otherwise
    /// all that it says `declare` of.
    pub fn of_globals(path: &str, scripts: &[Parsed]) -> Self {
        let mut file = Self::with_imports(path, scripts);
        for &script in scripts {
            let mut lowering = Lowering::outline(script);
            let mut collector = Collector { block: &mut file.top, lowering: &mut lowering, depth: 0 };
            let body = &script.program.body;
            let is_module = body.iter().any(Statement::is_module_declaration);
            for declaration in body.iter().filter_map(Statement::as_declaration) {
                if let ast::Declaration::TSGlobalDeclaration(global) = declaration {
                    for statement in &global.body.body {
                        match statement {
                            Statement::ExportFromDeclaration(list) => {
                                file.global_imports.extend(passed_on(list))
                            }
                            Statement::ExportAllDeclaration(all) => {
                                file.stars.push(Name::new(&all.source.value))
                            }
                            _ => {}
                        }
                    }
                } else if is_module || !declaration.declare() {
                    continue;
                }
                collector.declare(declaration, None);
            }
        }
        file
    }

    fn with_imports(path: &str, scripts: &[Parsed]) -> Self {
        let mut file = Self { path: path.into(), ..Self::default() };
        let statements = scripts.iter().flat_map(|script| &script.program.body);
        let imports = statements.filter_map(|statement| match statement {
            Statement::ImportDeclaration(import) => Some(import),
            _ => None,
        });
        file.imports.reserve(imports.clone().flat_map(|import| &import.specifiers).map(|it| it.len()).sum());
        for import in imports {
            for specifier in import.specifiers.iter().flatten() {
                let name = Name::new(imported_name(specifier));
                let import = Import { specifier: Name::new(&import.source.value), name };
                file.imports.insert(Name::new(&specifier.local().name), import);
            }
        }
        file
    }
}

/// The names in `export { a as b } from 'c'`, each with what it stands for.
fn passed_on<'a>(list: &'a ExportFromDeclaration) -> impl Iterator<Item = (Name, Import)> + 'a {
    list.specifiers.iter().map(|specifier| {
        let import =
            Import { specifier: Name::new(&list.source.value), name: Name::new(&specifier.local.name()) };
        (Name::new(&specifier.exported.name()), import)
    })
}

struct Collector<'c, 's> {
    block: &'c mut Block,
    lowering: &'c mut Lowering<'s>,
    /// How many namespaces enclose the block.
    depth: usize,
}

impl Collector<'_, '_> {
    /// Records the declarations that are not exported. They come first, so that export lists can name them.
    fn locals(&mut self, statements: &[Statement]) {
        for declaration in statements.iter().filter_map(Statement::as_declaration) {
            self.declare(declaration, None);
        }
    }

    fn export(&mut self, statement: &Statement, stars_before: usize) {
        let exported = Some(stars_before);
        match statement {
            Statement::ExportDeclaration(export) => self.declare(&export.declaration, exported),
            Statement::ExportNamedDeclaration(list) => {
                for specifier in &list.specifiers {
                    self.export_local(&specifier.local.name(), &specifier.exported.name(), stars_before);
                }
            }
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::Identifier(local) => {
                    self.export_local(&local.name, "default", stars_before);
                }
                ExportDefaultDeclarationKind::TSInterfaceDeclaration(interface) => {
                    let ty = self
                        .lowering
                        .node(interface.span, |lowering| Kind::Interface(lowering.interface(interface)));
                    self.add("default", ty, Space::Type, exported);
                }
                ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                    let ty = self.lowering.node(class.span, |_| class_kind());
                    self.add("default", ty, Space::Type, exported);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn export_local(&mut self, local: &str, exported: &str, stars_before: usize) {
        if let Some(&index) = self.block.types.get(local) {
            let export = Export { declaration: Some(index), stars_before };
            self.block.exported_types.insert(Name::new(exported), export);
        }
    }

    /// `exported` is the number of `export *` statements before the declaration, if it is exported.
    fn declare(&mut self, declaration: &ast::Declaration, exported: Option<usize>) {
        let lowering = &mut *self.lowering;
        let (id, ty, space) = match declaration {
            ast::Declaration::TSInterfaceDeclaration(it) => (
                &it.id,
                lowering.node(it.span, |lowering| Kind::Interface(lowering.interface(it))),
                Space::Type,
            ),
            ast::Declaration::TSTypeAliasDeclaration(it) => (&it.id, alias(lowering, it), Space::Type),
            ast::Declaration::TSEnumDeclaration(it) => {
                (&it.id, lowering.node(it.span, |_| enum_kind(it)), Space::Type)
            }
            ast::Declaration::ClassDeclaration(it) => {
                let Some(id) = &it.id else { return };
                (id, lowering.node(it.span, |_| class_kind()), Space::Type)
            }
            ast::Declaration::FunctionDeclaration(it) => {
                let (Some(id), None) = (&it.id, &it.body) else { return };
                let returns = lowering.annotation(it.return_type.as_deref()).map(Box::new);
                (id, lowering.node(it.span, |_| Kind::DeclaredFunction(returns)), Space::Value)
            }
            ast::Declaration::VariableDeclaration(it) if it.declare => {
                for variable in &it.declarations {
                    if let Some(id) = variable.id.get_binding_identifier()
                        && let Some(ty) = self.lowering.annotation(variable.type_annotation.as_deref())
                    {
                        self.add(&id.name, ty, Space::Value, exported);
                    }
                }
                return;
            }
            ast::Declaration::TSNamespaceDeclaration(it) => return self.namespace(it, exported),
            ast::Declaration::TSGlobalDeclaration(it) if self.depth < TYPE_DEPTH && stack::has_room(0) => {
                self.depth += 1;
                let first = self.block.declarations.len();
                for statement in &it.body.body {
                    match (statement, statement.as_declaration()) {
                        (Statement::ExportDeclaration(export), _) => self.declare(&export.declaration, None),
                        (_, Some(declaration)) => self.declare(declaration, None),
                        _ => {}
                    }
                }
                self.block.declarations[first..].iter_mut().for_each(|it| it.is_global = true);
                self.depth -= 1;
                return;
            }
            _ => return,
        };
        self.add(&id.name, ty, space, exported);
    }

    fn namespace(&mut self, namespace: &TSNamespaceDeclaration, exported: Option<usize>) {
        let placeholder = self.lowering.node(namespace.span, |_| Kind::Unread);
        let index = self.add(&namespace.id.name, placeholder, Space::Type, exported);
        if self.depth >= TYPE_DEPTH || (self.depth > 8 && !stack::has_room(0)) {
            return self.block.declarations[index].ty.kind = Kind::TooDeep;
        }
        let new_block = || Box::new(Block { is_ambient: namespace.declare, ..Block::default() });
        let block = self.block.declarations[index].namespace.get_or_insert_with(new_block);
        let mut inner = Collector { block, lowering: self.lowering, depth: self.depth + 1 };
        match &namespace.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(nested) => inner.namespace(nested, Some(0)),
            TSNamespaceDeclarationBody::TSModuleBlock(body) => {
                inner.locals(&body.body);
                body.body.iter().for_each(|statement| inner.export(statement, 0));
            }
        }
    }

    /// Adds a declaration, or merges it with the one of the same name. Returns its index.
    fn add(&mut self, name: &str, ty: Type, space: Space, exported: Option<usize>) -> usize {
        let Block { declarations, types, values, exported_types, exported_values, .. } = &mut *self.block;
        let names = if space == Space::Type { types } else { values };
        let index = *names.entry(Name::new(name)).or_insert(declarations.len());
        match declarations.get_mut(index) {
            Some(existing) => merge(&mut existing.ty, ty),
            None => declarations.push(Declaration { ty, namespace: None, is_global: false }),
        }
        match (exported, space) {
            (Some(stars_before), Space::Type) => {
                exported_types.insert(Name::new(name), Export { declaration: Some(index), stars_before });
            }
            (Some(_), Space::Value) => drop(exported_values.insert(Name::new(name), index)),
            (None, _) => {}
        }
        index
    }
}

fn merge(existing: &mut Type, new: Type) {
    match (&mut existing.kind, new.kind) {
        (Kind::Interface(existing), Kind::Interface(new)) => {
            existing.members.extend(new.members);
            existing.also_extends.extend(new.extends);
        }
        (Kind::CheckedBy(existing), Kind::CheckedBy(new)) => existing.extend(new),
        // A namespace leaves the type of its name alone, and so does an interface that adds to a class.
        (_, Kind::Unread | Kind::Branches(_)) | (Kind::CheckedBy(_), Kind::Interface(_)) => {}
        (_, kind) => *existing = Type { kind, ..new },
    }
}

fn alias(lowering: &mut Lowering, alias: &TSTypeAliasDeclaration) -> Type {
    match alias.type_parameters.as_deref() {
        None => lowering.ty(&alias.type_annotation),
        parameters => lowering.node(alias.span, |lowering| {
            Kind::GenericAlias(lowering.parameters(parameters), Box::new(lowering.ty(&alias.type_annotation)))
        }),
    }
}

fn class_kind() -> Kind {
    Kind::CheckedBy(vec!["Object"])
}

fn enum_kind(declaration: &TSEnumDeclaration) -> Kind {
    let constructor = |member: &TSEnumMember| match member.initializer.as_ref()? {
        Expression::StringLiteral(_) => Some("String"),
        Expression::NumericLiteral(_) => Some("Number"),
        _ => None,
    };
    Kind::CheckedBy(declaration.body.members.iter().filter_map(constructor).collect())
}
