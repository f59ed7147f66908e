//! What Olivine's own crates need of types that the crate `olivine` makes public. It does not export this module.

use crate::bindings::BindingType;
use crate::helpers::Helpers;
use crate::hooks::context::Context;

/// Every [`BindingType`] with its name, in the order of the variants.
pub const BINDING_TYPES: [(BindingType, &str); 10] = BindingType::NAMES;

/// The helpers in use, in order, each with how often it is used.
pub fn helper_counts<'a>(context: &Context<'a, '_>) -> impl ExactSizeIterator<Item = (&'a str, u32)> {
    context.module.helpers.counts()
}

/// Replaces the [`helper_counts`].
pub fn set_helper_counts<'a>(
    context: &mut Context<'a, '_>,
    counts: impl IntoIterator<Item = (&'a str, u32)>,
) {
    context.module.helpers = Helpers::with_counts(counts);
}
