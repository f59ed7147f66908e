//! What `@vue/compat` changes in parsing.

use olivine_base::{Diagnostic, Span};

use super::tree::TreeBuilder;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::compat::CompatFeature;
use crate::tag_rules::TagQuestion;

impl<'a> TreeBuilder<'a, '_> {
    /// Whether the feature is on. If it is, this use gets its warning.
    fn uses(&mut self, feature: CompatFeature, span: Span) -> bool {
        let is_on = self.options.has(feature);
        self.diagnostics.extend(is_on.then(|| self.options.deprecation(feature, span)).flatten());
        is_on
    }

    /// Makes `v-model:name` of `:name.sync`.
    pub(super) fn expand_sync(&mut self, directive: &mut Directive<'a>) {
        let sync = directive.modifiers.iter().position(|modifier| modifier.text == "sync");
        let Some(sync) = sync.filter(|_| directive.kind == DirectiveKind::Bind) else { return };
        if !self.uses(CompatFeature::SyncModifier, directive.span) {
            return;
        }
        if directive.argument.is_none() {
            let message = "`@vue/compat` has no `.sync` for a whole object. Bind each property by its name.";
            return self.diagnostics.push(Diagnostic::error(message, directive.span));
        }
        let (before, after) = (&directive.modifiers[..sync], &directive.modifiers[sync + 1..]);
        directive.modifiers = self.arena.collect(before.iter().chain(after).copied());
        (directive.name, directive.kind) = ("model", DirectiveKind::Model);
    }

    /// Applies the features that depend on a whole element, which is the last of its siblings so far.
    pub(super) fn finish_for_compat(&mut self, element: &'a Element<'a>, is_in_v_pre: bool) {
        let (tag, span) = (element.tag.get(), element.span.get());
        let names_component = |prop: &Prop<'a>| {
            prop.sets() == Some("is") && (prop.value().is_some() || prop.as_directive().is_some())
        };
        if element.is(ElementKind::Plain)
            && !is_in_v_pre
            && let Some(is) = element.props.iter().find(names_component)
            && !self.tags.ask(TagQuestion::IsCustomElement, tag)
            && self.uses(CompatFeature::IsOnElement, is.span())
        {
            element.kind.set(ElementKind::Component);
        }
        if element.directive(DirectiveKind::If).and(element.directive(DirectiveKind::For)).is_some() {
            self.uses(CompatFeature::IfForPrecedence, span);
        }
        if tag == "template"
            && !element.is(ElementKind::Template)
            && !self.is_at_sfc_root()
            && self.uses(CompatFeature::NativeTemplate, span)
        {
            self.unwrap_last(element);
        }
        for cell in element.props.cells() {
            if let Prop::Attribute(attribute) = cell.get()
                && attribute.name.text == "inline-template"
                && self.uses(CompatFeature::InlineTemplate, attribute.span)
                && let Some((first, last)) = element.children.get(0).zip(element.children.iter().next_back())
            {
                let content = Span::new(first.span().start, last.span().end).slice(self.source);
                let value = &*self.arena.alloc(Expression::string(content, attribute.span));
                cell.set(Prop::Attribute(Attribute { value: Some(value), ..attribute }));
            }
        }
    }

    /// Puts the children of `template` in its place. A text at their end goes on with the text that follows.
    fn unwrap_last(&mut self, template: &Element<'a>) {
        self.children.pop();
        self.children.extend(template.children.iter());
        if self.children.len() > self.first_sibling()
            && let Some(&Node::Text(text)) = self.children.last()
        {
            self.children.pop();
            self.pending_text.push(text.content.get(), text.span);
        }
    }
}
