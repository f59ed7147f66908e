//! The fields of a class that do not stay as they are: `accessor`s, and all without `useDefineForClassFields`.
//!
//! `tsc` moves their values into the constructor. Here each keeps its line, inside a private member that runs at the
//! same moment:
//!
//! ```text
//! a = 1             #__set10 = void (this.a = 1);
//! static b = 2      static { this.b = 2 }
//! c = this.given    #__set30() { this.c = this.given }     called once the parameter properties are set
//! ```

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::Stripper;

/// What the members of a class need to know of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Enclosing<'a> {
    pub name: Option<&'a str>,
    /// Whether the constructor has to set the fields, because parameter properties come before them.
    pub defers_fields: bool,
}

/// The private name of the member that sets `field`. Its offset tells it from the others.
fn setter(field: Span) -> String {
    format!("#__set{}", field.start)
}

/// The statements with which a constructor sets the fields of `class`.
pub(super) fn deferred_calls(class: &Class) -> String {
    let has_value = |member: &&ClassElement| match member {
        ClassElement::PropertyDefinition(it) => it.value.is_some() && !it.declare,
        ClassElement::AccessorProperty(it) => it.value.is_some(),
        _ => false,
    };
    let fields = class.body.body.iter().filter(|member| !member.r#static()).filter(has_value);
    fields.map(|field| format!("this.{}();", setter(field.span()))).collect()
}

/// Whether it makes no difference when a computed key is worked out.
fn is_plain(key: &Expression) -> bool {
    match key {
        Expression::StaticMemberExpression(member) => is_plain(&member.object),
        _ => key.is_identifier_reference() || key.is_literal(),
    }
}

impl<'a> Stripper<'a> {
    fn enclosing(&self) -> Enclosing<'a> {
        self.classes.last().copied().unwrap_or_default()
    }

    /// Whether `field` has to become an assignment.
    pub(super) fn is_assigned(&self, field: &PropertyDefinition) -> bool {
        let is_deferred = self.enclosing().defers_fields && !field.r#static && field.value.is_some();
        self.options.assigns_fields && (is_deferred || !field.key.is_private_identifier())
    }

    pub(super) fn assigned_field(&mut self, field: &PropertyDefinition<'a>) {
        let Some(value) = &field.value else { return self.edits.overwrite(field.span, ";") };
        let Some(key) = self.plain_key(&field.key) else { return };
        let target = if field.key.is_expression() { format!("this[{key}]") } else { format!("this.{key}") };
        let declaration = if field.key.is_private_identifier() { format!("{key};") } else { String::new() };
        let (open, close) = match (field.r#static, self.enclosing().defers_fields) {
            (true, _) => (format!("static {{ {target} ="), " }"),
            (_, true) => (format!("{declaration}{}() {{ {target} =", setter(field.span)), " }"),
            _ => (format!("{} = void ({target} =", setter(field.span)), ");"),
        };
        let head_end = field.type_annotation.as_ref().map_or(field.key.span().end, |it| it.span.end);
        self.wrap_value(field.span, head_end, value, open, close);
    }

    /// No engine has `accessor` yet.
    pub(super) fn accessor(&mut self, field: &AccessorProperty<'a>) {
        let Some(key) = self.plain_key(&field.key) else { return };
        let key = if field.computed { format!("[{key}]") } else { key.to_owned() };
        let (modifier, owner) = match (field.r#static, self.enclosing().name) {
            (false, _) => ("", "this"),
            // A subclass has no private statics of its base.
            (true, Some(name)) => ("static ", name),
            (true, None) => return self.refuse("A class with a static `accessor` needs a name.", field.span),
        };
        let slot = format!("#__value{}", field.span.start);
        let members = format!(
            "{modifier}get {key}() {{ return {owner}.{slot} }} \
             {modifier}set {key}(value) {{ {owner}.{slot} = value }} {modifier}{slot}"
        );
        let Some(value) = &field.value else {
            return self.edits.overwrite(field.span, format!(";{members};"));
        };
        let (open, close) = match self.enclosing().defers_fields && !field.r#static {
            true => (format!("{members};{}() {{ this.{slot} =", setter(field.span)), " }"),
            false => (members + " =", ";"),
        };
        let head_end = field.type_annotation.as_ref().map_or(field.key.span().end, |it| it.span.end);
        self.wrap_value(field.span, head_end, value, open, close);
    }

    /// The text of a key that can be written again elsewhere.
    fn plain_key(&mut self, key: &PropertyKey<'a>) -> Option<&'a str> {
        if key.as_expression().is_some_and(|key| !is_plain(key)) || self.edits.has_line_break(key.span()) {
            self.refuse(
                "Put this key in a constant: the field has to be rewritten for JavaScript.",
                key.span(),
            );
            return None;
        }
        self.visit_property_key(key);
        Some(key.span().source_text(self.edits.source))
    }

    /// Puts `open` in the place of all of `field` up to its `=`, which follows `head_end`, and `close` after the value.
    fn wrap_value(
        &mut self,
        field: Span,
        head_end: u32,
        value: &Expression<'a>,
        open: String,
        close: &'static str,
    ) {
        self.edits.overwrite(Span::new(field.start, self.edits.find(head_end, "=").end), format!(";{open}"));
        self.visit_expression(value);
        let has_semicolon = field.source_text(self.edits.source).ends_with(';');
        self.edits.insert(field.end - u32::from(has_semicolon), close);
    }
}
