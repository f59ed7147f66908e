//! The tree of the file that this thread parsed last.
//!
//! A host calls `parse` and then, nearly always, compiles the template of that same file. JavaScript holds no
//! native tree between the two calls, so without this the template would be parsed twice.

use std::cell::Cell;
use std::rc::Rc;

use olivine_template::Arena;
use olivine_template::ast::Root;

/// A larger file is not kept, so that it does not pin its memory.
const MOST_KEPT_BYTES: usize = 8 << 20;

struct Storage {
    arena: Arena,
    source: Rc<String>,
}

type Template<'a> = Option<&'a Root<'a>>;

self_cell::self_cell!(
    struct File {
        owner: Storage,
        #[not_covariant]
        dependent: Template,
    }
);

/// Stands for the options that a tree was parsed with.
pub(crate) type ParseKey = u32;

thread_local! {
    /// The key is `None` if the tree cannot be used, and the file is only kept for its arena.
    static LAST: Cell<Option<(Option<ParseKey>, File)>> = const { Cell::new(None) };
}

fn keep(key: Option<ParseKey>, file: File) {
    let Storage { arena, source } = file.borrow_owner();
    if arena.capacity() + source.len() <= MOST_KEPT_BYTES {
        LAST.set(Some((key, file)));
    }
}

/// Keeps the tree that `parse` makes of `source`.
pub(crate) fn remember(
    source: Rc<String>,
    key: Option<ParseKey>,
    parse: impl for<'a> FnOnce(&'a Arena, &'a str) -> Template<'a>,
) {
    let mut arena = LAST.take().map(|(_, file)| file.into_owner().arena).unwrap_or_default();
    arena.reset();
    keep(key, File::new(Storage { arena, source }, |storage| parse(&storage.arena, &storage.source)));
}

/// Runs `compile` on the kept tree, if that is the template of `source`. This uses the tree up.
pub(crate) fn compile<R>(
    source: &str,
    key: ParseKey,
    compile: impl for<'a> FnOnce(&'a Arena, &'a Root<'a>) -> R,
) -> Option<R> {
    let (kept_key, file) = LAST.take()?;
    if kept_key != Some(key) || *file.borrow_owner().source != source {
        keep(kept_key, file);
        return None;
    }
    let result = file.with_dependent(|storage, root| root.map(|root| compile(&storage.arena, root)));
    keep(None, file);
    result
}
