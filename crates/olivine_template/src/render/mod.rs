//! What the back ends that write a render function, [`vdom`](crate::vdom) and [`server`](crate::server), share.
//! Official: `transform`, `generate`.
//!
//! The [`walk`] visits the tree and calls a back end at each step. A back end makes forms of JavaScript ([`ir`])
//! with the [`Builder`], and [`print`](mod@print) writes them out.

mod builder;
pub(crate) mod component;

pub(crate) mod directives;
pub(crate) mod filters;
mod forms;

pub(crate) mod ir;

mod outlet;
pub(crate) mod print;
pub(crate) mod props;
pub(crate) mod slots;
pub(crate) mod walk;

pub(crate) use builder::Builder;
