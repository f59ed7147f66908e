//! `v-html` and `v-text`, as props.

use crate::ast::{Constancy, Directive, DirectiveKind, Element};
use crate::fault::Fault;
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
        if directive.value.is_none() {
            self.fail(
                if is_html { Fault::HtmlWithoutExpression } else { Fault::TextWithoutExpression },
                span,
            );
        }
        if !element.children.take().is_empty() {
            self.fail(if is_html { Fault::HtmlWithChildren } else { Fault::TextWithChildren }, span);
        }
        let value = match directive.value {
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
