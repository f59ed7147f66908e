//! What a back end works out about nodes, kept beside the tree.

use std::cell::Cell;

use crate::arena::{Arena, ArenaExt, ArenaVec};

/// Most templates have fewer nodes.
const USUAL_NODES: usize = 16;

/// A node's row in a [`NodeTable`]. The table gives it out, so that nodes built by hand get one too.
#[derive(Debug)]
pub(crate) struct NodeId(Cell<u32>);

impl NodeId {
    pub const fn unset() -> Self {
        Self(Cell::new(u32::MAX))
    }
}

#[derive(Debug)]
pub(crate) struct NodeTable<'a, T> {
    /// Each row names its node, since an id may have come from another table.
    rows: ArenaVec<'a, (&'a NodeId, T)>,
}

impl<'a, T: Copy + Default> NodeTable<'a, T> {
    pub fn new(arena: &'a Arena) -> Self {
        Self { rows: arena.vec(USUAL_NODES) }
    }

    #[inline]
    pub fn get(&self, id: &NodeId) -> Option<&T> {
        self.rows.get(id.0.get() as usize).filter(|row| std::ptr::eq(row.0, id)).map(|row| &row.1)
    }

    #[inline]
    pub fn entry(&mut self, id: &'a NodeId) -> &mut T {
        if self.get(id).is_none() {
            id.0.set(self.rows.len() as u32);
            self.rows.push((id, T::default()));
        }
        &mut self.rows[id.0.get() as usize].1
    }
}
