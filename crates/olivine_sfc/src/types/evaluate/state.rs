//! The evaluator's state for one component: thunks, objects and limits.

use indexmap::IndexSet;
use olivine_base::limits::{self, TYPE_DEPTH, TYPE_STEPS};
use olivine_base::{Span, stack};
use oxc_allocator::Allocator;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ty::{
    Arity, Binding, Element, Entity, Lazy, Meaning, Names, Object, ObjectId, Scope, Source, Thunk, Ty,
};
use crate::types::cache::TypeCache;
use crate::types::store::CompleteStore;
use crate::types::syntax::model::Type;
use crate::types::syntax::symbols::Symbols;

/// Why a type was not worked out.
pub struct Refusal<'t> {
    pub cause: Cause,
    /// A sentence that names the step.
    pub message: String,
    pub file: &'t Symbols,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// TypeScript would report an error too.
    Wrong,
    /// TypeScript could tell.
    Unsure,
    /// It depends on a type parameter of the component.
    Generic,
    Limit,
}

pub type Outcome<'t, T> = Result<T, Box<Refusal<'t>>>;

/// The types that have been seen in the place of an `infer` name.
#[derive(Default)]
pub(super) struct Candidates<'t> {
    pub covariant: Vec<Ty<'t>>,
    pub contravariant: Vec<Ty<'t>>,
    pub constraint: Option<Ty<'t>>,
}

/// What a union or an object costs beside its parts, in the steps that the limit counts.
const STEP_WEIGHT: usize = 8;

