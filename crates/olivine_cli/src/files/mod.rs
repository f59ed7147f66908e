//! The files of a project: which there are, what each is, and where it goes.

pub mod case;
pub mod git;
pub mod layout;
pub mod walk;
