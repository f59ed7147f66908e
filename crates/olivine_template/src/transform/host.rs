//! What the bridge to JavaScript needs beyond the public hooks, to stand in for the official context.

use super::Context;
use crate::helpers::Helpers;

impl<'a> Context<'a, '_> {
    /// The helpers in use, in order, each with how often it is used.
    #[doc(hidden)]
    pub fn helper_counts(&self) -> impl ExactSizeIterator<Item = (&'a str, u32)> {
        self.module.helpers.counts()
    }

    /// Replaces the [`helper_counts`](Self::helper_counts).
    #[doc(hidden)]
    pub fn set_helper_counts(&mut self, counts: impl IntoIterator<Item = (&'a str, u32)>) {
        self.module.helpers = Helpers::with_counts(counts);
    }
}
