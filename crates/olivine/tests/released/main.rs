//! A caller of the crate as 0.1.0 released it. Add to these files, and change nothing that is in them.

mod components;
mod hooks;
mod tree;
mod vue2;
