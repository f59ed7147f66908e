//! Most expressions in real templates are dotted paths, perhaps negated. They need no parser.

use olivine_base::Span;
use oxc_allocator::{Allocator, Vec};

use super::{Analysis, Identifier, Role, Shape};
use crate::is_reserved_word;

/// Analyses text of the form `!a.b.c`, and declines anything else.
pub(super) fn analyze<'a>(allocator: &'a Allocator, text: &'a str) -> Option<Analysis<'a>> {
    let start = usize::from(text.starts_with('!'));
    let path = &text[start..];
    if !path.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')) {
        return None;
    }
    let dots = path.bytes().filter(|&byte| byte == b'.').count();
    let mut identifiers = Vec::with_capacity_in(dots + 1, &allocator);
    let mut at = start;
    for name in path.split('.') {
        let is_first = at == start;
        if name.as_bytes().first()?.is_ascii_digit() || (is_first && needs_parser(name)) {
            return None;
        }
        let role = if is_first { Role::Free } else { Role::Name };
        identifiers.push(Identifier {
            is_operand: dots > 0,
            ..Identifier::new(name, Span::of(at..at + name.len()), role)
        });
        at += name.len() + 1;
    }
    let shape = if start == 0 && path != "undefined" { Shape::Place } else { Shape::Other };
    Some(Analysis {
        identifiers: identifiers.into_arena_slice(),
        shape,
        stray_semicolon: None,
        ends_in_comment: false,
    })
}

fn needs_parser(name: &str) -> bool {
    is_reserved_word(name) || name == "arguments"
}
