//! `srcset`: a list of URLs, each with an optional width or density.

use olivine_base::text::{push_quoted, trim};
use olivine_base::{Fix, Span};

use super::Assets;
use super::url::{self, Url, escape_single_quoted};
use crate::arena::ArenaExt;
use crate::ast::{Constancy, Expression, Piece};
use crate::options::AssetUrls;

struct Candidate {
    url: String,
    /// The descriptor after a space, or nothing.
    suffix: String,
}

fn parse_candidates(srcset: &str) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut is_in_data_url = false;
    for part in srcset.split(',') {
        // Upstream takes these two-character sequences for spaces, and not the characters that they denote:
        // `srcset="./a.png\n2x"` gives `_imports_0 + ' 2x'`.
        let spaced = ["\\t", "\\n", "\\f", "\\r"]
            .iter()
            .fold(part.to_owned(), |part, escape| part.replace(escape, " "));
        let mut words = trim(&spaced).split(' ').filter(|word| !word.is_empty());
        let (url, suffix) = (
            words.next().unwrap_or_default(),
            words.next().map(|word| format!(" {word}")).unwrap_or_default(),
        );
        match candidates.last_mut().filter(|_| is_in_data_url) {
            Some(data) => *data = Candidate { url: format!("{},{url}", data.url), suffix },
            None => candidates.push(Candidate { url: url.to_owned(), suffix }),
        }
        is_in_data_url = !is_in_data_url && url::is_data(url);
    }
    candidates
}

/// The candidates as a browser finds them: a URL runs up to white space, and its descriptor up to a comma.
fn parse_as_browser(mut srcset: &str) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    loop {
        srcset = srcset.trim_start_matches(|c: char| c == ',' || c.is_ascii_whitespace());
        if srcset.is_empty() {
            return candidates;
        }
        let (url, rest) = srcset.split_once(|c: char| c.is_ascii_whitespace()).unwrap_or((srcset, ""));
        let (descriptor, rest) =
            if url.ends_with(',') { ("", rest) } else { rest.split_once(',').unwrap_or((rest, "")) };
        let suffix = descriptor.split_ascii_whitespace().map(|word| format!(" {word}")).collect();
        candidates.push(Candidate { url: url.trim_end_matches(',').to_owned(), suffix });
        srcset = rest;
    }
}

impl<'a> Assets<'_, 'a> {
    pub(super) fn srcset(
        &mut self,
        srcset: &str,
        options: &AssetUrls,
        span: Span,
    ) -> Option<&'a Expression<'a>> {
        let mut candidates = parse_candidates(srcset);
        let target = self.target;
        let is_local =
            |candidate: &Candidate| !candidate.url.is_empty() && options.is_local(&candidate.url, target);
        if !candidates.iter().any(is_local) {
            return None;
        }
        // `./a.png,./b.png 2x` is one URL to a browser too, but there the official code does what was meant.
        let is_cut = |it: &Candidate| {
            !url::is_data(&it.url) && it.url.split(',').skip(1).any(|part| !options.is_local(part, target))
        };
        let in_browser = parse_as_browser(srcset);
        if in_browser.iter().any(is_cut) && target.fixes(Fix::SRCSET_COMMA, span) {
            candidates = in_browser;
        }
        if let Some(base_text) = options.base() {
            let base = Url::parse(base_text);
            let directory = if base.origin.is_empty() {
                base_text.split(['?', '#']).next().unwrap_or_default()
            } else {
                base.directory()
            };
            let needs_imports =
                candidates.iter().any(|candidate| !candidate.url.starts_with('.') && is_local(candidate));
            for candidate in candidates.iter_mut().filter(|candidate| candidate.url.starts_with('.')) {
                candidate.url = if self.target.joins_asset_base_as_url() {
                    base.join(directory, &candidate.url)
                } else {
                    url::join_paths(base_text, &candidate.url)
                };
            }
            if !needs_imports {
                let joined: Vec<_> =
                    candidates.into_iter().map(|candidate| candidate.url + &candidate.suffix).collect();
                return Some(self.string(self.arena.alloc_str(&joined.join(", ")), span));
            }
        }

        let mut code = String::new();
        for (index, candidate) in candidates.iter().enumerate() {
            if is_local(candidate) {
                let mut url = Url::parse(&candidate.url);
                if !target.imports_subpath_assets() {
                    url.fragment.clear();
                }
                code.push_str(self.import(&url, target.imports_subpath_assets()).1)
            } else {
                push_quoted(&mut code, &candidate.url)
            }
            let suffix = escape_single_quoted(&candidate.suffix);
            if index + 1 < candidates.len() {
                code.extend([" + '", &suffix, ", ' + "]);
            } else if !suffix.is_empty() {
                code.extend([" + '", &suffix, "'"]);
            }
        }
        let sum = self.code(self.arena.alloc_str(&code), Constancy::Stringifiable, span);
        if let Some(hoist) = &mut self.hoist {
            let name = self.arena.numbered("_hoisted_", hoist(sum));
            return Some(self.code(name, Constancy::Stringifiable, span));
        }
        if self.target.joins_srcset_as_simple() {
            return Some(sum);
        }
        // The sum is laid out as a compound expression.
        let whole = self.arena.alloc([Piece::new(Span::of(0..code.len()), Span::default(), true)]);
        Some(self.arena.alloc(sum.with_pieces(whole)))
    }
}
