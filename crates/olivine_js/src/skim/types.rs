//! TypeScript's types. None of those that the reader knows holds an expression.

use super::reader::{MOST_LINKS, Reader};
use super::words::Word;

/// The kinds of a tuple's elements, in the order in which they can come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Element {
    Required,
    Optional,
    Rest,
}

impl Reader<'_, '_> {
    /// `: T`, if it is there.
    #[inline]
    pub(super) fn annotation(&mut self) -> Option<()> {
        if self.state.is_typescript && self.eat(b':') { self.ty() } else { Some(()) }
    }

    /// A type, or `value is T`.
    pub(super) fn return_type(&mut self) -> Option<()> {
        let (start, (word, end)) = (self.at, self.look_at_word());
        self.move_to(end);
        if word != Word::Name || self.is_on_new_line() || !self.eat_word(b"is") {
            self.move_to(start);
        }
        self.ty()
    }

    pub(super) fn ty(&mut self) -> Option<()> {
        self.nested(|this| {
            let head = |this: &mut Self| this.signature_of_type().filter(|()| this.eat_all(b"=>"));
            if matches!(this.next, b'(' | b'<') && this.attempt(head).is_some() {
                return this.return_type();
            }
            this.union()?;
            if this.sees_word(b"extends") && !this.is_on_new_line() {
                this.eat_word(b"extends");
                this.union()?;
                this.expect(b'?')?;
                this.ty()?;
                this.expect(b':')?;
                this.ty()?;
            }
            Some(())
        })
    }

    /// Types with `|` or `&` between them.
    fn union(&mut self) -> Option<()> {
        self.eat(b'|');
        loop {
            let (word, end) = self.look_at_word();
            if matches!(word, Word::KeyOf | Word::Readonly) {
                self.move_to(end);
            }
            let is_list = self.type_with_brackets()?;
            (is_list || word != Word::Readonly).then_some(())?;
            match (self.next, self.peek(1)) {
                (b'|' | b'&', b'|' | b'&' | b'=') => return Some(()),
                (b'|' | b'&', _) => self.advance(1),
                _ => return Some(()),
            }
        }
    }

    /// A type with any `[]` and `[K]` after it. Returns whether it is an array or a tuple.
    fn type_with_brackets(&mut self) -> Option<bool> {
        let mut is_list = self.next == b'[';
        self.plain_type()?;
        for _ in 0..MOST_LINKS {
            if self.next != b'[' || self.is_on_new_line() {
                return Some(is_list);
            }
            self.advance(1);
            is_list = self.next == b']';
            if !is_list {
                self.ty()?;
            }
            self.expect(b']')?;
        }
        None
    }

    fn plain_type(&mut self) -> Option<()> {
        let (word, end) = self.look_at_word();
        match (word, self.next) {
            (Word::Name | Word::Global, _) => self.type_reference(),
            (Word::Primitive | Word::Literal | Word::Void, _) => {
                self.move_to(end);
                (self.next != b'.').then_some(())
            }
            (Word::TypeOf, _) => {
                self.move_to(end);
                self.type_reference()
            }
            (Word::None, b'\'' | b'"') => self.string(),
            (Word::None, b'0'..=b'9' | b'-') => {
                self.eat(b'-');
                self.number()
            }
            (Word::None, b'`') => self.template(Self::ty),
            (Word::None, b'{') => self.object_type(),
            (Word::None, b'[') => self.tuple(),
            (Word::None, b'(') => {
                self.advance(1);
                self.ty().and_then(|()| self.expect(b')'))
            }
            _ => None,
        }
    }

    /// `A.B<C>`
    fn type_reference(&mut self) -> Option<()> {
        let (word, end) = self.look_at_word();
        matches!(word, Word::Name | Word::Global).then(|| self.move_to(end))?;
        self.members()?;
        if self.next == b'<' { (!self.is_on_new_line()).then(|| self.type_arguments())? } else { Some(()) }
    }

    pub(super) fn type_arguments(&mut self) -> Option<()> {
        // `<<` is one token.
        (self.peek(1) != b'<').then(|| self.advance(1))?;
        self.ty()?;
        while self.eat(b',') {
            self.ty()?;
        }
        self.expect(b'>')
    }

    /// The name that a type is declared under.
    fn name_of_type(&mut self) -> Option<()> {
        let (word, end) = self.look_at_word();
        // Lower-case names are rare, and several of them are modifiers.
        (word == Word::Name && !self.next.is_ascii_lowercase()).then(|| self.move_to(end))
    }

