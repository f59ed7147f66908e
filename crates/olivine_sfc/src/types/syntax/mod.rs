//! TypeScript's types in an owned form that threads can share.
//!
//! There is one [`model`], which [`lower`] and [`values`] copy oxc's tree into, and two tables of a file's
//! declarations. An [`outline`] has only what the official compiler looks at, and is quick to make. The
//! [`symbols`] have everything, and are made only for the evaluator.

pub mod lower;
pub mod model;
pub mod outline;
pub mod symbols;
mod values;
