use std::cell::Cell;

use olivine_base::limits;
use olivine_template::Arena;

thread_local! {
    static SPARE: Cell<Option<Arena>> = const { Cell::new(None) };
}

/// Lends `work` an empty arena, which this thread reuses from one call to the next.
pub fn with_arena<R>(work: impl FnOnce(&Arena) -> R) -> R {
    // A hook that compiles something else finds no spare, and gets an arena of its own.
    let mut arena = SPARE.take().unwrap_or_default();
    let result = work(&arena);
    if arena.capacity() <= limits::KEPT_BYTES {
        arena.reset();
        SPARE.set(Some(arena));
    }
    result
}
