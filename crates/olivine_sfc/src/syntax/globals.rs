//! The globals that Olivine's own code reads, which a script is free to hide by declaring their names.

use std::borrow::Cow;

/// [`olivine_js::skim`] has to know each of these, and gives up on a script that declares one.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Global {
    Object,
    Promise,
    Url,
    Document,
    This,
}

impl Global {
    const ALL: [Self; 5] = [Self::Object, Self::Promise, Self::Url, Self::Document, Self::This];

    fn name(self) -> &'static str {
        match self {
            Self::Object => "Object",
            Self::Promise => "Promise",
            Self::Url => "URL",
            Self::Document => "document",
            Self::This => "globalThis",
        }
    }
}

/// The globals whose names a module declares, in any of its scopes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct HiddenGlobals(u8);

impl HiddenGlobals {
    #[inline]
    pub fn declare(&mut self, name: &str) {
        if let Some(global) = Global::ALL.into_iter().find(|global| global.name() == name) {
            self.0 |= 1 << global as u8;
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// An expression for `global` that holds anywhere in the module.
    pub fn reach(self, global: Global) -> Cow<'static, str> {
        match global {
            _ if self.0 & 1 << global as u8 == 0 => global.name().into(),
            // No module can declare `eval`.
            Global::This => "(0, eval)(\"globalThis\")".into(),
            _ => format!("{}.{}", self.reach(Global::This), global.name()).into(),
        }
    }
}
