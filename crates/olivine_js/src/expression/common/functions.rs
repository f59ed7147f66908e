//! Parameters that are names or patterns of names, and arrow functions whose body is an expression.

use super::{Reader, can_be_variable};
use crate::expression::Role;

impl Reader<'_> {
    /// The function must be the whole text: inside a conditional, `(a) : b => c` could be one too.
    pub(super) fn arrow_function(&mut self) -> Option<()> {
        match self.eat(b'(') {
            true => self.list(b')', Self::pattern)?,
            false if self.next == b'{' => return None,
            false => self.pattern()?,
        }
        // No line break may come before the arrow.
        (matches!(self.gap(), b"" | b" ") && self.eat_all(b"=>") && self.next != b'{').then_some(())?;
        let count = self.state.identifiers.len();
        self.expression()?;
        let (parameters, body) = self.state.identifiers.split_at_mut(count);
        for identifier in body.iter_mut().filter(|identifier| identifier.role == Role::Free) {
            if parameters.iter().any(|parameter| parameter.name == identifier.name) {
                identifier.role = Role::Local;
            }
        }
        Some(())
    }

    pub(super) fn parameters(&mut self) -> Option<()> {
        self.pattern()?;
        while self.eat(b',') {
            self.pattern()?;
        }
        Some(())
    }

    /// `a`, or `{ a, key: b }`.
    fn pattern(&mut self) -> Option<()> {
        match self.eat(b'{') {
            true => self.list(b'}', |reader| reader.parameter(true)),
            false => self.parameter(false),
        }
    }

    fn parameter(&mut self, may_have_key: bool) -> Option<()> {
        let mut parameter = self.identifier(Role::Parameter)?;
        if may_have_key && self.eat(b':') {
            parameter = self.identifier(Role::Parameter)?;
        }
        let is_new = self.state.identifiers.iter().all(|earlier| earlier.name != parameter.name);
        (is_new && can_be_variable(parameter.name)).then(|| self.state.identifiers.push(parameter))
    }
}
