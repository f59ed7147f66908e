//! What the pass keeps while it walks the code.

use std::cell::Cell;

use crate::arena::Arena;
use crate::decision::Decision;
use crate::optimize::expressions::Read;
use crate::optimize::forms::Forms;
use crate::optimize::opt_out::OptOut;
use crate::render::Builder;
use crate::render::ir::Js;

pub(super) struct Client<'b, 'a, 'o> {
    pub arena: &'a Arena,
    pub build: &'b mut Builder<'a, 'o>,
    pub forms: Forms<'b, 'a>,
    pub opt_out: &'b OptOut,
    /// The variables of the enclosing loops and slots.
    pub variables: Vec<&'a str>,
    pub locals: Locals<'a>,
    /// The memo of the row or the component in whose states the loops here keep their rows, and how many do so.
    pub owner: Option<(&'a str, u32)>,
    pub decisions: Vec<Decision>,
}

/// The local variables of the function that evaluates the values.
#[derive(Default)]
pub(super) struct Locals<'a> {
    pub names: Vec<Js<'a>>,
    /// A read through a reactive proxy is most of what a row costs, so each is made once.
    pub reads: Vec<SharedRead<'a>>,
    pub count: usize,
    /// Whether the function is in a slot that notes its reads.
    pub notes_reads: bool,
}

pub(super) struct SharedRead<'a> {
    pub read: Read<'a>,
    /// The code of its first place. It becomes an assignment to `local` once there is a second.
    pub first: &'a Cell<Js<'a>>,
    pub local: Option<&'a str>,
}
