//! Users' node transforms, which in Vapor mode edit the tree as it was parsed, before it is lowered.
//! Official: `transformNode`.

use olivine_base::{Diagnostic, limits, stack};

use crate::analysis::assets::Import;
use crate::analysis::module::Module;
use crate::analysis::scope::Scope;
use crate::arena::Arena;
use crate::ast::{Node, Root};
use crate::errors::Report;
use crate::hooks::context::Context;
use crate::hooks::cursor::{Cursor, Siblings};
use crate::hooks::{Hooks, NodeTransform};
use crate::options::Options;

/// Returns the imports that they add.
pub(super) fn run<'a>(
    arena: &'a Arena,
    root: &'a Root<'a>,
    options: &Options<'_>,
    hooks: &Hooks<'_>,
    report: &mut Report,
) -> Vec<Import<'a>> {
    let mut unsupported: Vec<_> =
        hooks.directive_transforms.iter().map(|(name, _)| format!("the transform for `v-{name}`")).collect();
    unsupported.extend(
        options
            .compat
            .filter(|config| config.has_any())
            .map(|_| "the features of Vue 2 in `compatConfig`".to_owned()),
    );
    let mut imports = Vec::new();
    if !hooks.node_transforms.is_empty() {
        let (mut module, scope, cursor) = (Module::default(), &Scope::default(), &mut Cursor::new(root));
        let mut context =
            Context { arena, options, renders_html: false, module: &mut module, report, scope, cursor };
        visit(&mut context, hooks.node_transforms, Node::Root(root));
        let names = [module.helpers.names(), module.components.as_slice(), module.directives.as_slice()];
        if !module.hoists.is_empty() || names.iter().any(|names| !names.is_empty()) {
            unsupported.push(
                "a node transform that hoists values, or adds helpers, components or directives".to_owned(),
            );
        }
        imports = module.imports;
    }
    let errors = unsupported
        .iter()
        .map(|what| Diagnostic::error(format!("Vapor mode does not support {what}."), None));
    report.diagnostics.splice(..0, errors);
    imports
}

fn visit<'a>(context: &mut Context<'a, '_>, transforms: &[&dyn NodeTransform], node: Node<'a>) {
    let Some(node) = context.enter(transforms, node) else { return };
    let children = match node {
        Node::Root(root) => Some(&root.children),
        _ => node.as_element().map(|element| &element.children),
    };
    if let Some(children) = children.filter(|children| !children.is_empty()) {
        let depth = context.cursor.levels.len();
        if depth > limits::MARKUP_DEPTH {
            return context.report.stop(limits::too_deep("Elements", limits::MARKUP_DEPTH, node.span()));
        } else if !stack::has_room(0) {
            return context.report.stop(stack::too_deep("Elements", depth, node.span()));
        }
        context.cursor.levels.push(Siblings::new(node, children));
        while let Some(child) = context.cursor.siblings().advance().filter(|_| !context.report.has_stopped) {
            visit(context, transforms, child);
        }
        context.cursor.levels.pop();
    }
    context.exit(transforms, node);
}
