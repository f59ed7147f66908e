use std::cell::Cell;
use std::fmt;

use crate::arena::{Arena, ArenaVec};

/// The children or the props of a node: a slice in the arena that can be edited through `&self`.
pub struct List<'a, T>(Cell<&'a [Cell<T>]>);

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self(Cell::new(&[]))
    }
}

impl<'a, T: Copy> List<'a, T> {
    /// A list of copies of `items`.
    #[inline]
    pub fn new(arena: &'a Arena, items: &[T]) -> Self {
        Self::wrap(arena.alloc_slice_copy(items))
    }

    /// A list of what `items` yields.
    pub fn collect(arena: &'a Arena, items: impl IntoIterator<Item = T>) -> Self {
        Self::wrap(ArenaVec::from_iter_in(items, &arena).into_arena_slice_mut())
    }

    #[inline]
    fn wrap(items: &'a mut [T]) -> Self {
        Self(Cell::new(Cell::from_mut(items).as_slice_of_cells()))
    }

    /// The items, each of which can be replaced.
    #[inline]
    pub fn cells(&self) -> &'a [Cell<T>] {
        self.0.get()
    }

    /// The items.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone + use<'a, T> {
        self.cells().iter().map(Cell::get)
    }

    /// How many items there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.cells().len()
    }

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    /// The item at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.cells().get(index).map(Cell::get)
    }

    /// The item, if there is exactly one.
    #[inline]
    pub fn only(&self) -> Option<T> {
        self.get(0).filter(|_| self.len() == 1)
    }

    /// Takes on the items of `other`.
    #[inline]
    pub fn set(&self, other: Self) {
        self.0.set(other.cells());
    }

    /// Adds an item at the end. This copies the list.
    pub fn push(&self, arena: &'a Arena, item: T) {
        self.set(Self::collect(arena, self.iter().chain([item])));
    }

    /// Keeps the first `len` items.
    #[inline]
    pub fn truncate(&self, len: usize) {
        self.0.set(&self.cells()[..len.min(self.len())]);
    }

    /// Keeps the items that pass `keep`.
    pub fn retain(&self, mut keep: impl FnMut(T) -> bool) {
        let cells = self.cells();
        let kept =
            self.iter().filter(|&item| keep(item)).zip(cells).map(|(item, cell)| cell.set(item)).count();
        self.truncate(kept);
    }

    /// Removes the item at `index`, and returns it.
    pub fn remove(&self, index: usize) -> Option<T> {
        let removed = self.get(index)?;
        for pair in self.cells()[index..].windows(2) {
            pair[0].set(pair[1].get());
        }
        self.truncate(self.len() - 1);
        Some(removed)
    }

    /// Another list of the same cells.
    pub(crate) fn share(&self) -> Self {
        Self(Cell::new(self.cells()))
    }

    /// Empties this list into a new one.
    pub(crate) fn take(&self) -> Self {
        Self(Cell::new(self.0.take()))
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for List<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
