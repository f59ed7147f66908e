use olivine_base::{Span, limits};
use rustc_hash::FxHashMap;

/// How many open tags a search goes through one by one.
const SHALLOW: usize = limits::MARKUP_DEPTH;

/// The start tags that wait for their end tags, outermost first.
#[derive(Default)]
pub(super) struct OpenTags<'a> {
    tags: Vec<(&'a str, Span)>,
    /// How often each lower-cased name is open beyond [`SHALLOW`]. Splitting a file into blocks sets no
    /// limit on depth, since there every `<br>` stays open; this keeps its stray end tags cheap.
    deep_names: FxHashMap<String, usize>,
}

impl<'a> OpenTags<'a> {
    pub fn len(&self) -> usize {
        self.tags.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn innermost(&self) -> Option<&'a str> {
        self.tags.last().map(|&(name, _)| name)
    }

    pub fn push(&mut self, name: &'a str, span: Span) {
        if self.len() >= SHALLOW {
            *self.deep_names.entry(name.to_lowercase()).or_default() += 1;
        }
        self.tags.push((name, span));
    }

    pub fn pop_deeper_than(&mut self, depth: usize) -> Option<(&'a str, Span)> {
        let tag = (self.len() > depth).then(|| self.tags.pop()).flatten()?;
        if self.len() >= SHALLOW {
            self.deep_names.entry(tag.0.to_lowercase()).and_modify(|count| *count -= 1);
        }
        Some(tag)
    }

    /// The depth of the innermost open tag called `name`, whatever its case.
    pub fn find(&self, name: &str) -> Option<usize> {
        let is_deep = || self.deep_names.get(&name.to_lowercase()).is_some_and(|&count| count > 0);
        let candidates = if self.len() <= SHALLOW || is_deep() { &self.tags } else { &self.tags[..SHALLOW] };
        fn lower_case(name: &str) -> impl Iterator<Item = char> {
            name.chars().flat_map(char::to_lowercase)
        }
        candidates.iter().rposition(|&(open, _)| open == name || lower_case(open).eq(lower_case(name)))
    }
}
