//! Hosts pass one file's text to `parse`, `compileScript` and `compileTemplate` in turn. It crosses the first
//! time with a ticket, and then as that ticket alone. `js/last-source.ts` is the other end.

use std::cell::RefCell;
use std::rc::Rc;

thread_local! {
    static LAST: RefCell<Option<(f64, Rc<String>)>> = const { RefCell::new(None) };
}

/// Makes `ticket` stand for `text`, until another text is kept on this thread.
pub fn keep(ticket: f64, text: String) -> Rc<String> {
    let text = Rc::new(text);
    LAST.set(Some((ticket, Rc::clone(&text))));
    text
}

/// The `text` if it was sent, or else that of `ticket` if it is still kept.
pub fn find(text: Option<String>, ticket: f64) -> Option<Rc<String>> {
    let kept = || LAST.with_borrow(|last| last.clone().filter(|last| last.0 == ticket));
    text.map(Rc::new).or_else(|| Some(kept()?.1))
}
