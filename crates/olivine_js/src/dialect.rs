//! Which language a text is in.

use oxc_span::SourceType;

/// The language to parse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    /// Accept TypeScript.
    pub typescript: bool,
    /// Accept JSX.
    pub jsx: bool,
    /// Parse a strict ES module, not a classic script.
    pub module: bool,
    /// Parse a `.d.ts` file, in which declarations need no bodies.
    pub declarations: bool,
    /// Keep parentheses and hash the names, as `oxc_semantic` needs.
    pub for_semantic: bool,
}

impl Dialect {
    /// A JavaScript module.
    pub const JS: Self =
        Self { typescript: false, jsx: false, module: true, declarations: false, for_semantic: false };
    /// A TypeScript module.
    pub const TS: Self = Self { typescript: true, ..Self::JS };

    pub(crate) fn source_type(self) -> SourceType {
        let language = match (self.declarations, self.typescript) {
            (true, _) => SourceType::d_ts(),
            (false, true) => SourceType::ts(),
            (false, false) => SourceType::mjs(),
        };
        language.with_jsx(self.jsx).with_module(self.module).with_script(!self.module)
    }
}
