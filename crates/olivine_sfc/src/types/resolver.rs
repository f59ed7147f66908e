//! Answers the macros of one component, from the first source that can.

use std::cell::OnceCell;

use indexmap::IndexSet;
use olivine_base::trap::{Kind, Trap};
use olivine_base::{Diagnostic, LineIndex, Span, Target};
use oxc_allocator::Allocator;
use oxc_ast::ast::TSType;
use rustc_hash::{FxBuildHasher, FxHashSet};
use typed_arena::Arena;

use super::cache::TypeCache;
use super::checked::Checked;
use super::evaluate::{Cause, Evaluator, Outcome, Refusal};
use super::official::{Failure, Resolution, Walk};
use super::project::add_new;
use super::runtime_types::{Events, RuntimeTypes, TypedProp};
use super::store::{CompleteStore, TypeStore, read_generics};
use super::syntax::lower::Lowering;
use super::syntax::model::Type;
use super::syntax::symbols::{Declaration, Symbols};
use crate::fault::Fault;
use crate::syntax::{Parsed, sort_like_object_keys};

/// The component whose types are resolved, and the options for that.
#[derive(Clone, Copy)]
pub(crate) struct TypeInput<'t> {
    /// The text of the file.
    pub source: &'t str,
    /// The last one has the macros.
    pub scripts: &'t [Parsed<'t>],
    pub global_files: &'t [String],
    pub target: Target,
    /// Refuse what the official compiler refuses.
    pub is_official_only: bool,
    /// See [`Checked::find`].
    pub checked: Option<&'t str>,
}

/// Resolves the types that one component hands to its macros.
pub(crate) struct Resolver<'t> {
    pub(super) arena: &'t Allocator,
    pub(super) store: &'t TypeStore,
    cache: &'t TypeCache,
    pub(super) input: TypeInput<'t>,
    pub(super) setup: Parsed<'t>,
    lowering: Lowering<'t>,
    pub(super) walk: Walk<'t>,
    evaluator: Option<Box<Evaluator<'t>>>,
}

impl<'t> Resolver<'t> {
    pub fn new(
        arena: &'t Allocator,
        store: &'t TypeStore,
        cache: &'t TypeCache,
        input: TypeInput<'t>,
    ) -> Self {
        let setup = input.scripts[input.scripts.len() - 1];
        let walk = Walk::new(arena, store, cache, input.global_files, input.target, setup.extent());
        Self { arena, store, cache, input, setup, lowering: Lowering::outline(setup), walk, evaluator: None }
    }

