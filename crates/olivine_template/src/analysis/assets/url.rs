//! As much of URLs as assets need. The rules are those of Node's legacy `url.parse`, which upstream
//! uses: a standard parser refuses relative URLs and resolves the dots that a bundler must see.

use std::borrow::Cow;

use olivine_base::text::trim_start;
use percent_encoding::{percent_decode_str, percent_encode_byte};

const ESCAPED: &[u8] = b"\t\n\r \"'<>\\^`{|}";

pub(super) struct Url {
    /// `protocol//host`, or nothing.
    pub origin: String,
    /// The path with its query.
    pub path: String,
    /// From the `#` on.
    pub fragment: String,
}

pub(super) fn is_external(url: &str) -> bool {
    ["//", "http://", "https://"].iter().any(|start| url.starts_with(start))
}

pub(super) fn is_data(url: &str) -> bool {
    trim_start(url).get(..5).is_some_and(|start| start.eq_ignore_ascii_case("data:"))
}

/// `decodeURIComponent`, or the text as it is where that would throw.
pub(super) fn decode(text: &str) -> Cow<'_, str> {
    let is_well_formed = text
        .split('%')
        .skip(1)
        .all(|rest| rest.as_bytes().get(..2).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit)));
    percent_decode_str(text).decode_utf8().ok().filter(|_| is_well_formed).unwrap_or(Cow::Borrowed(text))
}

/// The text as it must be written between single quotes in JavaScript.
pub(crate) fn escape_single_quoted(text: &str) -> Cow<'_, str> {
    if !text.contains(['\\', '\'', '\n', '\r']) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n").replace('\r', "\\r"))
}

fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match u8::try_from(c) {
            Ok(byte) if ESCAPED.contains(&byte) => out.push_str(percent_encode_byte(byte)),
            _ => out.push(c),
        }
    }
    out
}

impl Url {
    /// A leading `~` or `~/`, which marks a package in webpack, is dropped.
    pub fn parse(text: &str) -> Self {
        let text = text.strip_prefix("~/").or(text.strip_prefix('~')).unwrap_or(text);
        let text = text.trim_matches(|c: char| c <= ' ' || c == '\u{a0}' || c == '\u{feff}');
        let (start, suffix) = text.split_at(text.find(['?', '#']).unwrap_or(text.len()));
        let start = start.replace('\\', "/");

        let is_protocol = |name: &str| {
            !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".+-".contains(&byte))
        };
        let (protocol, rest) = start.split_at(
            start.find(':').filter(|&colon| is_protocol(&start[..colon])).map_or(0, |colon| colon + 1),
        );
        let protocol = protocol.to_ascii_lowercase();
        let needs_slashes = matches!(
            protocol.as_str(),
            "" | "http:" | "https:" | "ftp:" | "gopher:" | "file:" | "ws:" | "wss:"
        );
        let (host, path) = match rest.strip_prefix("//").or((!needs_slashes).then_some(rest)) {
            Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            None => ("", rest),
        };
        let host = host.rsplit('@').next().unwrap_or_default().to_ascii_lowercase();
        let (query, fragment) = suffix.split_at(suffix.find('#').unwrap_or(suffix.len()));
        let origin = if host.is_empty() { host } else { format!("{protocol}//{host}") };
        Self { origin, path: escape(path) + &escape(query), fragment: escape(fragment) }
    }

    /// The path without its query.
    pub fn directory(&self) -> &str {
        self.path.split('?').next().filter(|path| !path.is_empty()).unwrap_or("/")
    }

    /// The URL of `relative` in `directory` of this one's origin.
    pub fn join(&self, directory: &str, relative: &str) -> String {
        let (path, suffix) = relative.split_at(relative.find(['?', '#']).unwrap_or(relative.len()));
        [&self.origin, &join_paths(directory, path), suffix].concat()
    }
}

/// Node's `path.posix.join`.
pub(super) fn join_paths(directory: &str, path: &str) -> String {
    let is_absolute = directory.starts_with('/');
    let mut segments = Vec::new();
    for segment in directory.split('/').chain(path.split('/')) {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|last| *last != "..") => _ = segments.pop(),
            ".." if is_absolute => {}
            _ => segments.push(segment),
        }
    }
    let joined = if segments.is_empty() && !is_absolute { ".".to_owned() } else { segments.join("/") };
    let slash_if = |is_wanted: bool| if is_wanted { "/" } else { "" };
    [slash_if(is_absolute), &joined, slash_if(path.ends_with('/') && !joined.is_empty())].concat()
}
