//! The name and the props of a `<slot>`.
//! Official: `processSlotOutlet`.

use super::Builder;
use super::directives::OwnDirectives;
use super::props::PropsOwner;
use crate::analysis::directives::OutletProp;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::errors::ErrorCode;
use crate::render::ir::Js;

impl<'a> Builder<'a, '_> {
    pub fn outlet_name_and_props(
        &mut self,
        own: &dyn OwnDirectives<'a>,
        element: &'a Element<'a>,
    ) -> (Js<'a>, Option<Js<'a>>) {
        self.has_seen_outlet = true;
        let mut name = Js::Quoted("default");
        let mut passed = self.arena.vec(element.props.len());
        let mut origins = self.arena.vec(element.props.len());
        for cell in element.props.cells() {
            match OutletProp::of(self.arena, cell.get()) {
                OutletProp::Ignored => {}
                OutletProp::Name => {
                    name = cell
                        .get()
                        .value()
                        .map_or(name, |value| value.as_static().map_or(value.into(), Js::Quoted))
                }
                OutletProp::Passed(prop) => {
                    passed.push(prop);
                    origins.push(cell);
                }
            }
        }
        if passed.is_empty() {
            return (name, None);
        }
        let passed = List::new(self.arena, &passed);
        let props = self.build_props(own, element, &passed, PropsOwner::Element, false);
        // The slots around this one look for their variables in the compiled directives.
        origins.iter().zip(passed.iter()).for_each(|(origin, prop)| origin.set(prop));
        if let Some(applied) = props.directives.first() {
            self.error(ErrorCode::DirectiveOnSlotOutlet, applied.directive.span);
        }
        (name, props.code)
    }
}
