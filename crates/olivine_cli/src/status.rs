//! How a command ends.

/// Whether a command that could do its work has reported errors. Each is its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Errors = 1,
}

/// Why a command could not do its work at all, as a sentence for the user.
pub type Fatal = String;
