//! Expressions. With no tree to build, precedence hardly matters, and operands are simply read in turn.

use olivine_base::ByteSet;

use super::blanks::{Bracket, Detail};
use super::reader::{MOST_LINKS, Reader};
use super::words::Word;

/// What the rules of JavaScript need to know of an expression that has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A variable or a member, which can be assigned.
    Place,
    /// It cannot stand before `**`.
    Unary,
    /// No operator can follow it.
    Arrow,
    Other,
}

impl Reader<'_, '_> {
    #[inline]
    pub(super) fn expression(&mut self) -> Option<Form> {
        let mut form = self.assignment()?;
        while self.eat(b',') {
            form = self.assignment().and(Some(Form::Other))?;
        }
        Some(form)
    }

    /// An expression with no comma.
    pub(super) fn assignment(&mut self) -> Option<Form> {
        const ENDS: ByteSet = ByteSet::of(b",;:)]}");
        self.nested(|this| match this.operand(true)? {
            form if form == Form::Arrow || ENDS.contains(this.next) => Some(form),
            form => this.operators(form),
        })
    }

    /// All that follows the first operand.
    fn operators(&mut self, mut whole: Form) -> Option<Form> {
        let (mut left, mut has_logic, mut has_coalescing) = (whole, false, false);
        for _ in 0..MOST_LINKS {
            let (length, can_assign) = match (self.next, self.peek(1)) {
                (b'=' | b'!', b'=') => (2 + usize::from(self.peek(2) == b'='), false),
                (b'=', _) => return self.assigned_value(whole, 1),
                (b'&', b'&') | (b'|', b'|') | (b'?', b'?') => {
                    has_logic |= self.next != b'?';
                    has_coalescing |= self.next == b'?';
                    (2, true)
                }
                (b'?', _) => return self.branches(),
                (b'<' | b'>', b'=') => (2, false),
                (b'<', b'<') => (2, true),
                (b'>', b'>') => (2 + usize::from(self.peek(2) == b'>'), true),
                // It may open one of HTML's comments.
                (b'<', b'!') => return None,
                (b'<' | b'>', _) => (1, false),
                (b'*', b'*') if left == Form::Unary => return None,
                (b'*', b'*') => (2, true),
                // On a new line, these start a statement.
                (b'+', b'+') | (b'-', b'-') => return Some(whole),
                (b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^', _) => (1, true),
                (b'i', b'n') if self.sees_word(b"in") && !self.state.context.stops_at_in => (2, false),
                (b'i', b'n') if self.sees_word(b"instanceof") => (10, false),
                (b'a' | b's', _) if self.state.is_typescript && !self.is_on_new_line() => {
                    self.assertion()?;
                    (whole, left) = (Form::Other, Form::Unary);
                    continue;
                }
                _ => return Some(whole),
            };
            if has_logic && has_coalescing {
                return None;
            } else if can_assign && self.peek(length) == b'=' {
                return self.assigned_value(whole, length + 1);
            }
            self.advance(length);
            (whole, left) = (Form::Other, self.operand(false)?);
        }
        None
    }

    /// An operator of this `length`, and its value. The reader knows no pattern as a `target`.
    fn assigned_value(&mut self, target: Form, length: usize) -> Option<Form> {
        (target == Form::Place).then(|| self.advance(length))?;
        self.assignment().and(Some(Form::Other))
    }

    /// `? a : b`
    fn branches(&mut self) -> Option<Form> {
        self.advance(1);
        self.before_colon(Self::assignment)?;
        self.assignment().and(Some(Form::Other))
    }

    #[inline]
    pub(super) fn before_colon(&mut self, read: impl FnOnce(&mut Self) -> Option<Form>) -> Option<()> {
        let outer = std::mem::replace(&mut self.state.context.awaits_colon, true);
        read(self)?;
        self.state.context.awaits_colon = outer;
        self.expect(b':')
    }

    /// `as T`, `as const` or `satisfies T`.
    fn assertion(&mut self) -> Option<()> {
        let is_cast = self.eat_word(b"as");
        if !is_cast || !self.eat_word(b"const") {
            (is_cast || self.eat_word(b"satisfies")).then(|| self.ty())??;
        }
        // `a + b as T * c` is refused, since it would mean something else without its type.
        (!b"+-*/%<>".contains(&self.next)).then_some(())
    }

    /// An atom, with the operators before it and the accesses and calls after it.
    fn operand(&mut self, may_be_arrow: bool) -> Option<Form> {
        let (start, (word, end)) = (self.at, self.look_at_word());
        if word.is_variable() {
            self.move_to(end);
            if self.sees(b"=>") {
                self.move_to(start);
                return (may_be_arrow && self.arrow_function(false)?).then_some(Form::Arrow);
            } else if word != Word::Global {
                self.refer_to(start..end);
            }
            return self.chain(Form::Place);
        } else if word != Word::None {
            self.move_to(end);
        }
        match (word, self.next) {
            (Word::This | Word::Literal, _) => {}
            (Word::None, b'\'' | b'"') => self.string()?,
            (Word::None, b'0'..=b'9' | b'.') => self.number()?,
            (Word::None, b'`') => self.template(Self::expression)?,
            (Word::None, b'/') => self.regex()?,
            (Word::None, b'[') => self.array()?,
            (Word::None, b'{') => self.object()?,
            (Word::None, b'<') if self.state.has_jsx => return None,
            (Word::None, b'(' | b'<') if may_be_arrow && self.arrow_function(false)? => {
                return Some(Form::Arrow);
            }
            (Word::None, b'(') => self.parenthesized()?,
            (Word::None, sign @ (b'+' | b'-')) if self.peek(1) == sign => {
                self.advance(2);
                return (self.nested(|this| this.operand(false))? == Form::Place).then_some(Form::Other);
            }
            (Word::None, b'!' | b'+' | b'-' | b'~') => {
                self.advance(1);
                return self.unary_operand();
            }
            (Word::TypeOf | Word::Void | Word::Delete, _) => return self.unary_operand(),
            (Word::Await, _) => return self.note_await().and_then(|()| self.unary_operand()),
            (Word::Function, _) => self.function_expression(false)?,
            (Word::Async, _) if self.is_on_new_line() => return None,
            (Word::Async, _) if self.eat_word(b"function") => self.function_expression(true)?,
            (Word::Async, _) => return (may_be_arrow && self.arrow_function(true)?).then_some(Form::Arrow),
            (Word::New, _) => self.construction()?,
            (Word::Import, b'.') => {
                self.advance(1);
                self.eat_word(b"meta").then_some(())?;
            }
            (Word::Import, b'(') => {
                self.advance(1);
                self.assignment().and_then(|_| self.expect(b')'))?;
            }
            _ => return None,
        }
        self.chain(Form::Other)
    }

    fn unary_operand(&mut self) -> Option<Form> {
        self.nested(|this| this.operand(false)).and(Some(Form::Unary))
    }

    pub(super) fn note_await(&mut self) -> Option<()> {
        self.state.keeps_statement |= !self.state.context.is_in_function;
        self.state.context.can_await.then_some(())
    }

    pub(super) fn parenthesized(&mut self) -> Option<()> {
        self.expect(b'(')?;
        self.expression()?;
        self.expect(b')')
    }

    /// The accesses and calls after an atom, and a `++` after those.
    #[inline]
    fn chain(&mut self, mut form: Form) -> Option<Form> {
        // An optional chain cannot be assigned.
        let mut member = Form::Place;
        for _ in 0..MOST_LINKS {
            form = match self.next {
                b'.' => {
                    self.advance(1);
                    self.name().and(Some(member))?
                }
                b'(' => self.arguments().and(Some(Form::Other))?,
                b'[' => {
                    self.advance(1);
                    self.expression().and_then(|_| self.expect(b']')).and(Some(member))?
                }
                b'?' if self.peek(1) == b'.' && !self.peek(2).is_ascii_digit() => {
                    self.advance(2);
                    member = Form::Other;
                    (matches!(self.next, b'(' | b'[') || self.name().is_some()).then_some(member)?
                }
                b'!' if self.state.is_typescript && self.peek(1) != b'=' && !self.is_on_new_line() => {
                    self.advance(1);
                    form
                }
                b'<' if self.state.is_typescript && self.peek(1) != b'=' => {
                    match self.attempt(Self::type_arguments) {
                        Some(()) => (self.next == b'(').then_some(Form::Other)?,
                        // This may be a type that the reader does not know, in which nothing must be blanked out.
                        None => {
                            return (self.state.detail == Detail::Nothing)
                                .then(|| self.state.failed_attempts += 1)
                                .and(Some(form));
                        }
                    }
                }
                b'`' if member == Form::Place => self.template(Self::expression).and(Some(Form::Other))?,
                b'`' => return None,
                sign @ (b'+' | b'-') if self.peek(1) == sign && !self.is_on_new_line() => {
                    self.advance(2);
                    return (form == Form::Place).then_some(Form::Other);
                }
                _ => return Some(form),
            };
        }
        None
    }

    /// What follows `new`: a name or a member, and the arguments.
    fn construction(&mut self) -> Option<()> {
        let (start, (word, end)) = (self.at, self.look_at_word());
        (word.is_variable() || word == Word::This).then(|| self.move_to(end))?;
        self.refer_to(start..end);
        self.members()?;
        if self.state.is_typescript && self.next == b'<' {
            self.type_arguments()?;
        }
        (self.next == b'(').then(|| self.arguments())?
    }

    /// Any `.b.c` after a name.
    pub(super) fn members(&mut self) -> Option<()> {
        for _ in 0..MOST_LINKS / 8 {
            if !self.eat(b'.') {
                break;
            }
            self.name()?;
        }
        (self.next != b'.').then_some(())
    }

    /// An argument, or an element of an array.
    #[inline(always)]
    fn item(&mut self) -> Option<()> {
        self.eat_all(b"...");
        self.assignment().map(drop)
    }

    fn arguments(&mut self) -> Option<()> {
        self.bracketed(Bracket::Arguments, b')', |this| this.items(b')', Self::item))
    }

    fn array(&mut self) -> Option<()> {
        self.bracketed(Bracket::Array, b']', |this| this.items(b']', Self::item))
    }

    fn object(&mut self) -> Option<()> {
        self.bracketed(Bracket::Object, b'}', |this| this.items(b'}', Self::property))
    }

    #[inline]
    pub(super) fn key(&mut self) -> Option<()> {
        if !self.eat(b'[') {
            return self.fixed_key();
        }
        self.assignment()?;
        self.expect(b']')
    }

    #[inline]
    fn property(&mut self) -> Option<()> {
        if self.sees(b"...") {
            return self.item();
        }
        let start = self.at;
        self.key()?;
        let key = start..self.last_end;
        match self.next {
            b':' => self.after_key(key, true, |this| {
                this.advance(1);
                this.assignment().map(drop)
            }),
            b'(' | b'<' => self.after_key(key, true, |this| this.function(false)),
            b',' | b'}' => {
                self.move_to(start);
                let (word, end) = self.look_at_word();
                self.refer_to(key);
                word.is_variable().then(|| self.move_to(end))
            }
            _ if self.is_on_new_line() => None,
            _ => {
                let (modifier, start) = (&self.bytes[key], self.at);
                self.key()?;
                self.after_key(start..self.last_end, false, |this| match modifier {
                    b"async" => this.function(true),
                    b"get" | b"set" => this.accessor(modifier == b"set"),
                    _ => None,
                })
            }
        }
    }
}
