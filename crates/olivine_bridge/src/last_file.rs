//! The text and the tree of the file that this thread parsed last.
//!
//! A host calls `parse` and then, nearly always, compiles the script and the template of that same file. Its text
//! crosses the first time with a ticket, and then as that ticket alone: `js/last-source.ts` is the other end.
//! JavaScript holds no native tree between the calls, so without this the template would be parsed for each.

use std::cell::Cell;
use std::rc::Rc;

use olivine_base::limits;
use olivine_template::Arena;
use olivine_template::ast::Root;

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

struct Kept {
    file: File,
    ticket: f64,
    /// `None` if the tree cannot be used.
    key: Option<ParseKey>,
}

thread_local! {
    /// It is taken out while in use, since a callback may parse another file.
    static LAST: Cell<Option<Kept>> = const { Cell::new(None) };
}

fn keep(kept: Kept) {
    let Storage { arena, source } = kept.file.borrow_owner();
    if arena.capacity() + source.len() <= limits::KEPT_BYTES {
        LAST.set(Some(kept));
    }
}

/// Keeps `source` under `ticket`, with the tree that `parse` makes of it.
pub(crate) fn remember(
    source: String,
    ticket: f64,
    key: Option<ParseKey>,
    parse: impl for<'a> FnOnce(&'a Arena, &'a str) -> Template<'a>,
) {
    let mut arena = LAST.take().map(|kept| kept.file.into_owner().arena).unwrap_or_default();
    arena.reset();
    let storage = Storage { arena, source: Rc::new(source) };
    keep(Kept { file: File::new(storage, |storage| parse(&storage.arena, &storage.source)), ticket, key });
}

/// The `text` if it was sent, or else that of `ticket` if it is still kept.
pub fn sent_or_kept(text: Option<String>, ticket: f64) -> Option<Rc<String>> {
    if let Some(text) = text {
        return Some(Rc::new(text));
    }
    let kept = LAST.take()?;
    let source = (kept.ticket == ticket).then(|| Rc::clone(&kept.file.borrow_owner().source));
    keep(kept);
    source
}

/// What a caller does with the kept tree.
#[derive(PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    /// This uses the tree up.
    Transform,
}

/// Runs `work` on the kept tree, if `source` is the very text that was kept and its key `fits`.
pub(crate) fn with_template<R>(
    source: &str,
    access: Access,
    fits: impl FnOnce(ParseKey) -> bool,
    work: impl for<'a> FnOnce(&'a Arena, &'a Root<'a>) -> R,
) -> Option<R> {
    let mut kept = LAST.take()?;
    let mut result = None;
    if std::ptr::eq(kept.file.borrow_owner().source.as_str(), source) && kept.key.is_some_and(fits) {
        result = kept.file.with_dependent(|storage, root| root.map(|root| work(&storage.arena, root)));
        kept.key = kept.key.filter(|_| access == Access::Read);
    }
    keep(kept);
    result
}
