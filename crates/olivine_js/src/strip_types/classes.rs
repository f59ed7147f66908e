//! TypeScript's additions to classes.

use oxc_ast::ast::*;
use oxc_ast_visit::walk;
use oxc_span::GetSpan;

use super::Stripper;

const MODIFIERS: [&str; 5] = ["public", "protected", "private", "readonly", "override"];

impl<'a> Stripper<'a> {
    pub(super) fn class_head(&mut self, class: &Class<'a>) {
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
        for member in &class.body.body {
            if let ClassElement::MethodDefinition(method) = member
                && method.kind.is_constructor()
            {
                self.parameter_properties(&method.value, class.heritage.is_some());
            }
        }
    }

    fn parameter_properties(&mut self, constructor: &Function<'a>, is_derived: bool) {
        let properties = constructor.params.items.iter().filter(|parameter| parameter.has_modifier());
        let names = properties.filter_map(|parameter| parameter.pattern.get_identifier_name());
        let assignments: String = names.map(|name| format!(";this.{name} = {name};")).collect();
        let Some(body) = constructor.body.as_ref().filter(|_| !assignments.is_empty()) else { return };
        let calls_super = |statement: &&Statement| matches!(statement, Statement::ExpressionStatement(it) if it.expression.is_super_call_expression());
        match body.statements.iter().find(calls_super) {
            Some(call) => self.edits.insert(call.span().end, assignments),
            None if is_derived => self.refuse(
                "A constructor with parameter properties must call `super()` in a statement of its own.",
                constructor.params.span,
            ),
            None => self.edits.insert(body.span.start + 1, assignments),
        }
    }

    pub(super) fn class_member(&mut self, member: &ClassElement<'a>) {
        let (key, is_optional, is_definite) = match member {
            ClassElement::StaticBlock(_) => return walk::walk_class_element(self, member),
            ClassElement::MethodDefinition(it) if it.value.body.is_some() => (&it.key, it.optional, false),
            ClassElement::PropertyDefinition(it) if !it.declare && !member.is_abstract() => {
                (&it.key, it.optional, it.definite)
            }
            ClassElement::AccessorProperty(it) if !member.is_abstract() => (&it.key, false, it.definite),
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
