//! What the walk passes around: the official `TypeScope`, `ScopeTypeNode` and `ResolvedElements`.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::types::barrel::Barrel;
use crate::types::syntax::model::{Interface, Kind, Signature, Type};
use crate::types::syntax::symbols::{Block, Declaration, Marks, Symbols};

/// The names that a type can see.
#[derive(Clone, Copy)]
pub(super) struct Scope<'t> {
    pub file: &'t Symbols,
    /// Set at the top of an imported file.
    pub module: Option<&'t Barrel>,
    pub block: Option<&'t Block>,
    pub arguments: &'t [(&'t str, Scoped<'t>)],
    pub parent: Option<&'t Scope<'t>>,
    /// Whether this scope or one around it binds type parameters.
    pub is_generic: bool,
}

impl<'t> Scope<'t> {
    pub fn of_file(file: &'t Symbols) -> Self {
        Self { file, module: None, block: Some(&file.top), arguments: &[], parent: None, is_generic: false }
    }
}

/// A type with the scope that its names are read in.
#[derive(Clone, Copy)]
pub(super) struct Scoped<'t> {
    pub ty: &'t Type,
    pub scope: &'t Scope<'t>,
    /// Before Vue 3.5.46, type arguments are no part of a scope. They are handed on beside it, by some steps only,
    /// and are read wherever they end up: `type A<T> = (T)` forgets `T`, and `type A<T> = T | null` does not.
    pub loose_arguments: &'t [(&'t str, &'t Type)],
}

impl<'t> Scoped<'t> {
    pub fn new(ty: &'t Type, scope: &'t Scope<'t>) -> Self {
        Self { ty, scope, loose_arguments: &[] }
    }

    pub fn without_loose_arguments(self) -> Self {
        Self::new(self.ty, self.scope)
    }

    pub fn loose_argument(self, name: Option<&str>) -> Option<Self> {
        self.loose_arguments.iter().find(|it| Some(it.0) == name).map(|it| self.part(it.1))
    }

    /// A part of this type, which sees the same names.
    pub fn part(self, ty: &'t Type) -> Self {
        Self { ty, ..self }
    }
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Found<'t> {
    /// A type argument, an alias with no parameters, or the type of a variable. An alias may share its name with a namespace.
    Type(Scoped<'t>, Option<Declared<'t>>),
    Declared(Declared<'t>),
}

#[derive(Clone, Copy)]
pub(super) struct Declared<'t> {
    /// The one that decides what kind of type it is.
    pub main: &'t Declaration,
    pub all: &'t [Declaration],
    pub marks: Marks,
    pub scope: &'t Scope<'t>,
}

impl<'t> Declared<'t> {
    /// Its declarations, if it is an interface.
    pub fn interfaces(self) -> impl Iterator<Item = &'t Interface> {
        let all = if let Declaration::Interface(_) = self.main { self.all } else { &[] };
        all.iter().filter_map(|it| if let Declaration::Interface(it) = it { Some(&**it) } else { None })
    }
}

#[derive(Clone, Default)]
pub(super) struct Members<'t> {
    pub properties: IndexMap<&'t str, Property<'t>, FxBuildHasher>,
    pub calls: Vec<&'t Signature>,
}

#[derive(Clone, Copy)]
pub(super) struct Property<'t> {
    pub value: Value<'t>,
    pub is_optional: bool,
    /// A member of a union lacks it.
    pub may_be_absent: bool,
    pub is_method: bool,
    pub is_ignored: bool,
}

impl<'t> Property<'t> {
    pub fn new(value: Value<'t>, is_optional: bool) -> Self {
        Self { value, is_optional, may_be_absent: false, is_method: false, is_ignored: false }
    }
}

/// The type of a property, or the return type of a method.
#[derive(Clone, Copy)]
pub(super) enum Value<'t> {
    Missing,
    Written(Scoped<'t>),
    /// The properties of one name in the parts of a union or an intersection.
    Merged {
        parts: &'t [Property<'t>],
        is_intersection: bool,
    },
}

impl<'t> Value<'t> {
    /// That of the first part.
    pub fn scope(self) -> Option<&'t Scope<'t>> {
        match self {
            Self::Missing => None,
            Self::Written(it) => Some(it.scope),
            Self::Merged { parts, .. } => parts[0].value.scope(),
        }
    }
}

/// The type that names the event of a signature.
pub(super) fn event_parameter(signature: &Signature) -> Option<&Type> {
    let first = signature.parameters.first().filter(|_| !signature.has_this)?;
    Some(if let Kind::Optional(inner) = &first.kind { inner } else { first })
}
