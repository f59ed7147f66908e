//! The patterns of tsconfig and package files: globs, keys with a `*`, and ranges of versions.

use std::cmp::Ordering;

use serde_json::{Map, Value};

/// An absolute entry of `include` or `exclude`. TypeScript's globs have only `*`, `?` and `**`.
#[derive(Debug)]
pub struct Glob(Vec<String>);

/// How a path is matched against a glob.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// Wildcards pass over hidden files and installed packages.
    Include,
    /// Whether a file somewhere in this folder could be included.
    Folder,
    /// A folder takes all that is in it.
    Exclude,
}

impl Glob {
    pub fn new(path: &str) -> Self {
        let mut parts: Vec<_> = path.trim_end_matches('/').split('/').map(str::to_owned).collect();
        if parts.last().is_some_and(|last| !last.contains(['.', '*', '?'])) {
            parts.extend(["**".to_owned(), "*".to_owned()]);
        }
        Self(parts)
    }

    /// The path before the first wildcard.
    pub fn root(&self) -> String {
        let fixed = self.0.iter().take_while(|part| !part.contains(['*', '?']));
        let root = fixed.map(String::as_str).collect::<Vec<_>>().join("/");
        if root.is_empty() { "/".to_owned() } else { root }
    }

    /// Whether the last part allows a file of this name.
    pub fn allows_name(&self, name: &str) -> bool {
        self.0.last().is_some_and(|last| matches_name(last, name))
    }

    pub fn matches(&self, path: &str, usage: Usage) -> bool {
        let parts = &self.0;
        // Whether the names so far can take the glob up to each of its parts.
        let mut reached = vec![false; parts.len() + 1];
        reached[0] = true;
        for name in path.trim_end_matches('/').split('/') {
            let is_passed_over = |part: &str| {
                let is_packages = matches!(name, "node_modules" | "bower_components" | "jspm_packages");
                let is_hidden = name.starts_with('.') && part.starts_with(['*', '?']);
                usage != Usage::Exclude && (is_hidden || (is_packages && part.contains(['*', '?'])))
            };
            let mut comes_here = false;
            for (index, part) in parts.iter().enumerate() {
                let is_here = reached[index];
                let takes = is_here && !is_passed_over(part) && matches_name(part, name);
                let repeats = part == "**";
                reached[index] = comes_here || (takes && repeats);
                reached[index + 1] |= is_here && repeats;
                comes_here = takes && !repeats;
            }
            reached[parts.len()] = comes_here || (usage == Usage::Exclude && reached[parts.len()]);
        }
        if usage == Usage::Folder { reached[..parts.len()].contains(&true) } else { reached[parts.len()] }
    }
}

fn matches_name(pattern: &str, name: &str) -> bool {
    let (mut pattern, mut name) = (pattern.chars(), name.chars());
    let mut last_star = None;
    loop {
        let before = name.clone();
        match (pattern.next(), name.next()) {
            (None, None) => return true,
            (Some('*'), _) => {
                name = before;
                last_star = Some((pattern.clone(), name.clone()));
            }
            (Some(wanted), Some(found))
                if wanted == '?'
                    || wanted == found
                    || (cfg!(windows) && wanted.eq_ignore_ascii_case(&found)) => {}
            _ => {
                let Some((after_star, taken)) = &mut last_star else { return false };
                if taken.next().is_none() {
                    return false;
                }
                (pattern, name) = (after_star.clone(), taken.clone());
            }
        }
    }
}

/// What the `*` of `key` stands for in `name`.
pub fn star_in<'n>(key: &str, name: &'n str) -> Option<&'n str> {
    let (prefix, suffix) = key.split_once('*').filter(|(_, suffix)| !suffix.contains('*'))?;
    name.strip_prefix(prefix)?.strip_suffix(suffix)
}

/// The targets that `paths` or `typesVersions` has for `name`, and what their `*` stands for.
pub fn mapping<'m, 'n>(table: &'m Map<String, Value>, name: &'n str) -> Option<(&'m Value, Option<&'n str>)> {
    if let Some(targets) = table.get(name) {
        return Some((targets, None));
    }
    // Of several longest prefixes, the first wins.
    let matches = table.iter().rev().filter_map(|(key, targets)| Some((key, targets, star_in(key, name)?)));
    matches.max_by_key(|(key, ..)| key.find('*')).map(|(_, targets, star)| (targets, Some(star)))
}

/// The numbers that a version starts with: two for `5.1` and for `5.1.x`.
pub fn version_numbers(version: &str) -> Vec<u32> {
    version.split(['.', '-', '+']).take(3).map_while(|part| part.parse().ok()).collect()
}

/// Whether a version is in a range that is written as npm writes them.
pub fn is_in_range(version: &[u32], range: &str) -> bool {
    let holds = |operator: &str, bound: &str| {
        let numbers = version_numbers(bound);
        let compare = |length: usize| version.iter().take(length).cmp(numbers.iter().take(length));
        let order = compare(numbers.len());
        let is_version = !numbers.is_empty() || bound.starts_with(['*', 'x', 'X']);
        is_version
            && match operator {
                "" | "=" => order.is_eq(),
                "<" => order.is_lt(),
                "<=" => order.is_le(),
                ">" => order.is_gt(),
                ">=" => order.is_ge(),
                "~" => order.is_ge() && compare(numbers.len().min(2)) == Ordering::Equal,
                "^" => order.is_ge() && compare(numbers.len().min(1)) == Ordering::Equal,
                _ => false,
            }
    };
    range.split("||").any(|alternative| match alternative.split_once(" - ") {
        Some((low, high)) => holds(">=", low.trim()) && holds("<=", high.trim()),
        None => alternative.split_whitespace().all(|comparison| {
            let bound = comparison.trim_start_matches(['<', '>', '=', '~', '^']);
            holds(&comparison[..comparison.len() - bound.len()], bound)
        }),
    })
}
