//! What a type declares, in the terms of Vue's checks at run time.

use smallvec::SmallVec;

/// Stands among the constructors for values that none can check.
pub(super) const UNKNOWN: &str = "Unknown";

/// A prop that a type declares.
pub(crate) struct TypedProp<'t> {
    pub name: &'t str,
    pub is_required: bool,
    pub types: RuntimeTypes,
}

/// The events that a type declares.
pub(crate) struct Events<'t> {
    pub properties: Vec<&'t str>,
    /// Those that its call signatures name, if it has any.
    pub called: Option<Vec<&'t str>>,
}

/// Names of constructors, each once, in the order in which they were found.
#[derive(Clone, Default)]
pub(crate) struct RuntimeTypes(SmallVec<[&'static str; 3]>);

impl RuntimeTypes {
    pub(super) fn of(names: &[&'static str]) -> Self {
        Self(SmallVec::from_slice(names))
    }

    pub(super) fn unknown() -> Self {
        Self::of(&[UNKNOWN])
    }

    pub(super) fn add(&mut self, names: &[&'static str]) {
        for &name in names {
            if !self.contains(name) {
                self.0.push(name);
            }
        }
    }

    pub(super) fn without(mut self, unwanted: &str) -> Self {
        self.0.retain(|name| *name != unwanted);
        self
    }

    pub(super) fn or(self, fallback: &'static str) -> Self {
        if self.0.is_empty() { Self::of(&[fallback]) } else { self }
    }

    pub fn names(&self) -> &[&'static str] {
        &self.0
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(&name)
    }

    /// Whether an attribute with no value must be `true`. Where a string is taken too, `''` is one of the values.
    pub fn is_cast(&self) -> bool {
        self.contains("Boolean") && !self.contains("String")
    }

    /// The types to emit, and whether Vue must skip checking them. A partly unknown type cannot be checked,
    /// but `Boolean` and `Function` have to stay, as they change how Vue treats the prop.
    pub fn checkable(self) -> (Self, bool) {
        match self.contains(UNKNOWN) {
            false => (self, false),
            true if self.contains("Boolean") || self.contains("Function") => (self.without(UNKNOWN), true),
            true => (Self::of(&["null"]), false),
        }
    }

    /// Appends the value of a prop's `type` option.
    pub fn print(&self, out: &mut String) {
        match self.names() {
            [] => out.push_str("undefined"),
            [only] => out.push_str(only),
            [first, others @ ..] => {
                out.extend(["[", first]);
                out.extend(others.iter().flat_map(|&name| [", ", name]));
                out.push(']');
            }
        }
    }
}
