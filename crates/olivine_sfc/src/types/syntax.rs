//! The part of a file's TypeScript that can reach a macro, in an owned form that threads can share.

use olivine_base::Span;
use oxc_str::CompactStr as Name;
use rustc_hash::FxHashMap;

/// The type declarations of one file.
#[derive(Default)]
pub(super) struct TypeFile {
    pub path: Box<str>,
    pub imports: FxHashMap<Name, Import>,
    pub top: Block,
    /// The specifiers of its `export * from` statements, in order.
    pub stars: Vec<Name>,
    /// In a file of global types: the names that `declare global` takes from other files.
    pub global_imports: FxHashMap<Name, Import>,
}

#[derive(Clone)]
pub(super) struct Import {
    pub specifier: Name,
    pub name: Name,
}

/// TypeScript keeps types apart from the values that `typeof` looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    Type,
    Value,
}

/// The declarations of a file or of a namespace.
#[derive(Default)]
pub(super) struct Block {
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
pub(super) struct Export {
    /// The index of the declaration, or `None` if the name is passed on from [`TypeFile::imports`].
    pub declaration: Option<usize>,
    /// How many `export *` statements come first. The later of two exports of one name wins.
    pub stars_before: usize,
}

pub(super) struct Declaration {
    pub ty: Type,
    /// The members of the namespaces that have the same name.
    pub namespace: Option<Box<Block>>,
}

pub(super) struct Type {
    pub kind: Kind,
    pub span: Span,
    /// Whether a `@vue-ignore` comment comes before it.
    pub is_ignored: bool,
}

pub(super) enum Kind {
    /// A keyword such as `string`, with the constructor that checks it at run time.
    Keyword(&'static str),
    Any,
    /// A literal, as text, with the constructor that checks it.
    Literal(Name, &'static str),
    /// A template literal, as its texts and the types between them.
    Template(Box<[Name]>, Box<[Type]>),
    Object(Vec<Member>),
    Interface(Box<Interface>),
    GenericAlias(Box<[Parameter]>, Box<Type>),
    /// The constructors of the members that have a literal value.
    Enum(Vec<&'static str>),
    Class,
    Function(Box<Signature>),
    DeclaredFunction(Option<Box<Type>>),
    Array(Box<Type>),
    Tuple(Box<[Type]>),
    Union(Box<[Type]>),
    Intersection(Box<[Type]>),
    Parenthesized(Box<Type>),
    KeyOf(Box<Type>),
    /// `readonly` or `unique`.
    Modified(Box<Type>),
    Mapped(Box<Mapped>),
    /// `Object[Index]`.
    Indexed(Box<(Type, Type)>),
    Reference(Reference),
    TypeOf(Reference),
    /// `import('specifier').Name`.
    Import(Box<(Name, Reference)>),
    /// Nested past the limit, and so left unread.
    TooDeep,
    /// Anything that says nothing about run time, such as a conditional type.
    Other,
}

pub(super) struct Reference {
    pub name: Name,
    /// The names after the first in `A.B.C`.
    pub members: Box<[Name]>,
    pub arguments: Box<[Type]>,
}

impl Reference {
    /// The name, unless it is qualified.
    pub fn plain_name(&self) -> Option<&str> {
        self.members.is_empty().then_some(&self.name)
    }
}

pub(super) struct Interface {
    pub parameters: Box<[Parameter]>,
    pub extends: Box<[Type]>,
    pub members: Vec<Member>,
}

pub(super) struct Parameter {
    pub name: Name,
    pub default: Option<Type>,
}

pub(super) struct Signature {
    /// The type of the first parameter, which names the event in `defineEmits`.
    pub first_parameter: Option<Type>,
    pub returns: Option<Type>,
}

/// `{ [key in constraint as renamed]?: value }`.
pub(super) struct Mapped {
    pub key: Name,
    pub constraint: Type,
    pub renamed: Option<Type>,
    pub value: Option<Type>,
    pub is_optional: bool,
}

pub(super) enum Member {
    Property(Property),
    Call(Box<Signature>),
    Construct,
    /// An index signature, with the type of its key.
    Index(Type),
}

pub(super) struct Property {
    /// `None` if the key is computed.
    pub name: Option<Name>,
    pub key_span: Span,
    /// The type, or a method's return type.
    pub ty: Option<Type>,
    pub has_numeric_key: bool,
    pub is_method: bool,
    pub is_optional: bool,
    pub is_ignored: bool,
}
