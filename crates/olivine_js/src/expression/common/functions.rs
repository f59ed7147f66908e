//! Parameters that are names or patterns of names, and arrow functions whose body is an expression.

use super::{Reader, can_be_variable};
use crate::expression::Role;

impl Reader<'_> {
    /// The function must be the whole text: inside a conditional, `(a) : b => c` could be one too.
    pub(super) fn arrow_function(&mut self) -> Option<()> {
        match self.eat(b'(') {
            Some(()) => self.list(b')', Self::pattern)?,
            None if self.next == b'{' => return None,
            None => self.pattern()?,
        }
        if self.text[self.last_end()..self.at].contains(['\n', '\r']) {
            return None;
        }
        self.eat_all(b"=>").filter(|()| self.next != b'{')?;
        let count = self.identifiers.len();
        self.expression()?;
        let (parameters, body) = self.identifiers.split_at_mut(count);
        for identifier in body.iter_mut().filter(|identifier| identifier.role == Role::Free) {
            if parameters.iter().any(|parameter| parameter.name == identifier.name) {
                identifier.role = Role::Local;
            }
        }
        Some(())
    }

    pub(super) fn parameters(&mut self) -> Option<()> {
        self.pattern()?;
        while self.eat(b',').is_some() {
            self.pattern()?;
        }
        Some(())
    }

    /// `a`, or `{ a, key: b }`.
    fn pattern(&mut self) -> Option<()> {
        match self.eat(b'{') {
            Some(()) => self.list(b'}', |reader| reader.parameter(true)),
            None => self.parameter(false),
        }
    }

    fn parameter(&mut self, may_have_key: bool) -> Option<()> {
        let mut parameter = self.name(Role::Parameter)?;
        if may_have_key && self.eat(b':').is_some() {
            parameter = self.name(Role::Parameter)?;
        }
        let is_new = self.identifiers.iter().all(|earlier| earlier.name != parameter.name);
        (is_new && can_be_variable(parameter.name)).then(|| self.identifiers.push(parameter))
    }
}