pub struct Evaluator<'t> {
    pub(super) arena: &'t Allocator,
    pub(super) store: &'t CompleteStore,
    pub(super) cache: &'t TypeCache,
    /// Those of the `globalTypeFiles` option.
    pub(super) global_files: &'t [String],
    pub(super) root: &'t Scope<'t>,
    /// The files that were read, in order.
    pub dependencies: IndexSet<&'t str, FxBuildHasher>,
    /// The tsconfig and package files that decided where those were found.
    pub configs: Vec<String>,
    pub(super) thunks: Vec<Thunk<'t>>,
    pub(super) objects: Vec<Object<'t>>,
    /// By the address of a declaration and the arguments that it was given. A value has no list of them.
    pub(super) instances: FxHashMap<(usize, Option<&'t [Lazy]>), Lazy>,
    /// What a name means in a block, by the address of that. The global one is at 0.
    pub(super) entities: FxHashMap<(usize, &'t str, Meaning), Option<Entity<'t>>>,
    pub(super) inferences: Vec<Candidates<'t>>,
    /// The pairs that are being compared. Met again, they count as assignable.
    pub(super) assumptions: Vec<(Ty<'t>, Ty<'t>)>,
    /// The type that is being worked out, for errors.
    pub(super) place: (&'t Symbols, Span),
    /// Whether `$props` was read, which has more than the props of a component.
    pub(super) has_read_instance_props: bool,
    /// Leave out the parts and bases that take TypeScript's checker.
    pub(super) skips_unsure_parts: bool,
    depth: usize,
    steps: usize,
}

impl<'t> Evaluator<'t> {
    pub fn new(
        arena: &'t Allocator,
        store: &'t CompleteStore,
        cache: &'t TypeCache,
        global_files: &'t [String],
    ) -> Self {
        let file = &store.component;
        Self {
            arena,
            store,
            cache,
            global_files,
            root: arena.alloc(Scope { file, parent: None, names: Names::Block(&file.top) }),
            dependencies: IndexSet::default(),
            thunks: Vec::new(),
            objects: Vec::new(),
            instances: FxHashMap::default(),
            entities: FxHashMap::default(),
            inferences: Vec::new(),
            assumptions: Vec::new(),
            place: (file, Span::at(0)),
            has_read_instance_props: false,
            skips_unsure_parts: false,
            configs: Vec::new(),
            depth: 0,
            steps: 0,
        }
    }

    #[cold]
    pub(super) fn refusal(&self, cause: Cause, message: &str) -> Box<Refusal<'t>> {
        Box::new(Refusal { cause, message: message.to_owned(), file: self.place.0, span: self.place.1 })
    }

    pub(super) fn wrong<T>(&self, message: &str) -> Outcome<'t, T> {
        Err(self.refusal(Cause::Wrong, message))
    }

    /// `step` is the subject of a sentence, such as "Comparing generic functions".
    pub(super) fn unsure<T>(&self, step: &str) -> Outcome<'t, T> {
        Err(self.refusal(Cause::Unsure, &[step, " takes TypeScript's checker."].concat()))
    }

    pub(super) fn generic<T>(&self) -> Outcome<'t, T> {
        Err(self.refusal(Cause::Generic, "Its keys depend on a type parameter of the component."))
    }

    pub(super) fn circular<T>(&self) -> Outcome<'t, T> {
        self.wrong("This type is defined in terms of itself.")
    }

    /// Goes one level deeper, until [`leave`](Self::leave).
    pub(super) fn enter(&mut self) -> Outcome<'t, ()> {
        self.spend(STEP_WEIGHT)?;
        if self.depth >= TYPE_DEPTH || !stack::has_room(0) {
            return self.too_deep();
        }
        self.depth += 1;
        Ok(())
    }

    pub(super) fn leave<T>(&mut self, outcome: T) -> T {
        self.depth -= 1;
        outcome
    }

    pub(super) fn too_deep<T>(&self) -> Outcome<'t, T> {
        let error = match stack::has_room(0) {
            true => limits::too_deep("Types", TYPE_DEPTH, self.place.1),
            false => stack::too_deep("Types", self.depth, self.place.1),
        };
        Err(self.refusal(Cause::Limit, &error.message))
    }

    pub(super) fn spend(&mut self, steps: usize) -> Outcome<'t, ()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= TYPE_STEPS {
            return Ok(());
        }
        Err(self.refusal(
            Cause::Limit,
            &format!("Resolving this type takes more than the limit of {TYPE_STEPS} steps."),
        ))
    }

    pub(super) fn thunk(&mut self, thunk: Thunk<'t>) -> Lazy {
        self.thunks.push(thunk);
        Lazy(self.thunks.len() as u32 - 1)
    }

    pub(super) fn known(&mut self, ty: Ty<'t>) -> Lazy {
        self.thunk(Thunk::Known(ty))
    }

    /// A parameter that is passed on stays the same thunk, so that a generic type can meet itself again.
    pub(super) fn lazy(&mut self, ty: &'t Type, scope: &'t Scope<'t>) -> Lazy {
        match scope.parameter(ty) {
            Some(binding) if !ty.is_ignored => binding.value,
            _ => self.thunk(Thunk::Written(ty, scope)),
        }
    }

    pub(super) fn object(&mut self, source: Source<'t>) -> Ty<'t> {
        self.objects.push(Object { source, shape: None, is_being_shaped: false });
        Ty::Object(ObjectId(self.objects.len() as u32 - 1))
    }

    pub(super) fn source(&self, ty: Ty<'t>) -> Option<Source<'t>> {
        if let Ty::Object(id) = ty { Some(self.objects[id.0 as usize].source) } else { None }
    }

    pub(super) fn keep<T: Copy>(&self, items: &[T]) -> &'t [T] {
        self.arena.alloc_slice_copy(items)
    }

    pub(super) fn array(&self, item: Lazy) -> Ty<'t> {
        Ty::List(self.keep(&[Element { ty: item, arity: Arity::Rest }]), false)
    }

    pub(super) fn library(&self, name: &'t str, arguments: &'t [Lazy]) -> Ty<'t> {
        Ty::Library(self.arena.alloc((name, arguments)))
    }

    pub(super) fn some_subtype(&self, bound: Ty<'t>) -> Ty<'t> {
        if let Ty::Generic(_) = bound { bound } else { Ty::Generic(self.arena.alloc(bound)) }
    }

    pub(super) fn scope(&self, parent: &'t Scope<'t>, names: Names<'t>) -> &'t Scope<'t> {
        self.arena.alloc(Scope { file: parent.file, parent: Some(parent), names })
    }

    pub(super) fn top_scope(&self, file: &'t Symbols) -> &'t Scope<'t> {
        self.arena.alloc(Scope { file, parent: None, names: Names::Block(&file.top) })
    }

    /// A scope in which a type parameter stands for `ty`.
    pub(super) fn bind(
        &mut self,
        parent: &'t Scope<'t>,
        name: &'t str,
        constraint: Option<&'t Type>,
        ty: Ty<'t>,
    ) -> &'t Scope<'t> {
        let value = self.known(ty);
        self.scope(parent, Names::Parameter(Binding { name, value, constraint }))
    }
}

pub(super) fn address<T>(of: &T) -> usize {
    std::ptr::from_ref(of).addr()
}
