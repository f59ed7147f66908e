//! Statements and declarations.

use super::blanks::Detail;
use super::expressions::Form;
use super::reader::{MOST_LINKS, Reader};
use super::words::Word;

impl Reader<'_, '_> {
    /// Reads up to a `}`.
    pub(super) fn statements(&mut self) -> Option<()> {
        while self.next != b'}' {
            self.statement(true)?;
        }
        Some(())
    }

    /// A declaration can only be one of a list, and not the body of an `if` or of a loop.
    pub(super) fn statement(&mut self, is_listed: bool) -> Option<()> {
        self.nested(|this| {
            let (start, (word, end)) = (this.at, this.look_at_word());
            match (word, this.next) {
                (Word::None, b'{') => return this.block(),
                (Word::None, b';') => return this.expect(b';'),
                (Word::Name | Word::This | Word::None, _) => return this.expression_statement(),
                _ => this.move_to(end),
            }
            match word {
                Word::Const | Word::Variable if is_listed => {
                    let is_name = this.sees_name();
                    this.pattern(true)?;
                    this.variables(is_name, word == Word::Const)?;
                    this.semicolon()
                }
                Word::If => this.conditions(),
                Word::Return if !this.state.context.is_in_function => None,
                Word::Return if this.is_at_end_of_statement() => this.semicolon(),
                Word::Return | Word::Throw => {
                    (!this.is_on_new_line()).then(|| this.expression_statement())?
                }
                Word::Jump => this.semicolon(),
                Word::For => this.for_loop(),
                Word::While => this.parenthesized().and_then(|()| this.statement(false)),
                Word::Do => {
                    this.statement(false)?;
                    this.eat_word(b"while").then(|| this.parenthesized())??;
                    this.semicolon()
                }
                Word::Switch => this.switch(),
                Word::Try => this.try_and_catch(),
                Word::Function => this.function_declaration(is_listed, false),
                Word::Async if !this.is_on_new_line() && this.eat_word(b"function") => {
                    this.function_declaration(is_listed, true)
                }
                Word::Type | Word::Interface
                    if this.state.is_typescript && this.sees_name() && !this.is_on_new_line() =>
                {
                    is_listed.then(|| if word == Word::Type { this.alias() } else { this.interface() })?
                }
                // `global {` starts a declaration, even on two lines.
                Word::TypeSyntax if this.next == b'{' || this.sees_name() => None,
                _ => {
                    this.move_to(start);
                    this.expression_statement()
                }
            }
        })
    }

    #[inline]
    fn is_at_end_of_statement(&self) -> bool {
        matches!(self.next, b';' | b'}' | 0) || self.is_on_new_line()
    }

    #[inline]
    pub(super) fn semicolon(&mut self) -> Option<()> {
        (self.eat(b';') || self.is_at_end_of_statement()).then_some(())
    }

    #[inline]
    fn expression_statement(&mut self) -> Option<()> {
        self.expression()?;
        self.semicolon()
    }

    fn block(&mut self) -> Option<()> {
        let outer = self.open_scope();
        self.expect(b'{')?;
        self.statements()?;
        self.close_scope(outer);
        self.expect(b'}')
    }

    fn function_declaration(&mut self, is_listed: bool, is_async: bool) -> Option<()> {
        is_listed.then(|| self.declared_name())??;
        self.function(is_async)
    }

    /// What follows the first name, or the first pattern, of a declaration.
    fn variables(&mut self, mut is_name: bool, is_const: bool) -> Option<()> {
        loop {
            self.annotation()?;
            if self.eat(b'=') {
                self.assignment()?;
            } else if is_const || !is_name {
                return None;
            }
            self.state.keeps_script |= !is_name && self.state.detail == Detail::Macro;
            if !self.eat(b',') {
                return Some(());
            }
            is_name = self.sees_name();
            self.pattern(true)?;
        }
    }

    /// What follows `if`.
    fn conditions(&mut self) -> Option<()> {
        for _ in 0..MOST_LINKS {
            self.parenthesized()?;
            self.statement(false)?;
            if !self.eat_word(b"else") {
                return Some(());
            } else if !self.eat_word(b"if") {
                return self.statement(false);
            }
        }
        None
    }

    fn for_loop(&mut self) -> Option<()> {
        let is_awaited = self.eat_word(b"await");
        if is_awaited {
            self.note_await()?;
        }
        self.expect(b'(')?;
        let outer = self.open_scope();
        self.state.context.stops_at_in = true;
        let has_item = self.start_of_loop()?;
        self.state.context.stops_at_in = false;
        if has_item && (self.eat_word(b"of") || (!is_awaited && self.eat_word(b"in"))) {
            self.assignment()?;
        } else {
            for end in [b';', b')'] {
                (!is_awaited).then(|| self.expect(b';'))??;
                if self.next != end {
                    self.expression()?;
                }
            }
        }
        self.expect(b')')?;
        self.statement(false).map(|()| self.close_scope(outer))
    }

    /// The first part of the head of a `for`. Returns whether `of` or `in` can follow it.
    fn start_of_loop(&mut self) -> Option<bool> {
        let (word, end) = self.look_at_word();
        if !matches!(word, Word::Const | Word::Variable) {
            return Some(self.next != b';' && self.expression()? == Form::Place);
        }
        self.move_to(end);
        let is_name = self.sees_name();
        self.pattern(true)?;
        if self.sees_word(b"of") || self.sees_word(b"in") {
            return Some(true);
        }
        self.variables(is_name, word == Word::Const).and(Some(false))
    }

    fn switch(&mut self) -> Option<()> {
        self.parenthesized()?;
        self.expect(b'{')?;
        let outer = self.open_scope();
        let (mut has_clause, mut has_default) = (false, false);
        while self.next != b'}' {
            if self.eat_word(b"case") {
                self.before_colon(Self::expression)?;
            } else if !has_default && self.eat_word(b"default") {
                has_default = true;
                self.expect(b':')?;
            } else {
                has_clause.then(|| self.statement(true))??;
            }
            has_clause = true;
        }
        self.close_scope(outer);
        self.expect(b'}')
    }

    fn try_and_catch(&mut self) -> Option<()> {
        self.block()?;
        let catches = self.eat_word(b"catch");
        if catches {
            let outer = self.open_scope();
            if self.eat(b'(') {
                self.pattern(true)?;
                self.annotation()?;
                self.expect(b')')?;
            }
            self.block().map(|()| self.close_scope(outer))?;
        }
        if self.eat_word(b"finally") { self.block() } else { catches.then_some(()) }
    }
}
