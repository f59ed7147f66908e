//! Functions, their parameters, and patterns.

use super::blanks::Bracket;
use super::reader::{Context, Reader};

impl Reader<'_, '_> {
    /// The parameters share a scope with the body, but cannot `await`.
    #[inline]
    fn open_function(&mut self) -> Context {
        let outer = self.open_scope();
        (self.state.context.is_in_function, self.state.context.can_await) = (true, false);
        outer
    }

    fn body(&mut self, is_async: bool) -> Option<()> {
        self.state.context =
            Context { can_await: is_async, stops_at_in: false, awaits_colon: false, ..self.state.context };
        (self.next == b'{').then(|| self.bracketed(Bracket::Body, b'}', Self::statements))?
    }

    /// What follows `function`.
    pub(super) fn function_expression(&mut self, is_async: bool) -> Option<()> {
        let outer = self.open_scope();
        if self.sees_name() {
            self.declared_name()?;
        }
        self.function(is_async).map(|()| self.close_scope(outer))
    }

    /// What follows the name of a function or of a method.
    pub(super) fn function(&mut self, is_async: bool) -> Option<()> {
        let outer = self.open_function();
        self.signature()?;
        self.body(is_async).map(|()| self.close_scope(outer))
    }

    /// What follows the key of a getter or of a setter.
    pub(super) fn accessor(&mut self, is_setter: bool) -> Option<()> {
        let outer = self.open_function();
        self.expect(b'(')?;
        if is_setter {
            self.declared_name()?;
            self.annotation()?;
        }
        self.expect(b')')?;
        if !is_setter {
            self.annotation()?;
        }
        self.body(false).map(|()| self.close_scope(outer))
    }

    /// Reads an arrow function if one is next, and tells whether one was.
    pub(super) fn arrow_function(&mut self, is_async: bool) -> Option<bool> {
        let head = self.attempt(|this| {
            let outer = this.open_function();
            let has_return_type =
                if this.sees_name() { this.declared_name().and(Some(false)) } else { this.signature() }?;
            (this.sees(b"=>") && !this.is_on_new_line()).then_some((outer, has_return_type))
        });
        self.state.failed_attempts += u32::from(head.is_none());
        let Some((outer, has_return_type)) = head else { return Some(false) };
        // Only what comes later tells what `a ? (b) : c => d` is.
        (!has_return_type || !outer.awaits_colon).then(|| self.advance(2))?;
        if self.next == b'{' {
            self.body(is_async)?;
        } else {
            self.state.context.can_await = is_async;
            self.assignment()?;
        }
        self.close_scope(outer);
        Some(true)
    }

    /// The parameters, with the types around them. Returns whether there is a return type.
    fn signature(&mut self) -> Option<bool> {
        self.type_parameters()?;
        (self.next == b'(')
            .then(|| self.bracketed(Bracket::Parameters, b')', |this| this.parameters(true)))??;
        let has_return_type = self.state.is_typescript && self.eat(b':');
        if has_return_type {
            self.return_type()?;
        }
        Some(has_return_type)
    }

    /// What is between the parentheses. In a type they have no `values`: no defaults, and no computed keys.
    pub(super) fn parameters(&mut self, has_values: bool) -> Option<()> {
        let mut follows_optional = false;
        self.items(b')', |this| {
            if this.eat_all(b"...") {
                this.declared_name()?;
                return this.annotation().filter(|()| this.next == b')');
            }
            this.pattern(has_values)?;
            let is_optional = this.state.is_typescript && this.eat(b'?');
            this.annotation()?;
            if !is_optional && has_values && this.eat(b'=') {
                return this.assignment().map(drop);
            }
            (is_optional || !follows_optional).then(|| follows_optional = is_optional)
        })
    }

    /// Reads a name or a pattern, and declares its names.
    #[inline]
    pub(super) fn pattern(&mut self, has_values: bool) -> Option<()> {
        match self.next {
            b'{' => self.destructuring(b'}', has_values),
            b'[' => self.destructuring(b']', has_values),
            _ => self.declared_name(),
        }
    }

    fn destructuring(&mut self, close: u8, has_values: bool) -> Option<()> {
        self.advance(1);
        self.nested(|this| this.items(close, |this| this.pattern_item(close, has_values)))?;
        self.expect(close)
    }

    fn pattern_item(&mut self, close: u8, has_values: bool) -> Option<()> {
        let start = self.at;
        if self.eat_all(b"...") {
            return self.declared_name().filter(|()| self.next == close);
        } else if close == b']' && self.next == b',' {
            return Some(());
        } else if close == b']' {
            self.pattern(has_values)?;
        } else {
            if has_values { self.key() } else { self.fixed_key() }?;
            if self.eat(b':') {
                self.pattern(has_values)?;
            } else {
                self.move_to(start);
                self.declared_name()?;
            }
        }
        if has_values && self.eat(b'=') {
            self.assignment()?;
        }
        Some(())
    }
}
