//! Gives a scoped component's `@keyframes` names of their own, where declared and where used.

use std::borrow::Cow;

use olivine_base::text;
use rustc_hash::FxHashMap;

use crate::vars::unquoted;

/// The words with a meaning of their own in `animation`. Quoting one is how it becomes a name.
const KEYWORDS: &str = "none initial inherit unset revert revert-layer default auto linear ease ease-in \
    ease-out ease-in-out step-start step-end infinite normal reverse alternate alternate-reverse forwards \
    backwards both running paused";

/// `name` without a leading `-webkit-` or the like.
pub(crate) fn without_vendor_prefix(name: &str) -> &str {
    let parts = name.strip_prefix('-').and_then(|rest| rest.split_once('-'));
    parts
        .filter(|(vendor, _)| !vendor.is_empty() && vendor.bytes().all(text::is_word_byte))
        .map_or(name, |parts| parts.1)
}

pub(crate) struct Keyframes {
    suffix: String,
    /// Each declared name, without quotes, and whether it also stands for itself when written bare.
    names: FxHashMap<String, bool>,
}

impl Keyframes {
    pub fn new(id: &str) -> Self {
        Self { suffix: format!("-{id}"), names: FxHashMap::default() }
    }

    /// Records a name, and returns its scoped form unless it has that form already.
    pub fn declare(&mut self, name: &str) -> Option<String> {
        let quoted = unquoted(name);
        let key = quoted.unwrap_or(name);
        if key.ends_with(&self.suffix) {
            return None;
        }
        let works_bare = quoted.is_none() || !KEYWORDS.split(' ').any(|word| word.eq_ignore_ascii_case(key));
        *self.names.entry(key.to_owned()).or_default() |= works_bare;
        self.renamed(name)
    }

    fn renamed(&self, word: &str) -> Option<String> {
        match unquoted(word) {
            Some(name) if self.names.contains_key(name) => {
                let (open, closing_quote) = word.split_at(word.len() - 1);
                Some([open, &self.suffix, closing_quote].concat())
            }
            None if self.names.get(word) == Some(&true) => Some([word, &self.suffix].concat()),
            _ => None,
        }
    }

    /// Whether the values of `property`, in any case, can use a declared name.
    pub fn affect(&self, property: &str) -> bool {
        !self.names.is_empty()
            && ["animation", "animation-name"]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(without_vendor_prefix(property)))
    }

    /// The value of an `animation` or `animation-name` property, with the declared names renamed.
    pub fn rename_in(&self, property: &str, value: &str) -> String {
        let animations = split_outside_strings(value, |c| c == ',').map(|animation| {
            let trimmed = text::trim(animation);
            if property.ends_with("-name") {
                return self.renamed(trimmed).map_or(Cow::Borrowed(trimmed), Cow::Owned);
            }
            let mut words: Vec<&str> = split_outside_strings(trimmed, text::is_js_whitespace).collect();
            words.retain(|word| !word.is_empty());
            let found = words.iter().enumerate().find_map(|(index, word)| Some((index, self.renamed(word)?)));
            let Some((index, name)) = found else { return Cow::Borrowed(animation) };
            words[index] = &name;
            Cow::Owned(words.join(" "))
        });
        animations.collect::<Vec<_>>().join(",")
    }
}

fn split_outside_strings(value: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let (mut quote, mut is_escaped) = (None, false);
    value.split(move |c| {
        match c {
            _ if is_escaped => {}
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        quote.is_none() && is_separator(c)
    })
}
