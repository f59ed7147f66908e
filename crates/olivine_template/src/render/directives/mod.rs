//! Compiles one directive into props, and perhaps a directive for run time.
//! Official: `buildProps`.

mod bind;
mod content;
mod model;
mod on;

use super::Builder;
use super::ir::{Js, Property};
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::{Directive, DirectiveKind, Element, Node};
use crate::hooks::Runtime;

use crate::helpers::Helper;

pub(crate) type Properties<'a> = ArenaVec<'a, Property<'a>>;

/// What a directive compiles to, beside its props.
#[derive(Default)]
pub(crate) struct Compiled<'a> {
    pub runtime: Runtime<'a>,
    /// For the server: parts of the start tag.
    pub tag_parts: &'a [Js<'a>],
}

/// The directives that each back end compiles in its own way: `v-model`, `v-show`, `v-html` and `v-text`.
pub(crate) trait OwnDirectives<'a> {
    /// Adds the directive's props to `out`. Returns `None` if it is not compiled among the props.
    fn compile(
        &self,
        build: &mut Builder<'a, '_>,
        directive: &Directive<'a>,
        element: &Element<'a>,
        out: &mut Properties<'a>,
    ) -> Option<Compiled<'a>>;
}

impl<'a> Builder<'a, '_> {
    /// Adds the directive's props to `out`. Returns `None` if nothing here knows the directive.
    ///
    /// `directive` is updated to its compiled expressions, in which enclosing slots look for variables.
    pub fn compile_directive(
        &mut self,
        own: &dyn OwnDirectives<'a>,
        directive: &mut &'a Directive<'a>,
        element: &'a Element<'a>,
        out: &mut Properties<'a>,
    ) -> Option<Compiled<'a>> {
        if let Some(transform) = self.hooks.directive_transform(directive.name) {
            self.cursor.hooked_node = Some(Node::Element(element));
            let output = transform.transform(directive, element, &mut self.context());
            out.extend(output.props.into_iter().map(|(key, value)| Property::new(key, value)));
            let tag_parts =
                output.server_tag_parts.into_iter().map(|part| part.as_static().map_or(part.into(), Js::Raw));
            return Some(Compiled { runtime: output.runtime, tag_parts: self.arena.collect(tag_parts) });
        }
        if directive.kind == DirectiveKind::Show {
            directive.required_value(&mut self.report);
        }
        match directive.kind {
            DirectiveKind::Bind => out.extend(self.compile_bind(directive)),
            DirectiveKind::On => out.extend(self.compile_on(directive, element)),
            DirectiveKind::Cloak => {}
            _ => return own.compile(self, directive, element, out),
        }
        Some(Compiled::default())
    }

    pub fn with_runtime(&mut self, helper: Helper) -> Compiled<'a> {
        self.helper(helper);
        Compiled { runtime: Runtime::Imported(helper.name()), tag_parts: &[] }
    }
}