    /// The files that were read, in order.
    pub fn dependencies(&self) -> &IndexSet<&'t str, FxBuildHasher> {
        &self.walk.dependencies
    }

    /// The tsconfig and package files that decided where those were found.

    pub fn configs(&self) -> &[String] {
        &self.walk.configs
    }

    /// The props that the type argument of `defineProps` declares.
    pub fn props(&mut self, argument: &TSType) -> Result<Vec<TypedProp<'t>>, Diagnostic> {
        let checked =
            |this: &mut Self, checked: Checked<'t>| checked.into_props(&this.written_props(argument));
        let mut props = self.answer(argument, Walk::props, Evaluator::props, checked)?;
        sort_like_object_keys(&mut props, |prop| prop.name);
        Ok(props)
    }

    /// The events that the type argument of `defineEmits` declares.
    pub fn events(&mut self, argument: &TSType) -> Result<Vec<&'t str>, Diagnostic> {
        match self.answer(argument, Walk::events, Evaluator::events, |_, it| it.into_events())? {
            Events { mut properties, called: None } => {
                sort_like_object_keys(&mut properties, |name| name);
                Ok(properties)
            }
            Events { properties, called: Some(called) } if properties.is_empty() => Ok(called),
            _ => {
                let cause =
                    "The type of defineEmits() has both call signatures and properties. Use only one kind.";
                Err(Fault::UnresolvedType { cause }.error(self.setup.span(argument)))
            }
        }
    }

    /// The constructors of the values of a type.
    pub fn runtime_types(&mut self, argument: &TSType) -> Result<RuntimeTypes, Diagnostic> {
        let ty = self.store.types.alloc(self.lowering.ty(argument));
        self.walk.runtime_types(ty).map_err(|failure| self.failed(failure, argument))
    }

    /// What the parts of a type that need no checker declare on their own: first to the official compiler.
    fn written_props(&mut self, argument: &TSType) -> Vec<TypedProp<'t>> {
        let TypeInput { global_files, target, .. } = self.input;
        let ty = self.store.types.alloc(Lowering::outline(self.setup).ty(argument));
        let mut props =
            Walk::new(self.arena, self.store, self.cache, global_files, target, self.setup.extent())
                .written_props(ty);
        props.extend(self.partly_evaluated_props(argument));
        props
    }

    /// The props of those parts of a type that the evaluator is sure of.
    pub(super) fn partly_evaluated_props(&mut self, argument: &TSType) -> Vec<TypedProp<'t>> {
        // What this evaluator remembers lacks parts, so it serves nothing else.
        let whole = self.evaluator.take();
        let props = self.evaluate(argument, |it, ty| Ok(it.written_props(ty))).unwrap_or_default();
        self.evaluator = whole;
        props
    }

    fn answer<T>(
        &mut self,
        argument: &TSType,
        official: fn(&mut Walk<'t>, &'t Type) -> Resolution<T>,
        evaluated: fn(&mut Evaluator<'t>, &'t Type) -> Outcome<'t, T>,
        checked: impl FnOnce(&mut Self, Checked<'t>) -> T,
    ) -> Result<T, Diagnostic> {
        match official(&mut self.walk, self.store.types.alloc(self.lowering.ty(argument))) {
            Ok(answer) => return Ok(answer),
            Err(failure) if failure.is_limit || self.input.is_official_only => {
                return Err(self.failed(failure, argument));
            }
            Err(_) => {}
        }
        self.walk.doubts = Default::default();
        self.read_whole_scripts()?;
        let outcome = self.evaluate(argument, evaluated);
        self.depend_on_evaluated();
        outcome.or_else(|refusal| {
            let answer =
                self.input.checked.and_then(|it| Checked::find(self.arena, it, self.setup.text(argument)));
            let answer = answer.ok_or_else(|| self.refused(&refusal, argument))?;
            self.walk.dependencies.extend(&answer.dependencies);
            Ok(checked(self, answer))
        })
    }

    /// The scripts may have been skimmed, and `typeof` looks into values.
    pub(super) fn read_whole_scripts(&mut self) -> Result<(), Diagnostic> {
        let TypeInput { source, scripts, .. } = self.input;
        let whole = scripts.iter().map(|script| script.whole(self.arena, source));
        self.input.scripts = self.arena.alloc_slice_copy(&whole.collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }

    pub(super) fn depend_on_evaluated(&mut self) {
        self.walk.dependencies.extend(self.evaluator.iter().flat_map(|it| &it.dependencies));
        // The tsconfig also decides which globals there are.
        add_new(&mut self.walk.configs, &self.cache.ownership(&self.store.component.path).sources);
        add_new(&mut self.walk.configs, self.evaluator.iter().flat_map(|it| &it.configs));
    }

    pub(super) fn evaluate<T>(
        &mut self,
        argument: &TSType,
        question: fn(&mut Evaluator<'t>, &'t Type) -> Outcome<'t, T>,
    ) -> Outcome<'t, T> {
        let store = self.store.complete.get_or_init(|| {
            let mut component = Symbols::of_component(&self.store.component.path, self.input.scripts);
            for parameter in read_generics(self.arena, self.input.source, self.setup).unwrap_or_default() {
                component.top.locals.insert(parameter.name, vec![Declaration::Generic(parameter.constraint)]);
            }
            Box::new(CompleteStore { component, barrels: Arena::new(), globals: OnceCell::new() })
        });
        let new = || Box::new(Evaluator::new(self.arena, store, self.cache, self.input.global_files));
        question(
            self.evaluator.get_or_insert_with(new),
            self.store.types.alloc(Lowering::complete(self.setup).ty(argument)),
        )
    }

    /// A warning for each type that was left unchecked for want of a module.
    pub fn missing_imports(&self) -> Vec<Trap> {
        let mut seen = FxHashSet::default();
        let trap = |&(place, specifier): &(Span, &str)| {
            let message = format!(
                "`{specifier}` is not found, so a prop of this type is not checked, nor cast if it is a boolean. Mend \
                 the path, install the package, or add the alias to `paths` in the tsconfig."
            );
            Kind::TypeNotFound.at(place, message)
        };
        self.walk.missing_imports.iter().filter(|it| seen.insert((it.0.start, it.1))).map(trap).collect()
    }

    #[cold]
    fn failed(&self, Failure { message, span, path, .. }: Failure, argument: &TSType) -> Diagnostic {
        self.cache.forget_failures();
        let Some(path) = path else { return Fault::UnresolvedType { cause: &message }.error(span) };
        let cause = &[&*message, &place(&path, &self.cache.text(&path), span)].concat();
        Fault::UnresolvedType { cause }.error(self.setup.span(argument))
    }

    #[cold]
    fn refused(&self, refusal: &Refusal<'t>, argument: &TSType) -> Diagnostic {
        let (text, path) = (self.setup.text(argument), &refusal.file.path);
        let name =
            if text.len() > 60 || text.contains('\n') { "this type".to_owned() } else { format!("`{text}`") };
        let message = format!("Cannot work out {name}. {}", refusal.message);
        let is_local = self.store.complete.get().is_some_and(|it| std::ptr::eq(&it.component, refusal.file));
        if refusal.cause != Cause::Unsure {
            let path = (!is_local).then(|| path.clone());
            return self.failed(
                Failure { message: message.into(), span: refusal.span, path, is_limit: false },
                argument,
            );
        }
        // The npm package finds the type to ask about by the place of this error.
        let source = if is_local { self.input.source.to_owned() } else { self.cache.text(path) };
        Fault::TypeNeedsChecker { cause: &(message + &place(path, &source, refusal.span)) }
            .error(self.setup.span(argument))
    }
}

fn place(path: &str, text: &str, span: Span) -> String {
    // The file may have changed since it was parsed.
    let at = LineIndex::new(text).position(text.floor_char_boundary(span.start as usize) as u32);
    format!(" (In {path}:{}:{}.)", at.line, at.column)
}
