//! The user's code, with each free variable replaced by the way to reach it.

use olivine_base::source_map::Mapping;
use olivine_base::{Span, limits};
use olivine_js::expression::{Access, Identifier, Role};
use olivine_js::pattern::{Key, Step};

use olivine_js::{is_allowed_global, is_simple_identifier};

use super::writer::Writer;
use crate::analysis::assets::escape_single_quoted;
use crate::bindings::BindingType;
use crate::output::buffer::Write;
use crate::vapor::faults;
use crate::vapor::helpers::Helper;
use crate::vapor::value::{Form, Value, is_literal_word};

/// Each assignment to a `let` repeats its right side, so a chain of them doubles the code at each link.
const MOST_NESTED_ASSIGNMENTS: u32 = limits::OUTPUT_BYTES.ilog2();
/// How many defaults of patterns may stand inside each other.
const MOST_NESTED_DEFAULTS: u32 = 64;

/// What is done to a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    /// It is read as the callee of a `new`.
    Construct,
    Write,
    /// `v-model` assigns `_value` to it.
    Model,
    /// It is in the aliases of a loop, which lose their types.
    Alias,
}

impl<'a> Writer<'a, '_> {
    pub(super) fn value(&mut self, value: &Value<'a>) {
        let (value, start) = (value.current(), self.buffer.code.len());
        match value.form {
            Form::String => self.quoted(value.text),
            Form::Name if !self.values.is_constant(value) => {
                self.variable(value.text, Use::Read);
                return self.map_name(start, value, Span::of(0..value.text.len()));
            }
            Form::Code(analysis) if !analysis.identifiers.is_empty() => {
                return self.code_in(
                    value,
                    Span::of(0..value.text.len()),
                    analysis.identifiers,
                    Use::Read,
                    0,
                );
            }
            _ => self.push(value.text),
        }
        self.buffer.map(start, value.span);
    }

    /// `() => (value)`
    pub(super) fn getter(&mut self, value: &Value<'a>) {
        self.push("() => (");
        self.value(value);
        self.push(")");
    }

    /// The part of `value` at `span`.
    pub(super) fn part_of(&mut self, value: &Value<'a>, span: Span) {
        let all = value.identifiers();
        let later = &all[all.partition_point(|it| it.span.start < span.start)..];
        self.code_in(
            value,
            span,
            &later[..later.partition_point(|it| it.span.start < span.end)],
            Use::Read,
            0,
        );
    }

    /// One of the aliases of a loop, as a parameter. Its names must be in scope.
    pub(super) fn parameter(&mut self, alias: &Value<'a>) {
        self.code_in(alias, Span::of(0..alias.text.len()), alias.identifiers(), Use::Alias, 0);
    }

    /// The function with which `v-model` writes to `target`.
    pub(super) fn setter(&mut self, target: &Value<'a>) {
        self.push(if self.options.typescript { "(_value: any) => (" } else { "_value => (" });
        let whole = Span::of(0..target.text.len());
        let is_variable =
            || self.values.tree(target).is_some_and(|it| it.get_inner_expression().is_identifier_reference());
        match target.form {
            Form::Name if !self.values.is_constant(target) => {
                let start = self.buffer.code.len();
                self.variable(target.text, Use::Model);
                self.map_name(start, target, whole);
            }
            Form::Code(analysis) if analysis.identifiers.len() == 1 && is_variable() => {
                self.code_in(target, whole, analysis.identifiers, Use::Model, 0)
            }
            _ if let Some((end, assigns_whole)) = faults::misplaced_assignment(self.values, target) => {
                let end = end.min(whole.end);
                let (before, after) = target
                    .identifiers()
                    .split_at(target.identifiers().partition_point(|it| it.span.start < end));
                self.code_in(target, Span::new(0, end), before, Use::Model, 0);
                self.code_in(target, Span::new(end, whole.end), after, Use::Read, 0);
                self.push(if assigns_whole { " = _value" } else { "" });
            }
            _ => {
                self.value(target);
                self.push(" = _value");
            }
        }
        self.push(")");
    }

    /// A variable of the script or of the template, by its name.
    pub(super) fn reference(&mut self, name: &'a str) {
        if is_literal_word(name) { self.push(name) } else { self.variable(name, Use::Read) }
    }

    /// Writes the `range` of the value's text, in which `identifiers` lie.
    fn code_in(
        &mut self,
        value: &Value<'a>,
        range: Span,
        identifiers: &[Identifier<'a>],
        usage: Use,
        assignments: u32,
    ) {
        let mut copied = range.start;
        for (index, identifier) in identifiers.iter().enumerate() {
            let Identifier { name, span, access, .. } = *identifier;
            let has_type =
                identifier.role == Role::Parameter && (span.end - span.start) as usize > name.len();
            if span.start < copied || !(identifier.role == Role::Free || (has_type && usage == Use::Alias)) {
                continue;
            }
            let writes_let = access != Access::Read
                && self.options.inline
                && self.options.binding(name) == Some(BindingType::SetupLet)
                && self.scope.find(name, false).is_none();
            let written = match access {
                Access::Update { whole, .. } if writes_let => whole,
                _ => span,
            };
            self.push(value.text.get(copied as usize..written.start as usize).unwrap_or_default());
            copied = written.end;
            if identifier.is_shorthand && span != range && !writes_let {
                self.push_all([name, ": "]);
            }
            let start = self.buffer.code.len();
            match access {
                Access::Read if identifier.is_in_new && follows_new(&value.text[..span.start as usize]) => {
                    self.variable(name, Use::Construct)
                }
                Access::Read => self.variable(name, usage),
                Access::Assign { .. } | Access::Update { .. } if writes_let => {
                    self.write_to_let(value, &identifiers[index..], assignments);
                    continue;
                }
                _ => self.variable(name, Use::Write),
            }
            self.map_name(start, value, Span::new(span.start, span.start + name.len() as u32));
        }
        self.push(value.text.get(copied as usize..range.end as usize).unwrap_or_default());
    }

    /// Maps the code from `start` on to the name at `span` in `value`.
    #[inline]
    fn map_name(&mut self, start: usize, value: &Value<'a>, span: Span) {
        if !self.options.source_map || self.scope.horizon != usize::MAX {
            return;
        }
        if !value.is_as_written {
            return self.buffer.map(start, value.span);
        }
        let span = span.shifted(value.span.start);
        self.buffer.mappings.extend([
            Mapping::named(start as u32, span),
            Mapping::new(self.buffer.code.len() as u32, span.end),
        ]);
    }

    /// A `let` may hold a ref or not, so a write to it is spelled out both ways. `identifiers` starts at it.
    fn write_to_let(&mut self, value: &Value<'a>, identifiers: &[Identifier<'a>], assignments: u32) {
        let Identifier { name, access, span, .. } = identifiers[0];
        if assignments > MOST_NESTED_ASSIGNMENTS || self.buffer.is_full() {
            self.buffer.too_large.get_or_insert(value.span);
            return;
        }
        self.call(Helper::IsRef);
        let start = self.buffer.code.len();
        self.push(name);
        self.map_name(start, value, span);
        self.push(") ? ");
        match access {
            Access::Assign { operator, value: right, is_sequence: needs_parentheses } => {
                self.push_all([name, ".value ", operator.as_str(), " "]);
                let count = identifiers[1..].iter().take_while(|inner| inner.span.start < right.end).count();

                self.push(if needs_parentheses { "(" } else { "" });
                self.code_in(value, right, &identifiers[1..=count], Use::Read, assignments + 1);
                self.push_all([if needs_parentheses { ")" } else { "" }, " : ", name]);
            }
            Access::Update { operator, is_prefix, .. } => {
                let (before, after) =
                    if is_prefix { (operator.as_str(), "") } else { ("", operator.as_str()) };
                self.push_all([before, name, ".value", after, " : ", before, name, after]);
            }
            Access::Read | Access::Destructure => {}
        }
    }

    fn variable(&mut self, name: &'a str, usage: Use) {
        use BindingType::*;
        if let Some(index) = self.scope.find(name, usage != Use::Write) {
            return self.template_variable(index);
        }
        let bindings = self.options.bindings;
        let prop = || bindings.and_then(|bindings| bindings.alias(name)).unwrap_or(name);
        match (self.options.inline, self.options.binding(name)) {
            (false, _) if is_reached_directly(name) => self.push(name),
            (false, Some(Props)) => self.push_all(["$props.", name]),
            (false, Some(PropsAliased)) => self.push_all(["$props['", &escape_single_quoted(prop()), "']"]),
            (false, _) => self.push_all(["_ctx.", name]),
            (true, Some(Props | PropsAliased)) if is_simple_identifier(prop()) => {
                self.push_all(["__props.", prop()])
            }
            (true, Some(Props | PropsAliased)) => {
                self.push("__props[");
                self.quoted(prop());
                self.push("]");
            }
            (true, Some(binding @ (SetupLet | SetupMaybeRef))) if usage == Use::Model => {
                self.call(Helper::IsRef);
                self.push_all([name, ") ? (", name, ".value = _value) : "]);
                return if binding == SetupLet {
                    self.push_all(["(", name, " = _value)"])
                } else {
                    self.push("null")
                };
            }
            (true, Some(SetupLet | SetupMaybeRef)) if usage != Use::Write => {
                self.push(if usage == Use::Construct { "(" } else { "" });
                self.call(Helper::Unref);
                self.push_all([name, if usage == Use::Construct { "))" } else { ")" }]);
            }
            // A constant can only be written to if it is a ref.
            (true, Some(SetupRef | SetupMaybeRef)) => self.push_all([name, ".value"]),
            (true, _) => self.push(name),
        }
        if usage == Use::Model {
            self.push(" = _value");
        }
    }

    fn template_variable(&mut self, index: usize) {
        let variable = &self.scope.variables[index];
        let (base, steps, sees) = (variable.base, variable.steps, variable.sees);
        if self.buffer.is_full() {
            return;
        } else if steps.is_empty() {
            return self.push(base);
        }
        let horizon = std::mem::replace(&mut self.scope.horizon, sees);
        self.scope.variables[index].is_open.set(true);
        self.path(base, steps);
        self.scope.variables[index].is_open.set(false);
        self.scope.horizon = horizon;
    }

    fn path(&mut self, base: &str, steps: &[Step<'a>]) {
        for step in steps.iter().rev() {
            helper_for(step).into_iter().for_each(|helper| self.call(helper));
        }
        self.push(base);
        for step in steps {
            match *step {
                Step::Property(Key::Name(name)) => self.push_all([".", name]),
                Step::Property(key) => {
                    self.push("[");
                    self.key_value(key);
                    self.push("]");
                }
                Step::Item(index) | Step::ItemsFrom(index) => {
                    let is_item = matches!(step, Step::Item(_));
                    self.push(if is_item { "[" } else { ".slice(" });
                    self.number(index as u32);
                    self.push(if is_item { "]" } else { ")" });
                }
                Step::PropertiesBut(keys) => {
                    self.push(", [");
                    self.commas(keys, |out, &key| out.key_value(key));
                    self.push("])");
                }
                Step::Default(code) => {
                    self.push(", () => (");
                    self.code_of_pattern(code);
                    self.push("))");
                }
            }
        }
    }

    fn key_value(&mut self, key: Key<'a>) {
        match key {
            Key::Name(name) | Key::String(name) => self.quoted(name),
            Key::Code(code) => self.code_of_pattern(code),
        }
    }

    fn code_of_pattern(&mut self, code: &'a str) {
        self.scope.open_defaults += 1;
        if self.scope.open_defaults > MOST_NESTED_DEFAULTS {
            self.buffer.too_large.get_or_insert(Span::at(0));
        } else if !self.buffer.is_full() {
            self.value(self.values.code(code, Span::default()));
        }
        self.scope.open_defaults -= 1;
    }
}

/// Whether what comes after `before` is the callee of a `new`, and not an argument.
fn follows_new(before: &str) -> bool {
    before.trim_end().ends_with("new") || before.trim_end().ends_with("*/")
}

pub(super) fn helper_for(step: &Step<'_>) -> Option<Helper> {
    match step {
        Step::PropertiesBut(_) => Some(Helper::GetRestElement),
        Step::Default(_) => Some(Helper::GetDefaultValue),
        _ => None,
    }
}

/// Whether a render function has it as a global or as a parameter.
#[inline]
fn is_reached_directly(name: &str) -> bool {
    matches!(name, "require" | "$props" | "$emit" | "$attrs" | "$slots") || is_allowed_global(name)
}
