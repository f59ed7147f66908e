//! Where the work on a type stands: its place, for errors, and how near it is to the limits.

use std::cell::Cell;

use olivine_base::limits::{self, TYPE_DEPTH, TYPE_STEPS};
use olivine_base::{Span, stack};
use oxc_allocator::Allocator;

use super::syntax::symbols::Symbols;

/// Why a type was not worked out.
pub struct TypeError<'t> {
    pub kind: ErrorKind,
    pub message: String,
    pub file: &'t Symbols,
    pub span: Span,
    /// Whether it is about the base of an interface, which `@vue-ignore` would leave out.
    pub is_in_base: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// The reader whose rules are followed reports an error too.
    Invalid,
    /// TypeScript's checker could tell.
    NeedsChecker,
    /// It depends on a type parameter of the component.
    Generic,
    /// This ends the compilation, where another error may only leave one prop unchecked.
    Limit,
}

pub type TypeResult<'t, T> = Result<T, Box<TypeError<'t>>>;

pub const CIRCULAR: &str = "This type is defined in terms of itself.";

pub struct Context<'t> {
    pub arena: &'t Allocator,
    /// The type that is being worked out.
    pub place: Cell<(&'t Symbols, Span)>,
    /// How many steps the limit counts for each level.
    cost_of_level: usize,
    depth: Cell<usize>,
    steps: Cell<usize>,
}

impl<'t> Context<'t> {
    pub fn new(arena: &'t Allocator, file: &'t Symbols, cost_of_level: usize) -> &'t Self {
        arena.alloc(Self {
            arena,
            place: Cell::new((file, Span::at(0))),
            cost_of_level,
            depth: Cell::new(0),
            steps: Cell::new(0),
        })
    }

    pub fn keep<T: Copy>(&self, items: &[T]) -> &'t [T] {
        self.arena.alloc_slice_copy(items)
    }

    #[cold]
    fn error<T>(&self, kind: ErrorKind, message: &str) -> TypeResult<'t, T> {
        let (file, span) = self.place.get();
        Err(Box::new(TypeError { kind, message: message.to_owned(), file, span, is_in_base: false }))
    }

    pub fn invalid<T>(&self, message: &str) -> TypeResult<'t, T> {
        self.error(ErrorKind::Invalid, message)
    }

    /// `step` is the subject of a sentence, such as "Comparing generic functions".
    pub fn needs_checker<T>(&self, step: &str) -> TypeResult<'t, T> {
        self.error(ErrorKind::NeedsChecker, &[step, " takes TypeScript's checker."].concat())
    }

    pub fn generic<T>(&self) -> TypeResult<'t, T> {
        self.error(ErrorKind::Generic, "Its keys depend on a type parameter of the component.")
    }

    /// Runs `step` one level deeper.
    pub fn nested<T>(&self, step: impl FnOnce() -> TypeResult<'t, T>) -> TypeResult<'t, T> {
        self.spend(self.cost_of_level)?;
        if self.is_deepest() {
            return self.too_deep();
        }
        self.depth.update(|it| it + 1);
        let result = step();
        self.depth.update(|it| it - 1);
        result
    }

    pub fn is_deepest(&self) -> bool {
        self.depth.get() >= TYPE_DEPTH || (self.depth.get() > 8 && !stack::has_room(0))
    }

    pub fn too_deep<T>(&self) -> TypeResult<'t, T> {
        let error = match stack::has_room(0) {
            true => limits::too_deep("Types", TYPE_DEPTH, Span::at(0)),
            false => stack::too_deep("Types", self.depth.get(), Span::at(0)),
        };
        self.error(ErrorKind::Limit, &error.message)
    }

    pub fn spend(&self, steps: usize) -> TypeResult<'t, ()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() <= TYPE_STEPS {
            return Ok(());
        }
        self.error(
            ErrorKind::Limit,
            &format!("Resolving this type takes more than the limit of {TYPE_STEPS} steps."),
        )
    }
}
