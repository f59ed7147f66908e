//! TypeScript's additions to classes.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::Stripper;
use super::fields::{Enclosing, deferred_calls};

const MODIFIERS: [&str; 5] = ["public", "protected", "private", "readonly", "override"];

impl<'a> Stripper<'a> {
    pub(super) fn class(&mut self, class: &Class<'a>) {
        // The name of a class expression is seen only inside it.
        let has_own_scope = class.is_expression();
        if has_own_scope {
            self.open_scope();
        }
        self.class_head(class);
        let has_properties = self.parameter_properties(class);
        let name = class.id.as_ref().map(|id| id.name.as_str());
        self.classes.push(Enclosing { name, defers_fields: has_properties && self.options.assigns_fields });
        walk::walk_class(self, class);
        self.classes.pop();
        if has_own_scope {
            self.close_scope();
        }
    }

    fn class_head(&mut self, class: &Class<'a>) {
        if class.r#abstract {
            self.edits.blank(self.edits.find(class.span.start, "abstract"));
        }
        if !class.implements.is_empty() {
            let heritage = class.heritage.as_ref();
            let before = (heritage.and_then(|base| Some(base.type_arguments.as_ref()?.span)))
                .or(heritage.map(|base| base.expression.span()))
                .or(class.type_parameters.as_ref().map(|types| types.span))
                .or(class.id.as_ref().map(|id| id.span));
            let keyword = self.edits.find(before.map_or(class.span.start, |span| span.end), "implements");
            self.edits.blank(Span::new(keyword.start, class.body.span.start));
        }
    }

    /// Turns the parameter properties of a class into fields. Returns whether it has any.
    fn parameter_properties(&mut self, class: &Class<'a>) -> bool {
        let constructor = class.body.body.iter().find_map(|member| match member {
            ClassElement::MethodDefinition(it) if it.kind.is_constructor() => {
                Some((&it.value.params, it.value.body.as_ref()?))
            }
            _ => None,
        });
        let Some((parameters, body)) = constructor else { return false };
        let properties = parameters.items.iter().filter(|parameter| parameter.has_modifier());
        let names: Vec<_> =
            properties.filter_map(|parameter| parameter.pattern.get_identifier_name()).collect();
        if names.is_empty() {
            return false;
        }
        let mut assignments: String = names.iter().map(|name| format!(";this.{name} = {name};")).collect();
        if self.options.assigns_fields {
            assignments += &deferred_calls(class);
        } else {
            // They are defined like other fields, and before those.
            self.edits.insert(
                class.body.span.start + 1,
                names.iter().map(|name| format!("{name};")).collect::<String>(),
            );
        }
        let calls_super = |statement: &&Statement| matches!(statement, Statement::ExpressionStatement(it) if it.expression.is_super_call_expression());
        match body.statements.iter().find(calls_super) {
            Some(call) => self.edits.insert(call.span().end, assignments),
            None if class.heritage.is_some() => self.refuse(
                "A constructor with parameter properties must call `super()` in a statement of its own.",
                parameters.span,
            ),
            None => self.edits.insert(body.span.start + 1, assignments),
        }
        true
    }

    pub(super) fn class_member(&mut self, member: &ClassElement<'a>) {
        let (key, is_optional, is_definite) = match member {
            ClassElement::StaticBlock(_) => return walk::walk_class_element(self, member),
            ClassElement::MethodDefinition(it) if it.value.body.is_some() => (&it.key, it.optional, false),
            ClassElement::PropertyDefinition(it) if !it.declare && !member.is_abstract() => {
                if self.is_assigned(it) && it.decorators.is_empty() {
                    return self.assigned_field(it);
                }
                (&it.key, it.optional, it.definite)
            }
            ClassElement::AccessorProperty(it) if !member.is_abstract() => {
                self.visit_decorators(&it.decorators);
                return self.accessor(it);
            }
            _ => return self.edits.overwrite(member.span(), ";"),
        };
        let mut at = member.span().start;
        while at < key.span().start {
            let word =
                self.edits.rest(at).split(|c: char| !c.is_ascii_lowercase()).next().unwrap_or_default();
            let span = Span::sized(at, word.len() as u32);
            if word.is_empty() {
                break;
            } else if MODIFIERS.contains(&word) {
                // The modifier may be all that parts `[key]` or `*method` from the field above it.
                self.edits.overwrite(span, if at == member.span().start { ";" } else { "" });
            }
            at = self.edits.skip_trivia(span.end);
        }
        if is_optional || is_definite {
            self.edits.blank(self.edits.find(key.span().end, if is_optional { "?" } else { "!" }));
        }
        walk::walk_class_element(self, member);
        self.edits.terminate(member.span());
    }
}
