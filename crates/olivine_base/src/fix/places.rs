//! Collects the places where fixes apply.
//!
//! Fixes are asked for deep inside every compiler, and only tools want the places. So the list belongs to the
//! thread, and no compiler has to carry it.

use std::cell::RefCell;

use super::{Fix, Fixes};
use crate::span::Span;
use crate::trap::Trap;

/// A place where a fix changes the output, or would if it were on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// The fix.
    pub fix: Fix,
    /// The construct that the official compiler gets wrong.
    pub span: Span,
}

impl Place {
    /// The warning for a place whose fix is off.
    fn into_trap(self) -> Trap {
        let (name, official) = (self.fix.name(), self.fix.description().official);
        Trap { name, span: self.span, message: format!("{official} The fix for this is turned off.") }
    }
}

thread_local! {
    static PLACES: RefCell<Option<Vec<Place>>> = const { RefCell::new(None) };
}

#[cold]
pub(crate) fn note(fix: Fix, span: Span) {
    PLACES.with_borrow_mut(|places| places.iter_mut().for_each(|places| places.push(Place { fix, span })));
}

/// Runs `compile`, and gives the places that it met on this thread: each once, in the order of the source.
pub fn record<R>(compile: impl FnOnce() -> R) -> (R, Vec<Place>) {
    /// Ends the recording after a panic too.
    struct Outer(Option<Vec<Place>>);
    impl Drop for Outer {
        fn drop(&mut self) {
            PLACES.set(self.0.take());
        }
    }
    let _outer = Outer(PLACES.replace(Some(Vec::new())));
    let result = compile();
    let mut places = PLACES.take().unwrap_or_default();
    places.sort_by_key(|place| (place.span.start, place.fix));
    places.dedup_by_key(|place| (place.span.start, place.fix));
    (result, places)
}

/// A warning for each place in what `compile` compiles whose fix is off. With every fix on, it is not run.
pub fn unfixed<R>(off: Fixes, compile: impl FnOnce() -> R) -> Vec<Trap> {
    if off.is_empty() {
        return Vec::new();
    }
    let places = record(compile).1.into_iter();
    places.filter(|place| off.contains(place.fix)).map(Place::into_trap).collect()
}

/// Runs `compile` on a block that starts `offset` bytes into the file, and whose spans count from its own start.
pub fn shifted<R>(offset: u32, compile: impl FnOnce() -> R) -> R {
    let before = PLACES.with_borrow(|places| places.as_ref().map(Vec::len));
    let result = compile();
    if let Some(before) = before {
        PLACES.with_borrow_mut(|places| {
            places
                .iter_mut()
                .flat_map(|all| &mut all[before..])
                .for_each(|it| it.span = it.span.shifted(offset));
        });
    }
    result
}
