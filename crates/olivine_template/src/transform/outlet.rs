//! `<slot>`.

use olivine_base::text::camelize;

use super::Context;
use super::props::PropsOwner;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::fault::Fault;
use crate::helpers::Helper;
use crate::ir::{Body, Js};

impl<'a> Context<'a, '_> {
    /// Unlike other elements, an outlet is built on the way in.
    pub(super) fn build_outlet(&mut self, element: &'a Element<'a>) {
        self.has_seen_outlet = true;
        let (name, props) = self.outlet_name_and_props(element);
        if self.renders_html {
            return self.plan_server_outlet(element, name, props);
        }
        let span = element.span.get();
        let fallback = (!element.children.is_empty()).then(|| {
            Js::Function(self.function(&[], Body::Value(Js::Nodes(&element.children)), false, span))
        });
        let count = if self.scope_id.is_some() && !self.options.slotted {
            5
        } else if fallback.is_some() {
            4
        } else {
            2 + usize::from(props.is_some())
        };
        let slots = Js::Raw(if self.options.prefixes() { "_ctx.$slots" } else { "$slots" });
        let arguments = [
            slots,
            name,
            props.unwrap_or(Js::Raw("{}")),
            fallback.unwrap_or(Js::Raw("undefined")),
            Js::Raw("true"),
        ];
        element.code.set(Some(self.call_at(Helper::RenderSlot, &arguments[..count], span)));
    }

    fn outlet_name_and_props(&mut self, element: &'a Element<'a>) -> (Js<'a>, Option<Js<'a>>) {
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
        let props = self.build_props(element, &passed, PropsOwner::Element, false);
        // The slots around this one look for their variables in the compiled directives.
        origins.iter().zip(passed.iter()).for_each(|(origin, prop)| origin.set(prop));
        if let Some(applied) = props.directives.first() {
            self.fail(Fault::DirectiveOnSlotOutlet, applied.directive.span);
        }
        (name, props.code)
    }
}
