//! Olivine's compiler for the styles of Vue components.

mod vars;

pub use vars::{find_vars, var_name};
