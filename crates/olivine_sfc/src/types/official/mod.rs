//! The official compiler's `resolveType.ts`: its reading of a type, also where TypeScript itself knows better.
//!
//! A [`Walk`] lives for one component. It follows names ([`scope`]) to answer three questions: which members
//! a type has ([`members`]), which strings it allows ([`keys`]), and which constructors its values have
//! ([`runtime`]). It shares the model, the files, the errors and the limits with the evaluator, but not its steps:
//! the bytes depend on what each step overlooks, in each release.

mod answers;
mod doubts;
mod found;
mod keys;
mod members;
mod prop_options;
mod runtime;
mod scope;
mod vue_3_2;
mod walk;

pub(super) use self::walk::Walk;
