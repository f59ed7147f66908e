//! The state of the walk for one component, and its limits.

use std::rc::Rc;

use indexmap::IndexSet;
use olivine_base::limits::{self, TYPE_DEPTH, TYPE_STEPS};
use olivine_base::{Span, Target, stack};
use oxc_allocator::Allocator;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::doubts::Doubts;
use super::found::{Members, Scope, Scoped};
use crate::types::cache::TypeCache;
use crate::types::store::TypeStore;
use crate::types::syntax::model::{Kind, Type};
use crate::types::syntax::outline::Outline;

pub(super) const CIRCULAR: &str = "This type is defined in terms of itself.";

/// Why a type could not be resolved.
pub struct Failure {
    pub message: Box<str>,
    pub span: Span,
    /// The file that `span` is in, unless it is the component.
    pub path: Option<Box<str>>,
    /// Past a limit the compilation ends. Other failures only make the type of one prop unknown.
    pub is_limit: bool,
}

pub type Resolution<T> = Result<T, Failure>;

pub struct Walk<'t> {
    pub(super) arena: &'t Allocator,
    pub(super) store: &'t TypeStore,
    pub(super) cache: &'t TypeCache,
    pub(super) global_files: &'t [String],
    pub(super) target: Target,
    /// The place of `<script setup>`.
    pub(super) setup: Span,
    pub(super) root: &'t Scope<'t>,
    /// The files that were read, in order.
    pub dependencies: IndexSet<&'t str, FxBuildHasher>,
    /// The tsconfig and package files that decided where those were found.
    pub configs: Vec<String>,
    /// The types that became unknown for want of a module, each with its specifier.
    pub missing_imports: Vec<(Span, &'t str)>,
    /// Such a specifier, until the walk is back in the component.
    pub(super) missing_import: Option<&'t str>,
    pub doubts: Doubts<'t>,
    /// The place of the type that a macro is asking about.
    pub(super) asked: Span,
    pub(super) imported: FxHashMap<(*const Outline, &'t str), &'t Scope<'t>>,
    pub(super) known_members: FxHashMap<*const Type, Rc<Members<'t>>>,
    /// The places of the types that are being resolved, outermost first.
    stack: Vec<(*const Outline, u32, u32)>,
    steps: usize,
    /// Inside the type of one prop, a base type that cannot be resolved is skipped.
    pub(super) is_inferring: bool,
    /// Leave out the parts and bases that cannot be resolved.
    pub(super) skips_unresolved_parts: bool,
}

impl<'t> Walk<'t> {
    pub fn new(
        arena: &'t Allocator,
        store: &'t TypeStore,
        cache: &'t TypeCache,
        global_files: &'t [String],
        target: Target,
        setup: Span,
    ) -> Self {
        Self {
            arena,
            store,
            cache,
            global_files,
            target,
            setup,
            root: arena.alloc(Scope::of_file(&store.component)),
            dependencies: IndexSet::default(),
            missing_imports: Vec::new(),
            missing_import: None,
            doubts: Doubts::default(),
            asked: setup,
            imported: FxHashMap::default(),
            known_members: FxHashMap::default(),
            stack: Vec::with_capacity(16),
            steps: 0,
            is_inferring: false,
            skips_unresolved_parts: false,
            configs: Vec::new(),
        }
    }

    pub(super) fn note_missing_import(&mut self, at: Span) {
        self.missing_imports.extend(self.missing_import.take().map(|specifier| (at, specifier)));
    }

    /// Runs `step` one level further into the resolution of `at`.
    pub(super) fn nested<T>(
        &mut self,
        at: Scoped<'t>,
        step: impl FnOnce(&mut Self) -> Resolution<T>,
    ) -> Resolution<T> {
        self.spend(1, at)?;
        if self.stack.len() >= TYPE_DEPTH
            || matches!(at.ty.kind, Kind::TooDeep)
            || (self.stack.len() > 8 && !stack::has_room(0))
        {
            return Err(self.too_deep(at));
        }
        self.stack.push((at.scope.file, at.ty.span.start, at.ty.span.end));
        let result = step(self);
        self.stack.pop();
        result
    }

    #[cold]
    fn too_deep(&self, at: Scoped<'t>) -> Failure {
        let distinct: IndexSet<_, FxBuildHasher> = self.stack.iter().collect();
        if distinct.len() * 4 < self.stack.len() {
            return self.failure(CIRCULAR, at);
        }
        let error = match stack::has_room(0) {
            true => limits::too_deep("Types", TYPE_DEPTH, at.ty.span),
            false => stack::too_deep("Types", self.stack.len(), at.ty.span),
        };
        Failure { is_limit: true, ..self.failure(&error.message, at) }
    }

    pub(super) fn spend(&mut self, steps: usize, at: Scoped<'t>) -> Resolution<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= TYPE_STEPS {
            return Ok(());
        }
        let message = format!("Resolving this type takes more than the limit of {TYPE_STEPS} steps.");
        Err(Failure { is_limit: true, ..self.failure(&message, at) })
    }

    pub(super) fn failure(&self, message: &str, at: Scoped<'t>) -> Failure {
        self.failure_at(message, at.ty.span, at.scope)
    }

    pub(super) fn failure_at(&self, message: &str, span: Span, scope: &Scope) -> Failure {
        let is_local = std::ptr::eq(scope.file, self.root.file);
        Failure {
            message: message.into(),
            span,
            path: (!is_local).then(|| scope.file.path.clone()),
            is_limit: false,
        }
    }
}