    /// `<T extends A = B>`, if it is there.
    #[inline]
    pub(super) fn type_parameters(&mut self) -> Option<()> {
        if !self.state.is_typescript || !self.eat(b'<') {
            return Some(());
        }
        (self.next != b'>').then_some(())?;
        self.items(b'>', |this| {
            this.name_of_type()?;
            if this.eat_word(b"extends") {
                this.ty()?;
            }
            if this.eat(b'=') { this.ty() } else { Some(()) }
        })?;
        self.expect(b'>')
    }

    /// The parameters of a function's type, or of a method's.
    fn signature_of_type(&mut self) -> Option<()> {
        let outer = self.open_scope();
        self.type_parameters()?;
        self.expect(b'(')?;
        self.parameters(false)?;
        self.close_scope(outer);
        self.expect(b')')
    }

    fn tuple(&mut self) -> Option<()> {
        self.advance(1);
        let mut last = Element::Required;
        self.items(b']', |this| {
            let is_rest = this.eat_all(b"...");
            let label = this.attempt(|this| {
                let (word, end) = this.look_at_word();
                word.is_variable().then(|| this.move_to(end))?;
                let is_optional = this.eat(b'?');
                this.expect(b':').and(Some(is_optional))
            });
            this.ty()?;
            let element = match (is_rest, label.unwrap_or_else(|| this.eat(b'?'))) {
                (false, false) => Element::Required,
                (false, true) => Element::Optional,
                (true, false) => Element::Rest,
                (true, true) => return None,
            };
            (last <= element && last != Element::Rest).then(|| last = element)
        })?;
        self.expect(b']')
    }

    fn object_type(&mut self) -> Option<()> {
        if self.attempt(Self::start_of_mapped_type).is_none() {
            return self.members_of_type();
        }
        self.ty()?;
        if self.eat_word(b"as") {
            self.ty()?;
        }
        self.expect(b']')?;
        self.eat(b'?');
        self.expect(b':')?;
        self.ty()?;
        self.eat(b';');
        self.expect(b'}')
    }

    /// `{ [K in`
    fn start_of_mapped_type(&mut self) -> Option<()> {
        self.advance(1);
        self.expect(b'[')?;
        let (word, end) = self.look_at_word();
        (word == Word::Name).then(|| self.move_to(end))?;
        self.eat_word(b"in").then_some(())
    }

    fn members_of_type(&mut self) -> Option<()> {
        self.expect(b'{')?;
        while self.next != b'}' {
            self.member()?;
            (self.eat(b';') || self.eat(b',') || self.next == b'}' || self.is_on_new_line()).then_some(())?;
        }
        self.expect(b'}')
    }

    fn member(&mut self) -> Option<()> {
        let start = self.at;
        let is_readonly = self.eat_word(b"readonly") && self.sees_name() && !self.is_on_new_line();
        if !is_readonly {
            self.move_to(start);
        }
        if self.eat(b'[') {
            return self.index_signature();
        } else if !matches!(self.next, b'(' | b'<') {
            self.fixed_key()?;
            self.eat(b'?');
        }
        if self.eat(b':') {
            return self.ty();
        }
        (!is_readonly).then(|| self.signature_of_type())??;
        if self.eat(b':') { self.return_type() } else { Some(()) }
    }

    /// `key: string]: T`
    fn index_signature(&mut self) -> Option<()> {
        let (word, end) = self.look_at_word();
        (word == Word::Name).then(|| self.move_to(end))?;
        self.expect(b':')?;
        (self.eat_word(b"string") || self.eat_word(b"number")).then(|| self.expect(b']'))??;
        self.expect(b':')?;
        self.ty()
    }

    /// What follows `type`.
    pub(super) fn alias(&mut self) -> Option<()> {
        self.name_of_type()?;
        self.type_parameters()?;
        self.expect(b'=')?;
        self.ty()?;
        self.semicolon()
    }

    /// What follows `interface`.
    pub(super) fn interface(&mut self) -> Option<()> {
        self.name_of_type()?;
        self.type_parameters()?;
        let mut has_base = self.eat_word(b"extends");
        while has_base {
            self.type_reference()?;
            has_base = self.eat(b',');
        }
        self.members_of_type()
    }
}
