//! Classes of names.

use olivine_base::text::trim;
use oxc_syntax::identifier::is_identifier_name;

/// Whether Vue treats `name` as one identifier. Its test is looser than JavaScript's: keywords pass, and so
/// does white space from U+00A0 up at either end. Vue also lets `×` and the like pass, and writes broken code.
#[inline]
pub fn is_simple_identifier(name: &str) -> bool {
    let is_name_char = |c: char| c >= '\u{a0}' || is_name_byte(c as u8);
    let rest = name.bytes().position(|byte| !is_name_byte(byte)).map_or("", |at| &name[at..]);
    name.as_bytes().first().is_some_and(|first| !first.is_ascii_digit())
        && (rest.is_empty() || rest.chars().all(is_name_char) && is_identifier_name(trim(name)))
}

/// Whether `byte` is an ASCII character that names can hold.
#[inline]
pub(crate) fn is_name_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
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
