//! What a file declares, imports and exports.

use oxc_str::CompactStr as Name;
use rustc_hash::FxHashMap;

use super::model::{Interface, Member, Parameter, Reference, Signature, Type};

#[derive(Default)]
pub struct Symbols {
    pub path: Box<str>,
    pub is_module: bool,
    /// Empty unless the file is a module.
    pub top: Block,
    /// What it declares for all files.
    pub globals: Block,
    /// Its `declare module` blocks, by specifier. In a module, they add to a module that exists.
    pub modules: Vec<(Name, Block)>,
    pub directives: Vec<Directive>,
}

/// A way in which a file brings another into the program.
pub enum Directive {
    Path(Name),
    Types(Name),
    /// Any `import` or `export … from`.
    Import(Name),
}

/// The declarations of a file, a namespace or a `declare module`.
#[derive(Default)]
pub struct Block {
    pub locals: FxHashMap<Name, Vec<Declaration>>,
    /// `export = a` is under [`ASSIGNED`].
    pub exports: FxHashMap<Name, Export>,
    pub stars: Vec<Name>,
    pub marks: FxHashMap<Name, Marks>,
}

/// How the declarations of a name are written, which only the official compiler minds.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// A type or a namespace that says `declare`.
    pub is_declared_type: bool,
    /// An annotated variable that says `declare`, or a function with no body.
    pub is_declared_value: bool,
    /// `@vue-ignore` comes before the whole declaration.
    pub is_ignored: bool,
}

pub const ASSIGNED: &str = "export=";

pub struct Export {
    pub of: Exported,
    pub form: ExportForm,
    /// How many `export *` statements come first.
    pub stars_before: usize,
}

pub enum Exported {
    Local(Name),
    From(Import),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExportForm {
    /// `export type A = 1`.
    Inline,
    /// `export { A }`.
    Listed,
    /// With no `export`, where there are only declarations.
    Implied,
}

pub struct Import {
    pub specifier: Name,
    /// `*` is the whole module.
    pub name: Name,
}

pub enum Declaration {
    Alias(Box<[Parameter]>, Type),
    Interface(Box<Interface>),
    Class {
        instance: Box<Interface>,
        statics: Vec<Member>,
        is_abstract: bool,
    },
    /// Each member with its value, and the constructors of the values that are written as plain literals.
    Enum(Vec<(Name, Type)>, Vec<&'static str>),
    /// An annotated variable that is given a value is narrowed by it, in its own file.
    Variable {
        ty: Type,
        is_narrowed: bool,
    },
    Function(Box<Signature>),
    Namespace(Box<Block>),
    Import(Import),
    /// `import A = B.C`.
    Synonym(Reference),
    /// A name in the `generic` attribute of the component, with its constraint.
    Generic(Option<Box<Type>>),
}

impl Block {
    pub fn declarations(&self, name: &str) -> &[Declaration] {
        self.locals.get(name).map_or(&[], Vec::as_slice)
    }
}
