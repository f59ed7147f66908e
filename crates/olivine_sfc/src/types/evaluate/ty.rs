//! Types as values, and the scopes that they are worked out in.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::types::context::Context;
use crate::types::syntax::model::{Mapped, Member, Signature, Type};
use crate::types::syntax::symbols::{Block, Declaration, Symbols};

/// Two that are equal are the same type. Two that differ may be as well.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ty<'t> {
    Any,
    Unknown,
    Never,
    Void,
    Undefined,
    Null,
    String,
    Number,
    BigInt,
    Symbol,
    /// `object`.
    NonPrimitive,
    /// `boolean` is the union of the two.
    Bool(bool),
    Text(&'t str),
    Numeral(&'t str),
    BigNumeral(&'t str),
    /// A unique symbol, as a name that starts with a zero.
    Unique(&'t str),
    Member(&'t EnumMember<'t>),
    /// A template literal with gaps: texts, with a type between each two.
    Pattern(&'t [Ty<'t>]),
    /// Strings that are known only by a name, such as `ScrollBehavior` or `Uppercase<string>`.
    SomeText(&'t str),
    Union(&'t [Ty<'t>]),
    Intersection(&'t [Ty<'t>]),
    /// A tuple, and whether it is readonly. An array is a tuple with nothing but a rest.
    List(&'t [Element], bool),
    Object(ObjectId),
    /// An interface that is known only by its name, with its arguments.
    Library(&'t (&'t str, &'t [Lazy])),
    /// Whatever subtype of this one the user of a generic component picks.
    Generic(&'t Ty<'t>),
    /// An `infer` name whose type is being looked for, by a number of its own.
    Infer(usize),
    /// The items of `...infer Name`, which stands for a whole list.
    InferItems(usize),
    /// A type after `@vue-ignore`: it declares nothing, and checks nothing.
    Ignored,
}

pub const BOOLEAN: Ty = Ty::Union(&[Ty::Bool(true), Ty::Bool(false)]);
pub const ANY_KEY: Ty = Ty::Union(&[Ty::String, Ty::Number, Ty::Symbol]);

#[derive(PartialEq, Eq, Hash)]
pub struct EnumMember<'t> {
    /// The address of its declaration.
    pub id: usize,
    pub value: Ty<'t>,
}

impl<'t> Ty<'t> {
    /// The members of a union. `never` has none, and any other type is its own.
    pub fn alternatives(&self) -> &[Self] {
        match self {
            Self::Union(members) => members,
            Self::Never => &[],
            other => std::slice::from_ref(other),
        }
    }

    /// The primitive type that holds all its values, if there is one. `true` stands for `boolean`.
    pub fn primitive(self) -> Option<Self> {
        Some(match self {
            Self::String | Self::Text(_) | Self::Pattern(_) | Self::SomeText(_) => Self::String,
            Self::Number | Self::Numeral(_) => Self::Number,
            Self::BigInt | Self::BigNumeral(_) => Self::BigInt,
            Self::Symbol | Self::Unique(_) => Self::Symbol,
            Self::Bool(_) => Self::Bool(true),
            Self::Void | Self::Undefined => Self::Void,
            Self::Null => Self::Null,
            Self::Member(member) => return member.value.primitive(),
            _ => return None,
        })
    }

    /// Whether it has exactly one value.
    pub fn is_unit(self) -> bool {
        self.name().is_some()
            || matches!(self, Self::Bool(_) | Self::BigNumeral(_) | Self::Null | Self::Undefined)
    }

    pub fn is_object(self) -> bool {
        matches!(self, Self::Object(_) | Self::List(..) | Self::Library(_) | Self::NonPrimitive)
    }

    /// The name of the property that it is the key of.
    pub fn name(self) -> Option<&'t str> {
        match self {
            Self::Text(name) | Self::Numeral(name) | Self::Unique(name) => Some(name),
            Self::Member(member) => member.value.name(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Element {
    /// For a rest, the type of each of its items.
    pub ty: Lazy,
    pub arity: Arity,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Arity {
    Required,
    Optional,
    Rest,
}

/// The index of a [`Thunk`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lazy(pub u32);

/// A type that is worked out when it is first needed.
#[derive(Clone, Copy)]
pub enum Thunk<'t> {
    Known(Ty<'t>),
    Running,
    Written(&'t Type, &'t Scope<'t>),
    Union(&'t [Lazy]),
    Intersection(&'t [Lazy]),
    WithUndefined(Lazy),
    WithoutUndefined(Lazy),
    /// What the `type` option of a prop lets through.
    PropOption(Lazy),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ObjectId(pub u32);

pub struct Object<'t> {
    pub source: Source<'t>,
    pub shape: Option<Rc<Shape<'t>>>,
    pub is_being_shaped: bool,
}

/// Where the members of an object come from.
#[derive(Clone, Copy)]
pub enum Source<'t> {
    Literal(&'t [Member], &'t Scope<'t>),
    /// An interface or the instances of a class, with the type arguments.
    Instance(&'t [Declared<'t>], &'t [Lazy]),
    /// A function, a class, an enum or a namespace, as a value.
    Value(&'t [Declared<'t>]),
    Function(Call<'t>),
    Constructor(Call<'t>),
    Mapped(&'t Mapped, &'t Scope<'t>),
    /// `ExtractPropTypes`, or with `true` its public form.
    Props(Lazy, bool),
}

#[derive(Clone, Default)]
pub struct Shape<'t> {
    pub properties: IndexMap<&'t str, Property<'t>, FxBuildHasher>,
    pub calls: Vec<Call<'t>>,
    pub constructs: Vec<Call<'t>>,
    /// Index signatures, as key and value.
    pub indexes: Vec<(Ty<'t>, Lazy)>,
    /// Whether it has members that are not public.
    pub is_nominal: bool,
}

impl Shape<'_> {
    pub fn is_callable(&self) -> bool {
        !self.calls.is_empty() || !self.constructs.is_empty()
    }

    /// Whether it has properties, all of them optional, and nothing else.
    pub fn is_weak(&self) -> bool {
        let are_optional = !self.properties.is_empty() && self.properties.values().all(|it| it.is_optional);
        are_optional && self.indexes.is_empty() && !self.is_callable()
    }

    pub fn is_empty(&self) -> bool {
        self.properties.is_empty() && self.indexes.is_empty() && !self.is_callable() && !self.is_nominal
    }
}

#[derive(Clone, Copy)]
pub struct Property<'t> {
    pub key: Ty<'t>,
    /// It includes `undefined` if the property is optional.
    pub value: Lazy,
    pub is_optional: bool,
}

#[derive(Clone, Copy)]
pub struct Call<'t> {
    pub signature: &'t Signature,
    pub scope: &'t Scope<'t>,
    /// The parameters of a method are compared in both directions.
    pub is_method: bool,
    /// What the constructor of a class returns.
    pub instance: Option<Ty<'t>>,
}

#[derive(Clone, Copy)]
pub struct Declared<'t> {
    pub declaration: &'t Declaration,
    pub scope: &'t Scope<'t>,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Entity<'t> {
    /// All the declarations that are merged under it.
    Declared(&'t [Declared<'t>]),
    /// What a file calls by a specifier.
    Module(&'t Symbols, &'t str),
    Parameter(Lazy),
    Library(&'t str),
}

/// One name can have all three.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    Type,
    Value,
    Namespace,
}

pub struct Scope<'t> {
    pub file: &'t Symbols,
    pub parent: Option<&'t Scope<'t>>,
    pub names: Names<'t>,
}

#[derive(Clone, Copy)]
pub enum Names<'t> {
    Block(&'t Block),
    /// A `declare module`, which also sees what the rest of that module exports.
    Module(&'t Block, &'t str),
    Parameter(Binding<'t>),
}

#[derive(Clone, Copy)]
pub struct Binding<'t> {
    pub name: &'t str,
    pub value: Lazy,
    pub constraint: Option<&'t Type>,
}

impl<'t> Scope<'t> {
    pub fn of_file(cx: &Context<'t>, file: &'t Symbols) -> &'t Self {
        cx.arena.alloc(Self { file, parent: None, names: Names::Block(&file.top) })
    }

    pub fn child(&'t self, cx: &Context<'t>, names: Names<'t>) -> &'t Self {
        cx.arena.alloc(Self { file: self.file, parent: Some(self), names })
    }

    pub fn chain(&'t self) -> impl Iterator<Item = &'t Self> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }

    /// What the type parameters stand for, from the innermost out.
    pub fn arguments(&'t self) -> impl Iterator<Item = Lazy> {
        self.chain()
            .map_while(|scope| if let Names::Parameter(it) = scope.names { Some(it.value) } else { None })
    }

    /// The type parameter that `ty` names, if that is all it is.
    pub fn parameter(&'t self, ty: &Type) -> Option<Binding<'t>> {
        let name = ty.bare_name()?;
        self.chain().find_map(|scope| match scope.names {
            Names::Parameter(binding) if binding.name == name => Some(binding),
            _ => None,
        })
    }
}

pub fn address<T>(of: &T) -> usize {
    std::ptr::from_ref(of).addr()
}
