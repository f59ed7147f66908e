//! Facts about HTML, and its escaping.

/// Defines a test for a set of names. Matching on bytes compiles to a decision tree.
macro_rules! name_set {
    ($(#[$doc:meta])* $visibility:vis fn $function:ident: $($name:literal)+) => {
        $(#[$doc])*
        $visibility fn $function(name: &str) -> bool {
            matches!(name.as_bytes(), $($name)|+)
        }
    };
}

mod attributes;
mod nesting;
mod style;
mod tags;

pub(crate) use attributes::*;
pub(crate) use nesting::{OpenTags, ends_paragraph, is_heading, is_valid_nesting};
pub(crate) use style::{is_split_wrongly, normalize_class, parse_style, style_to_css};
pub(crate) use tags::*;
pub use tags::{is_native_tag, is_void_tag};

/// White space as HTML defines it.
#[inline]
pub(crate) fn is_blank(text: &str) -> bool {
    olivine_base::ByteSet::SPACE.skip(text.as_bytes(), 0) == text.len()
}

/// Appends `text` so that HTML reads it as text, in content or in a quoted attribute.
pub(crate) fn push_escaped(out: &mut String, text: &str) {
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'"' => "&quot;",
            b'&' => "&amp;",
            b'\'' => "&#39;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            _ => continue,
        };
        out.push_str(&text[copied..at]);
        out.push_str(entity);
        copied = at + 1;
    }
    out.push_str(&text[copied..]);
}

/// Whether escaping would change the text of a comment, which does not need it so as not to end early.
pub(crate) fn is_escaped_needlessly(comment: &str) -> bool {
    let ends_early = comment.starts_with('>')
        || comment.starts_with("->")
        || comment.contains("-->")
        || comment.contains("--!>");
    comment.contains(['"', '&', '\'', '<', '>']) && !ends_early
}

/// Appends ` name="value"`, or ` name` if there is no value.
pub(crate) fn push_attribute(out: &mut String, name: &str, value: Option<&str>) {
    out.push(' ');
    out.push_str(name);
    if let Some(value) = value {
        out.push_str("=\"");
        push_escaped(out, value);
        out.push('"');
    }
}
