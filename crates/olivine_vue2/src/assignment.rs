//! Writing back to the expression of a `v-model` or a `.sync`.

use olivine_base::text::trim;

/// The code that assigns `value` to `target`. A member goes through `$set`, which makes a new key reactive.
pub(crate) fn assignment(target: &str, value: &str) -> String {
    let path = trim(target);
    if path.ends_with(']') && path.contains('[') {
        let (open, close) = last_subscript(path.as_bytes());
        let key = path.get(open + 1..close).unwrap_or_default();
        ["$set(", &path[..open], ", ", key, ", ", value, ")"].concat()
    } else if let Some((object, key)) = path.rsplit_once('.') {
        ["$set(", object, ", \"", key, "\", ", value, ")"].concat()
    } else {
        [target, "=", value].concat()
    }
}

/// The places of the last outermost pair of square brackets.
fn last_subscript(path: &[u8]) -> (usize, usize) {
    let (mut open, mut close, mut depth, mut closing_quote) = (0, 0, 0, None);
    for (at, &byte) in path.iter().enumerate().skip(1) {
        match byte {
            _ if closing_quote.is_some() => closing_quote = closing_quote.filter(|&quote| quote != byte),
            b'"' | b'\'' => closing_quote = Some(byte),
            b'[' => {
                open = if depth == 0 { at } else { open };
                depth += 1;
            }
            b']' if depth > 0 => {
                depth -= 1;
                close = if depth == 0 { at } else { close };
            }
            _ => {}
        }
    }
    (open, close)
}
