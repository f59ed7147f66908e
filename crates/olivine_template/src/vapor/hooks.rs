//! Users' node transforms, which in Vapor mode edit the tree as it was parsed, before it is lowered.
//! Official: `transformNode`.

use olivine_base::{Diagnostic, limits, stack};

use crate::analysis::assets::Import;
use crate::arena::Arena;
use crate::ast::{Node, Root};
use crate::fault::Report;
use crate::options::Options;
use crate::render::Builder;
use crate::render::cursor::Siblings;
use crate::render::hooks::Hooks;

/// Returns the imports that they add.
pub(super) fn run<'a>(
    arena: &'a Arena,
    root: &'a Root<'a>,
    options: &Options<'_>,
    hooks: &Hooks<'_>,
    report: &mut Report,
) -> Vec<Import<'a>> {
    let mut refusals: Vec<_> =
        hooks.directive_transforms.iter().map(|(name, _)| format!("the transform for `v-{name}`")).collect();
    refusals.extend(
        options
            .compat
            .filter(|config| config.has_any())
            .map(|_| "the features of Vue 2 in `compatConfig`".to_owned()),
    );
    let mut imports = Vec::new();
    if !hooks.node_transforms.is_empty() {
        let mut build = Builder::new(arena, root, options, hooks);
        visit(&mut build, Node::Root(root));
        let module = &build.module;
        let names = [module.helpers.names(), module.components.as_slice(), module.directives.as_slice()];
        if !module.hoists.is_empty() || names.iter().any(|names| !names.is_empty()) {
            refusals.push(
                "a node transform that hoists values, or adds helpers, components or directives".to_owned(),
            );
        }
        (*report, imports) = (build.report, build.module.imports);
    }
    let errors =
        refusals.iter().map(|what| Diagnostic::error(format!("Vapor mode does not support {what}."), None));
    report.diagnostics.splice(..0, errors);
    imports
}

fn visit<'a>(build: &mut Builder<'a, '_>, node: Node<'a>) {
    let Some(node) = build.enter_hooks(node) else { return };
    let children = match node {
        Node::Root(root) => Some(&root.children),
        _ => node.as_element().map(|element| &element.children),
    };
    if let Some(children) = children.filter(|children| !children.is_empty()) {
        let depth = build.cursor.levels.len();
        if depth > limits::MARKUP_DEPTH {
            return build.report.stop(limits::too_deep("Elements", limits::MARKUP_DEPTH, node.span()));
        } else if !stack::has_room(0) {
            return build.report.stop(stack::too_deep("Elements", depth, node.span()));
        }
        build.cursor.levels.push(Siblings::new(node, children));
        while let Some(child) = build.cursor.siblings().advance().filter(|_| !build.report.has_stopped) {
            visit(build, child);
        }
        build.cursor.levels.pop();
    }
    build.exit_hooks(node);
}
