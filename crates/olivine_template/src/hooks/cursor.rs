//! Where the walk is in the tree.

use rustc_hash::FxHashMap;

use crate::ast::{Children, Node, Root};

/// Most templates have fewer nodes.
const USUAL_NODES: usize = 48;

pub(crate) struct Cursor<'a> {
    pub root: &'a Root<'a>,
    /// One entry for each list of children that is being walked.
    pub levels: Vec<Siblings<'a>>,
    /// The node that a user's transform is being called for.
    pub(crate) hooked_node: Option<Node<'a>>,
    pub(crate) handles: Vec<Node<'a>>,
    handles_by_address: FxHashMap<usize, u32>,
}

impl<'a> Cursor<'a> {
    pub fn new(root: &'a Root<'a>) -> Self {
        let levels = Vec::with_capacity(16);
        Self {
            root,
            levels,
            hooked_node: None,
            handles: Vec::new(),
            handles_by_address: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn siblings(&mut self) -> &mut Siblings<'a> {
        self.levels.last_mut().expect("only the root has no parent")
    }

    pub(crate) fn handle(&mut self, node: Node<'a>) -> u32 {
        if self.handles.is_empty() {
            self.handles.reserve(USUAL_NODES);
            self.handles_by_address.reserve(USUAL_NODES);
        }
        *self.handles_by_address.entry(node.address()).or_insert_with(|| {
            self.handles.push(node);
            self.handles.len() as u32 - 1
        })
    }
}

/// The position in one list of children.
///
/// Removing a node leaves a gap between the visited nodes and the rest, which each later step moves
/// along. So a long chain of `v-else-if`s, each of which leaves the list, costs linear time.
pub(crate) struct Siblings<'a> {
    pub parent: Node<'a>,
    list: &'a Children<'a>,
    /// How many visited nodes remain, the current one last.
    kept: usize,
    next: usize,
    /// The key for the next branch of a `v-if` in this list.
    pub next_branch_key: u32,
}

impl<'a> Siblings<'a> {
    pub fn new(parent: Node<'a>, list: &'a Children<'a>) -> Self {
        Self { parent, list, kept: 0, next: 0, next_branch_key: 0 }
    }

    /// Moves to the next node.
    #[inline]
    pub fn advance(&mut self) -> Option<Node<'a>> {
        let cells = self.list.cells();
        let Some(node) = cells.get(self.next).map(|cell| cell.get()) else {
            self.list.truncate(self.kept);
            return None;
        };
        cells[self.kept].set(node);
        (self.kept, self.next) = (self.kept + 1, self.next + 1);
        Some(node)
    }

    pub fn index(&self) -> usize {
        self.kept.saturating_sub(1)
    }

    /// All the nodes of the list.
    pub fn iter(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.list
            .iter()
            .take(self.kept)
            .chain(self.list.cells().iter().skip(self.next).map(|cell| cell.get()))
    }

    /// The nodes before the current one, the nearest first.
    pub fn earlier(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.list.cells()[..self.index().min(self.list.len())].iter().rev().map(|cell| cell.get())
    }

    /// Whether there is nothing but comments and white space beside the current node.
    pub fn is_alone(&self) -> bool {
        let later = self.list.cells().iter().skip(self.next).map(|cell| cell.get());
        self.earlier().chain(later).all(Node::is_blank)
    }

    pub fn current(&self) -> Option<Node<'a>> {
        self.list.get(self.index())
    }

    pub fn set_current(&self, node: Node<'a>) {
        if let Some(cell) = self.list.cells().get(self.index()) {
            cell.set(node);
        }
    }

    /// Removes the current node and the `count` nodes before it.
    pub fn drop_current(&mut self, count: usize) {
        self.kept = self.kept.saturating_sub(1 + count);
    }

    /// Closes the gap, so that users' transforms can read and edit the list.
    pub fn settle(&mut self) {
        if self.kept < self.next {
            let cells = self.list.cells();
            let rest = cells.get(self.next..).unwrap_or_default();
            cells.iter().skip(self.kept).zip(rest).for_each(|(to, from)| to.set(from.get()));
            self.list.truncate(self.kept + rest.len());
            self.next = self.kept;
        }
    }

    fn position(&self, node: Node<'a>) -> Option<usize> {
        let is_node = |other: Node<'a>| other.address() == node.address();
        if self.list.get(self.index()).is_some_and(is_node) {
            Some(self.index())
        } else {
            self.list.iter().position(is_node)
        }
    }

    /// Removes any node from a settled list.
    pub fn remove(&mut self, node: Node<'a>) -> bool {
        let Some(index) = self.position(node) else { return false };
        self.list.remove(index);
        if index < self.kept {
            (self.kept, self.next) = (self.kept - 1, self.next - 1);
        }
        true
    }

    /// Replaces any node of a settled list.
    pub fn replace(&self, old: Node<'a>, new: Node<'a>) -> bool {
        self.position(old).map(|index| self.list.cells()[index].set(new)).is_some()
    }
}
