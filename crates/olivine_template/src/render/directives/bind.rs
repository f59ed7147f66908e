//! `v-bind` with an argument.
//! Official: `transformBind`.

use olivine_base::text::camelize;

use crate::arena::ArenaExt;
use crate::ast::{Directive, Expression};

use crate::helpers::Helper;
use crate::render::Builder;
use crate::render::ir::{Js, Property};

impl<'a> Builder<'a, '_> {
    pub(super) fn compile_bind(&mut self, directive: &mut &'a Directive<'a>) -> Option<Property<'a>> {
        let argument = directive.argument?;
        let Some(value) = directive.required_code(&mut self.report) else {
            if !self.options.target.has_same_name_shorthand()
                && let Some(error) = self.report.diagnostics.last_mut()
            {
                error.message.push_str(" Leaving it out takes Vue 3.4.");
            }
            return Some(Property::new(argument, self.no_value()));
        };
        if argument.is_static && directive.modifiers.is_empty() {
            return Some(Property::new(argument, value));
        }
        let is_camel = directive.has_modifier("camel");
        if is_camel && !argument.is_static {
            self.helper(Helper::Camelize);
        }
        // HTML has only attributes.
        let written = *directive;
        let marks = written.marks().filter(|_| !self.options.ssr);

        if argument.is_compound() {
            let wrap = |before: &'a str, key: Js<'a>, after: &'a str| {
                self.concat(&[Js::Raw(before), key, Js::Raw(after)])
            };
            let key = wrap("(", argument.into(), ") || \"\"");
            let key = if is_camel { wrap("_camelize(", key, ")") } else { key };
            let key = marks.fold(key, |key, mark| wrap(self.arena.concat(["'", mark, "' + ("]), key, ")"));
            return Some(Property::new(key, value));
        }
        let text = if argument.is_static {
            let name = if is_camel { self.arena.intern(camelize(argument.text)) } else { argument.text };
            marks.fold(name, |name, mark| self.arena.concat([mark, name]))
        } else {
            let code = if argument.text.is_empty() {
                "\"\""
            } else {
                self.arena.concat([argument.text, " || \"\""])
            };
            let code = if is_camel { self.arena.concat(["_camelize(", code, ")"]) } else { code };
            marks.fold(code, |code, mark| self.arena.concat(["`", mark, "${", code, "}`"]))
        };
        let key = &*self.arena.alloc(Expression { text, ..*argument });
        *directive = self.arena.alloc(Directive { argument: Some(key), ..**directive });
        Some(Property::new(key, value))
    }
}
