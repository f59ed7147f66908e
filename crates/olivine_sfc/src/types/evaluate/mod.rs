//! Works a type out as TypeScript would under `strict`, where the official compiler refuses it.
//!
//! [`written`] turns syntax into the values of [`ty`], with the help of [`names`] and [`declared`],
//! [`combine`], [`conditional`] and [`access`]. Nothing is worked out before it is needed: arguments,
//! properties and elements are thunks, and an object gets its [`shape`] when something looks into it. So a
//! type may refer to itself, and a part that does not matter may be one that cannot be worked out.
//!
//! Each step gives TypeScript's answer or a [`Refusal`]. None guesses.

mod access;
mod answers;
mod assignable;
mod combine;
mod conditional;
mod declared;
mod library;
mod mapped;
mod names;
mod prop_options;
mod shape;
mod state;
mod template;
mod ty;
mod written;

pub use self::state::{Cause, Evaluator, Outcome, Refusal};
