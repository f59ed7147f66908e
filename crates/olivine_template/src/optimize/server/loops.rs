//! Reads the items of a loop without their reactive proxies, which nothing on the server watches.

use super::Server;
use crate::ast::Expression;
use crate::names::NameSet;
use crate::optimize::expressions::Parsed;
use crate::render::ir::{Call, Function, Js};

impl<'a> Server<'_, 'a, '_> {
    /// The properties that the rows of a loop read from their items, if they do nothing else with those.
    pub(super) fn properties_read(&self, list: &Call<'a>) -> Option<NameSet<'a>> {
        let [_, Js::Function(render)] = list.arguments else { return None };
        let item = render.parameters.first()?.as_simple().filter(|it| it.is_identifier())?.text;
        let is_in = |js: &Js<'a>| match js {
            Js::Raw(code) => {
                code.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '$')).any(|it| it == item)
            }
            _ => false,
        };
        let mut names = NameSet::default();
        let other_use = self.forms.find(render.body.get().code(), &mut |part| {
            let is_other = match part {
                Js::Expression(it) => {
                    !it.is_static && it.text.contains(item) && !self.only_reads(it, item, &mut names)
                }
                // The setter of a `v-model` has its target as an expression of its own.
                Js::Concat([Js::Raw(start), ..]) => start.contains("$event"),
                // Tags and the parameters of slots are raw code.
                Js::Call(Call { arguments, .. }) | Js::Function(Function { parameters: arguments, .. }) => {
                    arguments.iter().any(is_in)
                }
                _ => false,
            };
            is_other.then_some(())
        });
        (other_use.is_none() && !names.as_slice().is_empty()).then_some(names)
    }

    /// Whether each use of `item` in `expression` is the read of a property. Those are added to `names`.
    fn only_reads(&self, expression: &'a Expression<'a>, item: &str, names: &mut NameSet<'a>) -> bool {
        if expression.is_identifier() {
            return expression.text != item;
        }
        let Some(parsed) = Parsed::of(self.arena, expression.into(), self.build.options.jsx) else {
            return false;
        };
        let reads = parsed.reads(|name| name == item);
        reads.iter().for_each(|read| _ = names.insert(read.property));
        expression.pieces().iter().filter(|piece| piece.code.slice(expression.text) == item).count()
            == reads.len()
    }
}
