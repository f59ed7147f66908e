//! The text and the tree of a file, kept between calls under a number that JavaScript holds: `js/parsed-file.ts`.
//!
//! A host calls `parse` and then, nearly always, compiles the script and the template of that same file. So its
//! text crosses once and its template is parsed once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use olivine_base::{Target, limits};
use olivine_template::Arena;
use olivine_template::ast::Root;

struct Storage {
    arena: Arena,
    text: String,
}

type Template<'a> = Option<&'a Root<'a>>;

self_cell::self_cell!(
    struct Tree {
        owner: Storage,
        #[not_covariant]
        dependent: Template,
    }
);

/// Stands for the options that a tree was parsed with: their flags, and the target.
pub(crate) type ParseKey = (u32, Target);

/// A file, and the tree of its template.
pub struct ParsedFile {
    id: u32,
    tree: Tree,
    /// `None` if the tree cannot be used, or no longer can.
    key: Cell<Option<ParseKey>>,
}

impl ParsedFile {
    fn is_small(&self) -> bool {
        let Storage { arena, text } = self.tree.borrow_owner();
        arena.capacity() + text.len() <= limits::KEPT_BYTES
    }
}

thread_local! {
    /// One file is held at a time, and gives its memory to the next.
    static HELD: RefCell<Option<Rc<ParsedFile>>> = const { RefCell::new(None) };
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

/// Holds `text` from now on, with the tree that `parse` makes of it. `parse` is also given the number that the file
/// is held under. A huge file is not held.
pub(crate) fn hold(
    text: String,
    key: Option<ParseKey>,
    parse: impl for<'a> FnOnce(&'a Arena, &'a str, u32) -> Template<'a>,
) {
    // A reply's numbers have to be small integers in JavaScript.
    let id = (LAST_ID.get() + 1) % (1 << 30);
    LAST_ID.set(id);
    // A callback may parse another file while the last one is being compiled, which then keeps its memory.
    let last = HELD.take().and_then(Rc::into_inner);
    let mut arena = last.map(|file| file.tree.into_owner().arena).unwrap_or_default();
    arena.reset();
    let tree = Tree::new(Storage { arena, text }, |storage| parse(&storage.arena, &storage.text, id));
    let file = ParsedFile { id, tree, key: Cell::new(key) };
    HELD.replace(file.is_small().then(|| Rc::new(file)));
}

/// Runs `work` on the file with this number, if that is still held.
pub fn with_held<R>(id: u32, work: impl FnOnce(Source) -> R) -> Option<R> {
    let file = HELD.with_borrow(Clone::clone).filter(|file| file.id == id)?;
    let result = work(Source::Parsed(&file));
    HELD.with_borrow_mut(|held| held.take_if(|file| !file.is_small()));
    Some(result)
}

/// What a call compiles.
#[derive(Clone, Copy)]
pub enum Source<'s> {
    /// A text that was sent with the call.
    Text(&'s str),
    /// The file that is held.
    Parsed(&'s ParsedFile),
}

impl<'s> Source<'s> {
    pub(crate) fn text(self) -> &'s str {
        match self {
            Self::Text(text) => text,
            Self::Parsed(file) => &file.tree.borrow_owner().text,
        }
    }

    /// The template of the file, if its tree is at hand and was parsed with a key that `fits`.
    pub(crate) fn template(self, fits: impl FnOnce(ParseKey) -> bool) -> Option<ParsedTemplate<'s>> {
        let Self::Parsed(file) = self else { return None };
        let has_root = file.tree.with_dependent(|_, root| root.is_some());
        (has_root && file.key.get().is_some_and(fits)).then_some(ParsedTemplate(file))
    }
}

/// A file that has a template whose tree has not been transformed.
pub(crate) struct ParsedTemplate<'s>(&'s ParsedFile);

impl ParsedTemplate<'_> {
    pub fn read<R>(self, work: impl for<'a> FnOnce(&'a Arena, &'a Root<'a>) -> R) -> R {
        self.0
            .tree
            .with_dependent(|storage, root| work(&storage.arena, root.expect("`template` has checked")))
    }

    /// Like [`read`](Self::read), for work that changes the tree, which no later call then gets.
    pub fn use_up<R>(self, work: impl for<'a> FnOnce(&'a Arena, &'a Root<'a>) -> R) -> R {
        self.0.key.set(None);
        self.read(work)
    }
}
