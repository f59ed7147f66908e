//! The name and the props of a `<slot>`.

use olivine_base::text::camelize;

use super::Builder;
use super::directives::OwnDirectives;
use super::props::PropsOwner;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::fault::Fault;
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
            let camelized =
                |name: &Expression<'a>| self.string(self.arena.intern(camelize(name.text)), name.span);
            passed.push(match cell.get() {
                Prop::Attribute(Attribute { value: None, .. }) => continue,
                prop if prop.sets() == Some("name") => {
                    name =
                        prop.value().map_or(name, |value| value.as_static().map_or(value.into(), Js::Quoted));
                    continue;
                }
                Prop::Attribute(attribute) => {
                    Prop::Attribute(Attribute { name: camelized(attribute.name), ..attribute })
                }
                Prop::Directive(directive) if directive.bound_name().is_some() => Prop::Directive(
                    self.arena.alloc(Directive { argument: directive.argument.map(camelized), ..*directive }),
                ),
                prop => prop,
            });
            origins.push(cell);
        }
        if passed.is_empty() {
            return (name, None);
        }
        let passed = List::new(self.arena, &passed);
        let props = self.build_props(own, element, &passed, PropsOwner::Element, false);
        // The slots around this one look for their variables in the compiled directives.
        origins.iter().zip(passed.iter()).for_each(|(origin, prop)| origin.set(prop));
        if let Some(applied) = props.directives.first() {
            self.fail(Fault::DirectiveOnSlotOutlet, applied.directive.span);
        }
        (name, props.code)
    }
}
