//! Works a type out as TypeScript would under `strict`, where the official compiler refuses it.
//!
//! The [`Evaluator`] turns [`written`] syntax into the values of [`ty`]. Its parts each own their state: [`names`]
//! finds declarations, [`types`] makes types (with [`combine`] and [`template`]), [`assignable`] compares two, and
//! [`infer`] looks for what `infer` names.
//!
//! Nothing is worked out before it is needed: arguments, properties and elements are thunks, and an object gets its
//! [`shape`] when something looks into it. So a type may refer to itself, and a part that does not matter may be one
//! that cannot be worked out. Each step gives TypeScript's answer or an error. None guesses.

mod access;
mod answers;
mod assignable;
mod combine;
mod conditional;
mod declared;
mod infer;
mod library;
mod mapped;
mod names;
mod prop_options;
mod shape;
mod state;
mod template;
mod ty;
mod types;
mod written;

pub(super) use self::state::Evaluator;
pub(super) use self::template::recase;
