//! Works out runtime props and events from TypeScript types, with no type checker.
//!
//! Each file is copied into a small owned [`syntax`] ([`lower`], [`declarations`]) and kept in the
//! [`cache`], which finds files through [`project`]. A [`Resolver`] lives for one component. It follows names
//! ([`scope`]) to answer three questions: which members a type has ([`members`]), which strings it allows
//! ([`keys`]), and which constructors its values have ([`runtime`]).
//!
//! The answers are those of the official compiler, also where TypeScript itself knows more.

mod cache;
mod declarations;
mod keys;
mod lower;
mod members;
mod memo;
mod project;
mod prop_options;
mod runtime;
mod scope;
mod syntax;

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use olivine_base::limits::{self, TYPE_DEPTH, TYPE_STEPS};
use olivine_base::{Diagnostic, LineIndex, Span};
use oxc_allocator::Allocator;
use oxc_ast::ast::TSType;
use rustc_hash::{FxBuildHasher, FxHashMap};
use typed_arena::Arena;

use self::cache::Module;
pub use self::cache::TypeCache;
use self::lower::Lowering;
use self::members::Members;
pub use self::project::files::{FileSystem, normalize_path};
#[doc(hidden)]
pub use self::project::{Config, Ownership};
pub(crate) use self::runtime::RuntimeTypes;
use self::scope::{Scope, Scoped};
use self::syntax::{Kind, Type, TypeFile};
use crate::syntax::{Parsed, sort_like_object_keys};

/// A prop that a type declares.
pub(crate) struct TypedProp<'t> {
    pub name: &'t str,
    pub is_required: bool,
    pub types: RuntimeTypes,
}

/// Why a type could not be resolved.
struct Failure {
    message: Box<str>,
    span: Span,
    /// The file that `span` is in, unless it is the component.
    path: Option<Box<str>>,
    /// Past a limit the compilation ends. Other failures only make the type of one prop unknown.
    is_limit: bool,
}

type Resolution<T> = Result<T, Failure>;

/// Owns what a [`Resolver`] borrows, so that an invalidation on another thread cannot take it away.
pub(crate) struct Held {
    component: TypeFile,
    types: Arena<Type>,
    modules: Arena<Arc<Module>>,
    files: Arena<Arc<TypeFile>>,
}

impl Held {
    pub fn new(path: &str, scripts: &[Parsed]) -> Self {
        let component = TypeFile::of_module(path, scripts);
        Self {
            component,
            types: Arena::with_capacity(4),
            modules: Arena::with_capacity(8),
            files: Arena::with_capacity(1),
        }
    }
}

/// Resolves the types that one component hands to its macros.
pub(crate) struct Resolver<'t> {
    arena: &'t Allocator,
    held: &'t Held,
    cache: &'t TypeCache,
    global_files: &'t [String],
    root: &'t Scope<'t>,
    lowering: Lowering<'t>,
    /// The files that were read, in order.
    pub dependencies: IndexSet<&'t str, FxBuildHasher>,
    imported: FxHashMap<(*const TypeFile, &'t str), &'t Scope<'t>>,
    known_members: FxHashMap<*const Type, Rc<Members<'t>>>,
    /// The types that are being resolved, outermost first.
    stack: Vec<*const Type>,
    steps: usize,
    /// Inside the type of one prop, a base type that cannot be resolved is skipped.
    is_inferring: bool,
}

impl<'t> Resolver<'t> {
    pub fn new(
        arena: &'t Allocator,
        held: &'t Held,
        setup: Parsed<'t>,
        cache: &'t TypeCache,
        global_files: &'t [String],
    ) -> Self {
        Self {
            arena,
            held,
            cache,
            global_files,
            root: arena.alloc(Scope::of_file(&held.component)),
            lowering: Lowering::new(setup),
            dependencies: IndexSet::default(),
            imported: FxHashMap::default(),
            known_members: FxHashMap::default(),
            stack: Vec::with_capacity(16),
            steps: 0,
            is_inferring: false,
        }
    }

