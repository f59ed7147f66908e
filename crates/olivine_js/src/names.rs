//! Classes of names.

use olivine_base::ByteSet;
use olivine_base::text::trim;
use oxc_syntax::identifier::is_identifier_name;

/// The ASCII characters that names can hold.
pub(crate) const NAME_BYTES: ByteSet = ByteSet::with_ranges(b"_$", &[b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9']);

/// Whether Vue treats `name` as one identifier. Its test is looser than JavaScript's: keywords pass, and so
/// does white space from U+00A0 up at either end. Vue also lets `×` and the like pass, and writes broken code.
#[inline]
pub fn is_simple_identifier(name: &str) -> bool {
    let is_name_char = |c: char| c >= '\u{a0}' || NAME_BYTES.contains(c as u8);
    let rest = &name[NAME_BYTES.skip(name.as_bytes(), 0)..];
    name.as_bytes().first().is_some_and(|first| !first.is_ascii_digit())
        && (rest.is_empty() || rest.chars().all(is_name_char) && is_identifier_name(trim(name)))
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
