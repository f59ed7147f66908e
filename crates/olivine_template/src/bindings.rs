use std::borrow::Cow;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// How a component's script provides a name to its template.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BindingType {
    /// Returned from `data()`.
    Data,
    /// A prop.
    Props,
    /// A prop that was destructured under another name.
    PropsAliased,
    /// A `let`, which may or may not hold a ref.
    SetupLet,
    /// A constant that cannot be a ref.
    SetupConst,
    /// A constant that is not a ref, but may be reactive.
    SetupReactiveConst,
    /// A constant that may be a ref.
    SetupMaybeRef,
    /// A constant that is a ref.
    SetupRef,
    /// Declared by another option, such as `computed`.
    Options,
    /// A constant with a literal value.
    LiteralConst,
}

impl BindingType {
    /// Every type with its name, in the order of the variants.
    pub(crate) const NAMES: [(Self, &'static str); 10] = [
        (Self::Data, "data"),
        (Self::Props, "props"),
        (Self::PropsAliased, "props-aliased"),
        (Self::SetupLet, "setup-let"),
        (Self::SetupConst, "setup-const"),
        (Self::SetupReactiveConst, "setup-reactive-const"),
        (Self::SetupMaybeRef, "setup-maybe-ref"),
        (Self::SetupRef, "setup-ref"),
        (Self::Options, "options"),
        (Self::LiteralConst, "literal-const"),
    ];

    /// The name in the official `bindingMetadata`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub(crate) fn is_const(self) -> bool {
        matches!(self, Self::SetupConst | Self::LiteralConst)
    }

    pub(crate) fn may_be_ref(self) -> bool {
        matches!(self, Self::SetupLet | Self::SetupRef | Self::SetupMaybeRef)
    }
}

type NameMap<'b, T> = IndexMap<Cow<'b, str>, T, FxBuildHasher>;

/// The names that a component's script provides to its template: the official `bindingMetadata`.
#[derive(Debug, Clone, Default)]
pub struct Bindings<'b> {
    types: NameMap<'b, BindingType>,
    aliases: NameMap<'b, Cow<'b, str>>,
    is_plain_script: bool,
}

impl<'b> Bindings<'b> {
    /// Sets the type of `name`. A name that is already there keeps its place.
    pub fn insert(&mut self, name: impl Into<Cow<'b, str>>, binding: BindingType) {
        self.types.insert(name.into(), binding);
    }

    /// Makes room for `count` more names.
    pub fn reserve(&mut self, count: usize) {
        self.types.reserve(count);
    }

    /// Records that `local` is another name for the prop `key`.
    pub fn insert_alias(&mut self, local: impl Into<Cow<'b, str>>, key: impl Into<Cow<'b, str>>) {
        let local = local.into();
        self.aliases.insert(local.clone(), key.into());
        self.types.insert(local, BindingType::PropsAliased);
    }

    /// Says that the names come from a `<script>` with no `setup` attribute, so that none of them is a
    /// component or a directive.
    pub fn set_plain_script(&mut self, is_plain: bool) {
        self.is_plain_script = is_plain;
    }

    /// Whether the names come from a `<script>` with no `setup` attribute.
    pub fn is_plain_script(&self) -> bool {
        self.is_plain_script
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.types.is_empty()
    }

    /// The type of `name`.
    pub fn get(&self, name: &str) -> Option<BindingType> {
        self.types.get(name).copied()
    }

    /// The prop that `local` is another name for.
    pub fn alias(&self, local: &str) -> Option<&str> {
        self.aliases.get(local).map(|key| &**key)
    }

    /// The names and their types, in the order of their insertion.
    pub fn iter(&self) -> impl Iterator<Item = (&str, BindingType)> {
        self.types.iter().map(|(name, binding)| (&**name, *binding))
    }
}
