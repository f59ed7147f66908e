//! Collections of names that keep their order.

use rustc_hash::FxHashMap;

/// Up to this many names, a scan beats hashing and needs no table.
const SCANNED: usize = 16;

/// Distinct names, in the order of their first insertion.
#[derive(Debug, Default, Clone)]
pub struct NameSet<'a> {
    names: Vec<&'a str>,
    positions: FxHashMap<&'a str, usize>,
    filter: NameFilter,
}

/// Tells of most new names, without a search, that they are new.
#[derive(Debug, Default, Clone, Copy)]
pub struct NameFilter(u64);

impl NameFilter {
    /// Notes `name`, and tells whether it may have been noted before.
    #[inline]
    pub fn may_repeat(&mut self, name: &str) -> bool {
        let last = name.bytes().last().map_or(0, usize::from);
        let bit = 1 << ((last + name.len() * 11) % 64);
        let known = self.0;
        self.0 |= bit;
        known & bit != 0
    }
}

impl<'a> NameSet<'a> {
    /// Where `name` is in the order.
    pub fn position(&self, name: &str) -> Option<usize> {
        if self.names.len() <= SCANNED {
            self.names.iter().position(|known| *known == name)
        } else {
            self.positions.get(name).copied()
        }
    }

    /// Adds `name`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, name: &'a str) -> bool {
        if self.filter.may_repeat(name) && self.position(name).is_some() {
            return false;
        }
        if self.names.is_empty() {
            self.names.reserve(SCANNED);
        }
        self.names.push(name);
        if self.names.len() > SCANNED {
            let indexed = self.positions.len();
            self.positions.extend(self.names.iter().copied().zip(0..).skip(indexed));
        }
        true
    }

    /// Removes every name.
    pub fn clear(&mut self) {
        self.names.clear();
        self.filter = NameFilter::default();
        if !self.positions.is_empty() {
            self.positions = FxHashMap::default();
        }
    }

    /// The names, in order.
    pub fn as_slice(&self) -> &[&'a str] {
        &self.names
    }
}

impl<'a> Extend<&'a str> for NameSet<'a> {
    fn extend<I: IntoIterator<Item = &'a str>>(&mut self, names: I) {
        for name in names {
            self.insert(name);
        }
    }
}

/// The names of the open scopes, from the outermost in. A name may hide an earlier one.
#[derive(Default)]
pub(crate) struct NameStack<'a> {
    names: Vec<&'a str>,
    /// For the names past those that are scanned: the last position of each, and the one that each hides.
    innermost: FxHashMap<&'a str, usize>,
    hidden: Vec<Option<usize>>,
}

impl<'a> NameStack<'a> {
    #[inline]
    pub fn as_slice(&self) -> &[&'a str] {
        &self.names
    }

    pub fn push(&mut self, name: &'a str) {
        if self.names.len() >= SCANNED {
            self.hidden.push(self.innermost.insert(name, self.names.len()));
        }
        self.names.push(name);
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        for &name in self.names.iter().skip(len.max(SCANNED)).rev() {
            match self.hidden.pop().flatten() {
                Some(position) => self.innermost.insert(name, position),
                None => self.innermost.remove(name),
            };
        }
        self.names.truncate(len);
    }

    /// The innermost position of `name` that `is_visible`.
    #[inline]
    pub fn find(&self, name: &str, is_visible: impl Fn(&usize) -> bool) -> Option<usize> {
        let deepest = if self.names.len() > SCANNED { self.innermost.get(name).copied() } else { None };
        let scanned = &self.names[..self.names.len().min(SCANNED)];
        let hashed = std::iter::successors(deepest, |&at| self.hidden[at - SCANNED]).find(&is_visible);
        hashed.or_else(|| (0..scanned.len()).rfind(|at| scanned[*at] == name && is_visible(at)))
    }
}
