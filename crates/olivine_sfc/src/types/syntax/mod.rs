//! TypeScript's types in an owned form that threads can share.
//!
//! [`lower`] and [`values`] copy oxc's tree into the [`model`], and [`collect`] makes a file's table of [`symbols`].

mod collect;
pub mod lower;
pub mod model;
pub mod symbols;
mod values;
