//! Compiles one directive into props, and perhaps a directive for run time.

mod bind;
mod content;
mod model;
mod on;

use super::Context;
use crate::Runtime;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::{Directive, DirectiveKind, Element, Node};
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::ir::{Js, Property};

pub(super) type Properties<'a> = ArenaVec<'a, Property<'a>>;

/// What a directive compiles to, beside its props.
#[derive(Default)]
pub(super) struct Compiled<'a> {
    pub runtime: Runtime<'a>,
    /// For the server: parts of the start tag.
    pub tag_parts: &'a [Js<'a>],
}

impl<'a> Context<'a, '_> {
    /// Adds the directive's props to `out`. Returns `None` if nothing here knows the directive.
    ///
    /// `directive` is updated to its compiled expressions, in which enclosing slots look for variables.
    pub(super) fn compile_directive(
        &mut self,
        directive: &mut &'a Directive<'a>,
        element: &'a Element<'a>,
        out: &mut Properties<'a>,
    ) -> Option<Compiled<'a>> {
        if let Some(transform) = self.hooks.directive_transform(directive.name) {
            self.hooked_node = Some(Node::Element(element));
            let output = transform.transform(directive, element, self);
            out.extend(output.props.into_iter().map(|(key, value)| Property::new(key, value)));
            let tag_parts =
                output.server_tag_parts.into_iter().map(|part| part.as_static().map_or(part.into(), Js::Raw));
            return Some(Compiled { runtime: output.runtime, tag_parts: self.arena.collect(tag_parts) });
        }
        match (directive.kind, self.renders_html) {
            (DirectiveKind::Bind, _) => out.extend(self.compile_bind(directive)),
            (DirectiveKind::On, _) => out.extend(self.compile_on(directive, element)),
            (DirectiveKind::Model, false) => return Some(self.compile_model(directive, element, out)),
            (DirectiveKind::Model, true) => return Some(self.compile_server_model(directive, element, out)),
            (DirectiveKind::Show, renders_html) => {
                if directive.value.is_none() {
                    self.fail(Fault::ShowWithoutExpression, directive.span);
                }
                if !renders_html {
                    return Some(self.with_runtime(Helper::VShow));
                }
                out.extend(directive.value.map(|condition| self.server_show(condition)));
            }
            (DirectiveKind::Html | DirectiveKind::Text, false) => {
                out.push(self.compile_content(directive, element))
            }
            (DirectiveKind::Cloak, _) => {}
            _ => return None,
        }
        Some(Compiled::default())
    }

    fn with_runtime(&mut self, helper: Helper) -> Compiled<'a> {
        self.helper(helper);
        Compiled { runtime: Runtime::Imported(helper.name()), tag_parts: &[] }
    }
}
