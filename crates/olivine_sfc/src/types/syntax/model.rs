//! A type as it is written.

use olivine_base::Span;
use oxc_str::CompactStr as Name;

pub struct Type {
    pub kind: Kind,
    pub span: Span,
    /// Whether a `@vue-ignore` comment comes before it.
    pub is_ignored: bool,
}

impl Type {
    pub fn without_parentheses(&self) -> &Self {
        if let Kind::Parenthesized(inner) = &self.kind { inner } else { self }
    }

    /// The name, if the type is one, with or without arguments.
    pub fn name(&self) -> Option<&str> {
        if let Kind::Reference(reference) = &self.kind { reference.plain_name() } else { None }
    }

    /// The name, if the type is nothing but a name.
    pub fn bare_name(&self) -> Option<&str> {
        let Kind::Reference(reference) = &self.without_parentheses().kind else { return None };
        reference.plain_name().filter(|_| reference.arguments.is_empty())
    }
}

pub enum Kind {
    Keyword(Keyword),
    /// A literal as text, with the keyword that it is a case of.
    Literal(Name, Keyword),
    /// A template literal, as its texts and the types between them.
    Template(Box<[Name]>, Box<[Type]>),
    Object(Vec<Member>),
    Function(Box<Signature>),
    Constructor(Box<Signature>),
    Array(Box<Type>),
    Tuple(Box<[Type]>),
    /// `a?`, among the elements of a tuple or the parameters of a function.
    Optional(Box<Type>),
    /// `...a`, in the same places.
    Rest(Box<Type>),
    Union(Box<[Type]>),
    Intersection(Box<[Type]>),
    Parenthesized(Box<Type>),
    KeyOf(Box<Type>),
    Readonly(Box<Type>),
    Mapped(Box<Mapped>),
    Conditional(Box<Conditional>),
    /// `Object[Index]`.
    Indexed(Box<(Type, Type)>),
    /// A name, or `infer Name`.
    Reference(Reference),
    TypeOf(Reference),
    /// `import('specifier').Name`.
    Import(Box<(Name, Reference)>),
    /// `typeof import('specifier').name`.
    TypeOfImport(Box<(Name, Reference)>),
    /// The type of a value that is copied to where it can change, which may turn `'a'` into `string`.
    Widened(Box<Type>),
    /// The type of what this describes, which only TypeScript's inference can tell.
    Inferred(&'static str),
    /// Nested past the limit, and so left unread.
    TooDeep,

    /// The option of a prop, as the constructor of its values.
    CheckedBy(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Any,
    Unknown,
    Never,
    Void,
    Undefined,
    Null,
    String,
    Number,
    BigInt,
    Boolean,
    Symbol,
    UniqueSymbol,
    Object,
}

pub struct Reference {
    pub name: Name,
    /// The names after the first in `A.B.C`.
    pub members: Box<[Name]>,
    pub arguments: Box<[Type]>,
}

impl Reference {
    pub fn to(name: &str) -> Self {
        Self { name: Name::new(name), members: Box::default(), arguments: Box::default() }
    }

    /// The name, unless it is qualified.
    pub fn plain_name(&self) -> Option<&str> {
        self.members.is_empty().then_some(&self.name)
    }
}

/// An interface, or the instances of a class.
pub struct Interface {
    pub span: Span,
    pub parameters: Box<[Parameter]>,
    pub extends: Box<[Type]>,
    pub members: Vec<Member>,
}

/// A type parameter.
pub struct Parameter {
    pub name: Name,
    pub constraint: Option<Box<Type>>,
    pub default: Option<Box<Type>>,
}

#[derive(Default)]
pub struct Signature {
    pub type_parameters: Box<[Parameter]>,

    pub parameters: Box<[Type]>,
    pub returns: Option<Type>,
    pub has_this: bool,
    pub is_abstract: bool,
}

/// `{ [key in constraint as renamed]?: value }`.
pub struct Mapped {
    pub key: Name,
    pub constraint: Type,
    pub renamed: Option<Type>,
    pub value: Option<Type>,
    /// Whether `?` is added or removed, if either.
    pub optional: Option<bool>,
    pub readonly: Option<bool>,
}

/// `check extends target ? yes : no`.
pub struct Conditional {
    pub check: Type,
    pub target: Type,
    /// The names that `infer` declares in the target.
    pub inferred: Vec<Parameter>,
    pub yes: Type,
    pub no: Type,
}

pub enum Member {
    Property(Property),
    Call(Box<Signature>),
    Construct(Box<Signature>),
    /// An index signature, as the types of its key and of its value.
    Index(Box<(Type, Type)>),
    /// `...value`, in an object literal.
    Spread(Type),
    /// A member of a class that is not public.
    Private,
}

pub struct Property {
    pub key: Key,
    pub key_span: Span,

    pub ty: Option<Type>,
    pub form: Form,
    pub is_optional: bool,
    pub is_ignored: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Field,
    Method,
    Getter,
    Setter,
}

pub enum Key {
    Text(Name),
    Number(Name),
    /// The type of the expression in brackets.
    Computed(Box<Type>),
}

impl Key {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Text(name) | Self::Number(name) => Some(name),
            Self::Computed(_) => None,
        }
    }
}
