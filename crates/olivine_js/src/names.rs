//! Classes of names.

/// Whether Vue treats `name` as one identifier. Its test is looser than JavaScript's: keywords pass,
/// and so does every character from U+00A0 up.
#[inline]
pub fn is_simple_identifier(name: &str) -> bool {
    let is_name_char = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$' || c >= '\u{a0}';
    name.as_bytes().first().is_some_and(|first| !first.is_ascii_digit()) && name.chars().all(is_name_char)
}

/// Whether templates may use the global `name`.
#[rustfmt::skip]
pub fn is_allowed_global(name: &str) -> bool {
    matches!(
        name,
        "Infinity" | "undefined" | "NaN" | "isFinite" | "isNaN" | "parseFloat" | "parseInt" | "decodeURI"
            | "decodeURIComponent" | "encodeURI" | "encodeURIComponent" | "Math" | "Number" | "Date" | "Array"
            | "Object" | "Boolean" | "String" | "RegExp" | "Map" | "Set" | "JSON" | "Intl" | "BigInt"
            | "console" | "Error" | "Symbol"
    )
}

/// Whether `name` can never be a variable, even outside strict mode.
#[rustfmt::skip]
pub fn is_reserved_word(name: &str) -> bool {
    matches!(
        name,
        "break" | "case" | "catch" | "class" | "const" | "continue" | "debugger" | "default" | "delete" | "do"
            | "else" | "enum" | "export" | "extends" | "false" | "finally" | "for" | "function" | "if"
            | "import" | "in" | "instanceof" | "new" | "null" | "return" | "super" | "switch" | "this"
            | "throw" | "true" | "try" | "typeof" | "var" | "void" | "while" | "with"
    )
}
