use std::cell::Cell;

use olivine_template::Arena;

/// An arena that has grown past this size is freed, so that one huge file does not pin its memory.
const MOST_KEPT_BYTES: usize = 8 << 20;

thread_local! {
    static SPARE: Cell<Option<Arena>> = const { Cell::new(None) };
}

/// Lends `work` an empty arena, which this thread reuses from one call to the next.
pub fn with_arena<R>(work: impl FnOnce(&Arena) -> R) -> R {
    // A hook that compiles something else finds no spare, and gets an arena of its own.
    let mut arena = SPARE.take().unwrap_or_default();
    let result = work(&arena);
    if arena.capacity() <= MOST_KEPT_BYTES {
        arena.reset();
        SPARE.set(Some(arena));
    }
    result
}
