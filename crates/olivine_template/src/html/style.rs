//! The values of `class` and `style`, normalised as Vue's runtime does.

use std::borrow::Cow;

use olivine_base::text::{hyphenate, trim};
use olivine_base::{Fix, Span, Target};
use olivine_js::constant::{Properties, Value};

/// The object that the `style` attribute at `span` denotes.
pub(crate) fn parse_style(css: &str, target: Target, span: Span) -> Value {
    let css = without_comments(css);
    let mut properties = Properties::default();
    if is_split_wrongly(&css) && target.fixes(Fix::STYLE_STRING_SPLIT, span) {
        add_declarations(&mut properties, &css, ends_of_declarations(&css));
    } else {
        add_declarations(&mut properties, &css, ends_for_vue(&css));
    }
    Value::object(properties)
}

/// Whether Vue finds other declarations in `css` than a browser does.
pub(crate) fn is_split_wrongly(css: &str) -> bool {
    memchr::memchr2(b'"', b'\'', css.as_bytes()).is_some() && !ends_for_vue(css).eq(ends_of_declarations(css))
}

/// The semicolons whose next parenthesis does not close. Vue takes no notice of strings.
fn ends_for_vue(css: &str) -> impl Iterator<Item = usize> {
    let bytes = css.as_bytes();
    let mut parentheses = memchr::memchr2_iter(b'(', b')', bytes).peekable();
    memchr::memchr_iter(b';', bytes).filter(move |&semicolon| {
        while parentheses.next_if(|&at| at < semicolon).is_some() {}
        parentheses.peek().is_none_or(|&at| bytes[at] != b')')
    })
}

/// The semicolons outside strings and parentheses.
fn ends_of_declarations(css: &str) -> impl Iterator<Item = usize> {
    let (mut quote, mut depth, mut is_escaped) = (None, 0_u32, false);
    css.bytes().enumerate().filter_map(move |(at, byte)| {
        match (byte, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            (b'\\', _) => is_escaped = true,
            (_, Some(open)) => quote = (byte != open && byte != b'\n').then_some(open),
            (b'"' | b'\'', _) => quote = Some(byte),
            (b'(', _) => depth += 1,
            (b')', _) => depth = depth.saturating_sub(1),
            (b';', _) if depth == 0 => return Some(at),
            _ => {}
        }
        None
    })
}

fn add_declarations(properties: &mut Properties, css: &str, ends: impl Iterator<Item = usize>) {
    let mut start = 0;
    for end in ends.chain([css.len()]) {
        match css[start..end].split_once(':') {
            Some((name, value)) if !value.is_empty() && trim(name) != "__proto__" => {
                properties.insert(trim(name).to_owned(), Value::String(trim(value).to_owned()));
            }
            _ => {}
        }
        start = end + 1;
    }
}

fn without_comments(css: &str) -> Cow<'_, str> {
    let Some(last_close) = css.rfind("*/") else { return Cow::Borrowed(css) };
    let bytes = css.as_bytes();
    let mut out = String::new();
    let (mut at, mut copied) = (0, 0);
    // A quote that is never closed is plain text, and so is each later one of its kind.
    let mut unclosed_quotes = Vec::new();
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 1,
            quote @ (b'"' | b'\'') if !unclosed_quotes.contains(&quote) => match closing_quote(bytes, at) {
                Some(close) => at = close,
                None => unclosed_quotes.push(quote),
            },
            b'/' if at + 2 <= last_close && bytes[at + 1] == b'*' => {
                out.push_str(&css[copied..at]);
                at += 3 + css[at + 2..].find("*/").unwrap_or_default();
                copied = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    Cow::Owned(out + &css[copied..])
}

fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    while *bytes.get(at)? != bytes[open] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

fn merge_styles(merged: &mut Properties, style: &Value) {
    match style {
        Value::String(css) => {
            let css = without_comments(css);
            add_declarations(merged, &css, ends_for_vue(&css))
        }
        Value::Array(styles) => styles.iter().for_each(|style| merge_styles(merged, style)),
        Value::Object(properties) => {
            merged.extend(properties.iter().map(|(name, value)| (name.clone(), value.clone())))
        }
        _ => {}
    }
}

/// The text of a `style` attribute for a string, an object, or an array of those.
pub(crate) fn style_to_css(style: &Value, target: Target) -> String {
    let properties = match style {
        Value::String(css) => return css.clone(),
        Value::Object(properties) => properties,
        Value::Array(_) => {
            let mut merged = Properties::default();
            merge_styles(&mut merged, style);
            return style_to_css(&Value::object(merged), target);
        }
        _ => return String::new(),
    };
    let mut css = String::new();
    for (name, value) in
        properties.iter().filter(|(_, value)| matches!(value, Value::String(_) | Value::Number(_)))
    {
        let name = if name.starts_with("--") { name.clone() } else { hyphenate(name) };
        let lacks_dash = target.dashes_vendor_prefixes()
            && ["webkit-", "moz-", "ms-"].iter().any(|vendor| name.starts_with(vendor));
        css.extend([if lacks_dash { "-" } else { "" }, &name, ":", &value.to_text(), ";"]);
    }
    css
}

/// The text of a `class` attribute for a string, an object, or an array of those.
pub(crate) fn normalize_class(class: &Value) -> String {
    let names: Vec<String> = match class {
        Value::String(names) => vec![names.clone()],
        Value::Array(classes) => {
            classes.iter().map(normalize_class).filter(|names| !names.is_empty()).collect()
        }
        Value::Object(switches) => {
            switches.iter().filter(|(_, on)| on.is_truthy()).map(|(name, _)| name.clone()).collect()
        }
        _ => Vec::new(),
    };
    trim(&names.join(" ")).to_owned()
}
