//! `v-model`, `v-show`, `v-html` and `v-text` on vnodes.

use crate::ast::{Constancy, Directive, DirectiveKind, Element};
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::render::Builder;
use crate::render::directives::{Compiled, OwnDirectives, Properties};
use crate::render::ir::Property;

pub(super) struct VnodeDirectives;

impl<'a> OwnDirectives<'a> for VnodeDirectives {
    fn compile(
        &self,
        build: &mut Builder<'a, '_>,
        directive: &Directive<'a>,
        element: &Element<'a>,
        out: &mut Properties<'a>,
    ) -> Option<Compiled<'a>> {
        Some(match directive.kind {
            DirectiveKind::Model => build.compile_model(directive, element, out),
            DirectiveKind::Show => build.with_runtime(Helper::VShow),
            DirectiveKind::Html | DirectiveKind::Text => {
                out.push(content(build, directive, element));
                Compiled::default()
            }
            _ => return None,
        })
    }
}

fn content<'a>(
    build: &mut Builder<'a, '_>,
    directive: &Directive<'a>,
    element: &Element<'a>,
) -> Property<'a> {
    let is_html = directive.kind == DirectiveKind::Html;
    let span = directive.span;
    if directive.value.is_none() {
        build.fail(if is_html { Fault::HtmlWithoutExpression } else { Fault::TextWithoutExpression }, span);
    }
    if !element.children.take().is_empty() {
        build.fail(if is_html { Fault::HtmlWithChildren } else { Fault::TextWithChildren }, span);
    }
    let value = match directive.value {
        None => build.no_value(),
        Some(value) if is_html || value.constancy > Constancy::Dynamic => value.into(),
        Some(value) => build.call_at(Helper::ToDisplayString, &[value.into()], span),
    };
    if is_html {
        Property::new(build.string("innerHTML", span), value)
    } else {
        build.property("textContent", value)
    }
}
