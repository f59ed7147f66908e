//! The traps of a template.

use olivine_base::trap::{Kind, Trap};
use olivine_js::expression::{Grammar, Role, analyze};
use olivine_js::{Dialect, parse_program, with_stack_for};
use olivine_template::Arena;
use olivine_template::ast::{Children, Directive, DirectiveKind, Element, ElementKind, Node};
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

pub(super) fn find(arena: &Arena, children: &Children<'_>, ssr: bool, traps: &mut Vec<Trap>) {
    let mut pending = vec![(children, false)];
    while let Some((children, is_in_slot)) = pending.pop() {
        for element in children.iter().filter_map(Node::as_element) {
            traps.extend(element.directives().filter_map(|it| in_directive(arena, element, it)));
            if ssr {
                traps.extend(element.directives().filter_map(|it| on_server(element, it, is_in_slot)));
            }
            pending.push((&element.children, is_in_slot || takes_slots(element)));
        }
    }
}

/// Whether the server compiles the element's content as slots. It writes that of Vue's own components in place.
fn takes_slots(element: &Element<'_>) -> bool {
    let built_in = ["transition", "transitiongroup", "basetransition", "keepalive", "teleport", "suspense"];
    element.kind.get() == ElementKind::Component
        && !built_in.contains(&element.tag.get().replace('-', "").to_ascii_lowercase().as_str())
}

fn in_directive(arena: &Arena, element: &Element<'_>, directive: &Directive<'_>) -> Option<Trap> {
    match directive.kind {
        DirectiveKind::Once => {
            let branch =
                element.directive(DirectiveKind::Else).or(element.directive(DirectiveKind::ElseIf))?;
            let message = format!(
                "`v-once` does nothing beside `{}`, and stops the caching of the handlers after it. Move it to an \
                 element inside the branch.",
                branch.raw_name
            );
            Some(Kind::OnceOnElse.at(directive.span, message))
        }
        DirectiveKind::On => {
            let name = escaped_var(arena, directive.value?.text)?;
            let message = format!(
                "Outside the block of its `var`, `{name}` is read from the component. Declare it with `let`, before \
                 that block."
            );
            Some(Kind::VarOutsideBlock.at(directive.span, message))
        }
        _ => None,
    }
}

fn on_server(element: &Element<'_>, directive: &Directive<'_>, is_in_slot: bool) -> Option<Trap> {
    match directive.kind {
        DirectiveKind::Html | DirectiveKind::Text if takes_slots(element) => {
            let property = if directive.kind == DirectiveKind::Html { "innerHTML" } else { "textContent" };
            let advice = match element.tag.get() {
                "component" | "Component" => format!("Write `:{property}` in its place."),
                _ => "Put it on an element inside.".to_owned(),
            };
            let message = format!(
                "The server leaves out `v-{}` on a component, and renders it empty. {advice}",
                directive.name
            );
            Some(Kind::ServerDropsContent.at(directive.span, message))
        }
        DirectiveKind::Memo if is_in_slot && element.directive(DirectiveKind::For).is_some() => {
            let message = "On the server, `v-memo` with `v-for` throws if a render function calls this slot. Move the \
                loop into a component of its own, or remove `v-memo`.";
            Some(Kind::ServerMemoInSlot.at(directive.span, message))
        }
        _ => None,
    }
}

/// A name that a `var` of the handler declares, and that the compiler still takes for the component's.
fn escaped_var<'a>(arena: &'a Arena, code: &'a str) -> Option<&'a str> {
    if !code.contains("var") {
        return None;
    }
    // A `function` with no name is no statement.
    let (code, program) =
        [code, arena.alloc_concat_strs_array(["(", code, "\n)"])].into_iter().find_map(|code| {
            Some((code, parse_program(arena, code, Dialect { module: false, ..Dialect::TS }).ok()?))
        })?;
    let mut vars = Vars { functions: vec![program.span], declared: Default::default() };
    with_stack_for(code, || vars.visit_program(&program)).ok()?;
    let identifiers = analyze(arena, code, Grammar::Statements, false).ok()?.identifiers;
    let escaped = identifiers.iter().filter(|it| it.role == Role::Free).find(|free| {
        let mut functions = vars.declared.get(free.name).into_iter().flatten();
        functions.any(|function| (function.start..function.end).contains(&free.span.start))
    });
    Some(escaped?.name)
}

/// Each name that a `var` declares, with the functions in which JavaScript knows it.
struct Vars<'a> {
    functions: Vec<Span>,
    declared: rustc_hash::FxHashMap<&'a str, Vec<Span>>,
}

impl<'a> Visit<'a> for Vars<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::FunctionBody(_) => self.functions.push(node.span()),
            AstKind::VariableDeclaration(declaration) if declaration.kind.is_var() => {
                for name in declaration.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()) {
                    self.declared.entry(name.name.as_str()).or_default().extend(self.functions.last());
                }
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if let AstKind::FunctionBody(_) = node {
            self.functions.pop();
        }
    }
}