    /// The props that the type argument of `defineProps` declares.
    pub fn props(&mut self, argument: &TSType) -> Result<Vec<TypedProp<'t>>, Diagnostic> {
        self.answer(argument, |this, ty| {
            let members = this.members(ty)?;
            let mut props = Vec::with_capacity(members.properties.len());
            for (&name, property) in &members.properties {
                props.push(TypedProp {
                    name,
                    is_required: !property.is_optional,
                    types: this.infer_property(property)?,
                });
            }
            sort_like_object_keys(&mut props, |prop| prop.name);
            Ok(props)
        })
    }

    /// The events that the type argument of `defineEmits` declares.
    pub fn events(&mut self, argument: &TSType) -> Result<Vec<&'t str>, Diagnostic> {
        self.answer(argument, |this, ty| {
            let members = this.members(ty)?;
            if !members.calls.is_empty() && !members.properties.is_empty() {
                let message =
                    "The type of defineEmits() has both call signatures and properties. Use only one kind.";
                return Err(this.failure(message, ty));
            }
            let mut events = IndexSet::<_, FxBuildHasher>::default();
            for call in &members.calls {
                if let Some(name) = &call.first_parameter {
                    this.event_names(name, &mut events)?;
                }
            }
            let mut properties: Vec<_> = members.properties.keys().copied().collect();
            sort_like_object_keys(&mut properties, |name| name);
            Ok(properties.into_iter().chain(events).collect())
        })
    }

    /// The constructors of the values of a type.
    pub fn runtime_types(&mut self, argument: &TSType) -> Result<RuntimeTypes, Diagnostic> {
        self.answer(argument, |this, ty| this.infer(ty, false))
    }

    fn event_names(&mut self, ty: &'t Type, events: &mut IndexSet<&'t str, FxBuildHasher>) -> Resolution<()> {
        // The official compiler reads these names in the component, wherever the signature stands.
        let scoped = Scoped { ty, scope: self.root };
        let target = if matches!(ty.kind, Kind::Reference(_)) { self.follow(scoped)? } else { None };
        match &target.unwrap_or(scoped).ty.kind {
            Kind::Literal(name, _) => drop(events.insert(name)),
            Kind::Union(types) => {
                self.nested(scoped, |this| types.iter().try_for_each(|ty| this.event_names(ty, events)))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn answer<T>(
        &mut self,
        argument: &TSType,
        question: impl FnOnce(&mut Self, Scoped<'t>) -> Resolution<T>,
    ) -> Result<T, Diagnostic> {
        let ty: &Type = self.held.types.alloc(self.lowering.ty(argument));
        question(self, Scoped { ty, scope: self.root }).map_err(|Failure { message, span, path, .. }| {
            self.cache.forget_failures();
            let Some(path) = path else { return Diagnostic::error(message, span) };
            let at = LineIndex::new(&self.cache.text(&path)).position(span.start);
            Diagnostic::error(format!("{message} (In {path}:{}:{}.)", at.line, at.column), ty.span)
        })
    }

    /// Runs `step` one level further into the resolution of `at`.
    fn nested<T>(&mut self, at: Scoped<'t>, step: impl FnOnce(&mut Self) -> Resolution<T>) -> Resolution<T> {
        self.spend(1, at)?;
        if self.stack.len() >= TYPE_DEPTH || matches!(at.ty.kind, Kind::TooDeep) {
            return Err(self.too_deep(at));
        }
        self.stack.push(at.ty);
        let result = step(self);
        self.stack.pop();
        result
    }

    #[cold]
    fn too_deep(&self, at: Scoped<'t>) -> Failure {
        let distinct: IndexSet<_, FxBuildHasher> = self.stack.iter().collect();
        if distinct.len() * 4 < self.stack.len() {
            return self.failure("This type is defined in terms of itself.", at);
        }
        Failure {
            is_limit: true,
            ..self.failure(&limits::too_deep("Types", TYPE_DEPTH, at.ty.span).message, at)
        }
    }

    fn spend(&mut self, steps: usize, at: Scoped<'t>) -> Resolution<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= TYPE_STEPS {
            return Ok(());
        }
        let message = format!("Resolving this type takes more than the limit of {TYPE_STEPS} steps.");
        Err(Failure { is_limit: true, ..self.failure(&message, at) })
    }
}
