//! `v-html` and `v-text`, as props.
//! Official: `transformVHtml`, `transformVText`.

use crate::analysis::directives::drop_content;
use crate::ast::{Constancy, Directive, DirectiveKind, Element};
use crate::helpers::Helper;
use crate::render::Builder;
use crate::render::ir::Property;

impl<'a> Builder<'a, '_> {
    pub(crate) fn compile_content(
        &mut self,
        directive: &Directive<'a>,
        element: &Element<'a>,
    ) -> Property<'a> {
        let is_html = directive.kind == DirectiveKind::Html;
        let span = directive.span;
        let value = directive.required_value(&mut self.report);
        drop_content(element, directive, &mut self.report);
        let value = match value {
            None => self.no_value(),
            Some(value) if is_html || value.constancy > Constancy::Dynamic => value.into(),
            Some(value) => self.call_at(Helper::ToDisplayString, &[value.into()], span),
        };
        if is_html {
            Property::new(self.string("innerHTML", span), value)
        } else {
            self.property("textContent", value)
        }
    }
}
