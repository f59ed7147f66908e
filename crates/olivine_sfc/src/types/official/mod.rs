//! The official compiler's reading of a type, also where TypeScript itself knows better.
//!
//! A [`Walk`] lives for one component. It follows names ([`scope`]) to answer three questions: which members
//! a type has ([`members`]), which strings it allows ([`keys`]), and which constructors its values have
//! ([`runtime`]). The evaluator cannot stand in for it: the bytes depend on what it overlooks.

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

pub use self::walk::{Failure, Resolution, Walk};
