//! A static `style` attribute, as the object that the runtime takes.

use olivine_base::text::{push_quoted, trim};

use super::is_line_break;
use crate::key_order;

/// Cuts `css` at each `;` that is not inside parentheses, as the one in `url(data:a;b)` is.
fn declarations(css: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let (mut end, mut is_inside) = (css.len(), false);
    for (at, byte) in css.bytes().enumerate().rev() {
        match byte {
            b'(' | b')' => is_inside = byte == b')',
            b';' if !is_inside => found.push(&css[at + 1..std::mem::replace(&mut end, at)]),
            _ => {}
        }
    }
    found.push(&css[..end]);
    found.reverse();
    found
}

/// The property and the value. Like Vue, this reads a value up to the end of its first line.
fn split_declaration(declaration: &str) -> Option<(&str, &str)> {
    declaration.match_indices(':').find_map(|(colon, _)| {
        let value = declaration[colon + 1..].split(is_line_break).next().filter(|value| !value.is_empty())?;
        Some((trim(&declaration[..colon]), trim(value)))
    })
}

/// `color: red; top: 0` to `{"color":"red","top":"0"}`.
pub(super) fn object_literal(css: &str) -> String {
    let entries = declarations(css).into_iter().filter_map(split_declaration).collect();
    let mut out = String::from("{");
    for (index, (property, value)) in key_order::assigned(entries, |entry| entry.0).into_iter().enumerate() {
        push!(out, if index == 0 { "" } else { "," });
        push_quoted(&mut out, property);
        out.push(':');
        push_quoted(&mut out, value);
    }
    out + "}"
}
