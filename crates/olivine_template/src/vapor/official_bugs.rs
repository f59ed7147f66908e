//! Finds two forms that the official compiler gets wrong, so that its code can be written with their fixes off.
//! Official: `genCreateComponent`, `genModelHandler`.

use olivine_js::tree::{self, Node};

use super::value::{Value, Values};
use crate::bindings::BindingType;
use crate::options::Options;

/// Whether, in `<Name.Part>`, the variable `Name` is known not to be the namespace itself. Upstream reads `Name.Part`
/// all the same.
pub(super) fn is_wrapped_namespace(options: &Options<'_>, name: &str) -> bool {
    options.inline
        && matches!(
            options.binding(name),
            Some(BindingType::SetupRef | BindingType::Props | BindingType::PropsAliased)
        )
}

/// For a `v-model` on what a function returns, as in `row(i).name`: the offset before which upstream assigns to every
/// variable, and whether it assigns to the whole too.
pub(super) fn misplaced_assignment<'a>(values: Values<'a, '_>, target: &Value<'a>) -> Option<(u32, bool)> {
    let code = target.text.contains('(').then(|| values.tree(target))??;
    let (mut starts_with_call, mut seen, mut end) = (false, 0, None);
    tree::walk(values.arena, code, &mut |node, ancestors| {
        let is_first = seen == ancestors.len();
        seen += 1;
        starts_with_call |=
            is_first && matches!(node, Node::CallExpression(it) if it.callee.is_identifier_reference());
        if ancestors.last().is_some_and(|&it| tree::object_of(it).is_some()) && target.is_free(node) {
            end.get_or_insert(tree::span(&node).start);
        }
    });
    starts_with_call.then_some((end.unwrap_or(u32::MAX), end.is_some()))
}
