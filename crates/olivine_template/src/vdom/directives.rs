//! `v-model`, `v-show`, `v-html` and `v-text` on vnodes.
//! Official: `transformShow`, `transformVHtml`, `transformVText`.

use crate::ast::{Directive, DirectiveKind, Element};
use crate::helpers::Helper;
use crate::render::Builder;
use crate::render::directives::{Compiled, OwnDirectives, Properties};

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
                out.push(build.compile_content(directive, element));
                Compiled::default()
            }
            _ => return None,
        })
    }
}
