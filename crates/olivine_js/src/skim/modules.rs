//! The top level of a module. The parser reads imports and exports again, and finds the mistakes in them.

use super::blanks::Detail;
use super::reader::Reader;
use super::words::Word;

impl Reader<'_, '_> {
    /// Reads the whole text.
    pub(super) fn module(&mut self) -> Option<()> {
        while self.next != 0 {
            let (start, earlier) = (self.at, self.state.blanks.len());
            self.state.detail = Detail::Outline;
            if self.eat_word(b"export") {
                self.export()?;
            } else if self.eat_word(b"import") && !matches!(self.next, b'(' | b'.') {
                self.import()?;
            } else {
                self.move_to(start);
                self.statement(true)?;
            }
            if std::mem::take(&mut self.state.keeps_statement) {
                self.state.blanks.truncate(earlier);
            }
        }
        if self.state.keeps_script {
            self.state.blanks.clear();
        }
        self.has_read_all().then_some(())
    }

    fn import(&mut self) -> Option<()> {
        if matches!(self.next, b'\'' | b'"') {
            return self.specifier();
        }
        self.eat_type_keyword();
        if self.sees_name() {
            self.declared_name()?;
            self.eat(b',');
        }
        if self.eat(b'*') {
            self.eat_word(b"as").then(|| self.declared_name())??;
        } else if self.next == b'{' {
            self.names_in_braces(|this| {
                let (start, (word, end)) = (this.at, this.look_at_word());
                this.name()?;
                if this.eat_word(b"as") { this.declared_name() } else { this.declare(word, start..end) }
            })?;
        }
        self.eat_word(b"from").then(|| self.specifier())?
    }

    fn export(&mut self) -> Option<()> {
        let start = self.at;
        if self.eat_word(b"default") {
            // These start a declaration.
            if matches!(self.look_at_word().0, Word::Function | Word::Async) {
                return None;
            }
            self.state.detail = Detail::Export;
            return self.assignment().and_then(|_| self.semicolon());
        }
        self.eat_type_keyword();
        if self.eat(b'*') {
            self.exported_name()?;
        } else if self.next == b'{' {
            self.names_in_braces(|this| {
                (this.look_at_word().0.is_variable() || this.sees_word(b"default"))
                    .then(|| this.name().map(drop))??;
                this.exported_name()
            })?;
        } else {
            self.move_to(start);
            return self.statement(true);
        }
        if self.eat_word(b"from") { self.specifier() } else { self.semicolon() }
    }

    fn exported_name(&mut self) -> Option<()> {
        if self.eat_word(b"as") { self.name().map(drop) } else { Some(()) }
    }

    /// Passes a `type` that is no name.
    fn eat_type_keyword(&mut self) {
        let start = self.at;
        if self.state.is_typescript
            && self.eat_word(b"type")
            && (matches!(self.next, b',' | b'}') || self.sees_word(b"as"))
        {
            self.move_to(start);
        }
    }

    #[inline]
    fn names_in_braces(&mut self, name: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        self.advance(1);
        self.items(b'}', |this| {
            this.eat_type_keyword();
            name(this)
        })?;
        self.expect(b'}')
    }

    /// The other module, which ends the statement.
    fn specifier(&mut self) -> Option<()> {
        matches!(self.next, b'\'' | b'"').then(|| self.string())??;
        self.semicolon()
    }
}
