//! Reads the forms that nearly all expressions of real templates are made of, without building a tree.
//!
//! These are names, plain literals, accesses, calls, arrays, objects, the usual operators and small functions.
//! At anything else it gives up, and oxc takes over; it never reports an error itself. The tests hold it to oxc.

mod functions;

use olivine_base::Span;
use oxc_allocator::{Allocator, Vec};
use oxc_syntax::operator::AssignmentOperator;

use super::{Access, Analysis, Grammar, Identifier, Role, Shape};
use crate::lexer::{Lexer, PADDING};
use crate::names::is_reserved_word;

/// Longer and deeper text goes to the parser, which enforces the limits.
const MOST_BYTES: usize = 2048;
const MOST_LEVELS: u8 = 24;

/// What a piece of an expression turned out to be.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A variable, which is the last identifier so far.
    Variable,
    Member,
    /// A member in a chain with `?.`, which cannot be assigned.
    OptionalMember,
    Other,
}

type Reader<'a> = Lexer<'a, State<'a>>;

struct State<'a> {
    text: &'a str,
    level: u8,
    identifiers: Vec<'a, Identifier<'a>>,
}

/// Analyses `text`, unless it needs the parser.
pub(super) fn analyze<'a>(allocator: &'a Allocator, text: &'a str, grammar: Grammar) -> Option<Analysis<'a>> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let identifiers = Vec::with_capacity_in(4, &allocator);
    let padded = allocator.alloc_concat_strs_array([text, PADDING]);
    let mut reader = Reader::new(padded.as_bytes(), State { text, level: 0, identifiers });
    let shape = match grammar {
        Grammar::Expression => match reader.whole(Reader::expression) {
            Some(Form::Other) => Shape::Other,
            Some(Form::Variable) if reader.state.identifiers[0].name == "undefined" => Shape::Other,
            Some(_) => Shape::Place,
            None => reader.whole(Reader::arrow_function).and(Some(Shape::Function))?,
        },
        Grammar::Parameters => reader.whole(Reader::parameters).and(Some(Shape::Function))?,
        Grammar::Statements => return None,
    };
    let identifiers = reader.state.identifiers.into_arena_slice();
    Some(Analysis { identifiers, shape, stray_semicolon: None, ends_in_comment: false })
}

fn can_be_variable(name: &str) -> bool {
    !is_reserved_word(name) && !matches!(name, "arguments" | "await" | "yield" | "async" | "let")
}

impl<'a> Reader<'a> {
    /// Reads from the start of the text, and succeeds only at its end.
    fn whole<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.state.identifiers.clear();
        self.state.level = 0;
        self.move_to(0);
        // A comment at the end would swallow the code after it.
        read(self).filter(|_| self.at == self.end() && !self.gap().contains(&b'/'))
    }

    #[inline]
    fn identifier(&mut self, role: Role) -> Option<Identifier<'a>> {
        let range = self.name()?;
        Some(Identifier::new(self.state.text.get(range.clone())?, Span::of(range), role))
    }

    #[inline]
    fn mark_operand(&mut self, form: Form, is_operand: bool) {
        if let (Form::Variable, Some(variable)) = (form, self.state.identifiers.last_mut()) {
            variable.is_operand = is_operand;
        }
    }

    fn expression(&mut self) -> Option<Form> {
        self.state.level = Some(self.state.level + 1).filter(|&level| level <= MOST_LEVELS)?;
        let mut form = self.binary()?;
        if self.eat(b'?') {
            self.expression()?;
            self.expect(b':')?;
            self.expression()?;
            form = Form::Other;
        } else if self.eat(b'=') {
            self.assignment(form)?;
            form = Form::Other;
        }
        self.state.level -= 1;
        Some(form)
    }

    /// What follows the `=` after `target`.
    fn assignment(&mut self, target: Form) -> Option<()> {
        // Parentheses around the value would not count as part of it.
        if !matches!(target, Form::Variable | Form::Member) || self.next == b'(' {
            return None;
        }
        let (count, start) = (self.state.identifiers.len(), self.at);
        self.expression()?;
        if target == Form::Variable {
            let value = Span::of(start..self.last_end);
            self.state.identifiers[count - 1].access =
                Access::Assign { operator: AssignmentOperator::Assign, value, is_sequence: false };
        }
        Some(())
    }

    /// Precedence makes no difference to the identifiers, so operands are simply read in turn.
    #[inline]
    fn binary(&mut self) -> Option<Form> {
        let mut form = self.operand()?;
        let (mut has_logic, mut has_coalescing) = (false, false);
        loop {
            let length = match self.rest() {
                [b'=' | b'!', b'=', b'=', ..] => 3,
                [b'=' | b'!' | b'<' | b'>', b'=', ..] => 2,
                [b'&', b'&', ..] | [b'|', b'|', ..] | [b'?', b'?', ..] => 2,
                [b'+', b'+', ..] | [b'-', b'-', ..] => return None,
                // With a `>` to come, this could open type arguments.
                [b'<', after @ ..] if after.contains(&b'>') => return None,
                [b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>', ..] => 1,
                // JavaScript refuses `??` beside `&&` or `||`.
                _ => return (!(has_logic && has_coalescing)).then_some(form),
            };
            has_logic |= matches!(self.next, b'&' | b'|');
            has_coalescing |= self.next == b'?';
            self.advance(length);
            self.operand()?;
            form = Form::Other;
        }
    }

    /// An atom, with the operators before it and the accesses and calls after it.
    fn operand(&mut self) -> Option<Form> {
        let mut has_operator = false;
        let atom = loop {
            match self.identifier(Role::Free) {
                Some(word) if can_be_variable(word.name) => {
                    self.state.identifiers.push(word);
                    break Form::Variable;
                }
                Some(word) if matches!(word.name, "true" | "false" | "null" | "this") => break Form::Other,
                Some(word) if matches!(word.name, "typeof" | "void") && !has_operator => {}
                Some(_) => return None,
                None if self.next == b'!' || (self.next == b'-' && !has_operator) => self.advance(1),
                None => break self.literal_or_group()?,
            }
            has_operator = true;
        };
        let form = self.chain(atom)?;
        Some(if has_operator { Form::Other } else { form })
    }

    #[inline]
    fn chain(&mut self, mut form: Form) -> Option<Form> {
        let mut is_operand = true;
        loop {
            let starts_optional = self.eat_all(b"?.");
            if !starts_optional && !matches!(self.next, b'.' | b'[' | b'(') {
                return Some(form);
            }
            is_operand &= !starts_optional;
            self.mark_operand(form, is_operand);
            form = if is_operand { Form::Member } else { Form::OptionalMember };
            if self.eat(b'(') {
                self.list(b')', |reader| reader.item(is_operand))?;
                form = Form::Other;
            } else if self.eat(b'[') {
                let index = self.expression()?;
                self.mark_operand(index, is_operand);
                self.expect(b']')?;
            } else {
                self.advance(usize::from(!starts_optional));
                let property = self.identifier(Role::Name)?;
                self.state.identifiers.push(Identifier { is_operand, ..property });
            }
        }
    }

    #[inline]
    fn literal_or_group(&mut self) -> Option<Form> {
        match self.next {
            b'\'' | b'"' => self.string()?,
            b'0'..=b'9' => self.number()?,
            b'`' => self.template(Self::expression)?,
            b'(' => {
                self.advance(1);
                return self.expression().filter(|_| self.eat(b')'));
            }
            b'[' => {
                self.advance(1);
                self.list(b']', |reader| reader.item(false))?;
            }
            _ => {
                self.expect(b'{')?;
                self.list(b'}', Self::property)?;
            }
        }
        Some(Form::Other)
    }

    #[inline]
    fn list(&mut self, close: u8, item: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        self.items(close, item)?;
        self.expect(close)
    }

    /// An argument, or an element of an array.
    #[inline]
    fn item(&mut self, is_operand: bool) -> Option<()> {
        let is_spread = self.eat_all(b"...");
        let form = self.expression()?;
        self.mark_operand(form, is_operand && !is_spread);
        Some(())
    }

    fn property(&mut self) -> Option<()> {
        match self.next {
            b'.' => return self.item(false),
            b'[' => {
                self.advance(1);
                self.expression()?;
                self.expect(b']')?;
            }
            b'\'' | b'"' => self.string()?,
            _ => {
                let key = self.identifier(Role::Free)?;
                if self.next != b':' {
                    let variable = Identifier { is_shorthand: true, ..key };
                    return can_be_variable(key.name).then(|| self.state.identifiers.push(variable));
                }
            }
        }
        self.expect(b':')?;
        self.expression().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::super::analyze_with_parser;
    use super::*;

    const TOKENS: &str = "a b $c undefined true this null typeof void await let arguments eval __proto__ 0 1 07 1.5 \
        1e3 'x' \"y\" \"'\" 'é' '\\'' `t` `${ }` ${ ` ( ) ( ) [ ] { } { } , , : : . . ?. ... ! ! ? ?? && || + - * / % \
        < > <= = = == === != => // /* */ 0x1 .5 as é .b .b (a) [a] (a,b) {a} {a:b} ,b ,$c a_name_of_20_letters \0";

    /// Text that was accepted is grown further, which reaches forms that chance alone would not.
    fn agrees_with_the_parser(grammar: Grammar, seed: &str) {
        let tokens: std::vec::Vec<_> = TOKENS.split_whitespace().collect();
        let mut random = fastrand::Rng::with_seed(1);
        let cases = std::env::var("OLIVINE_CASES").map_or(150_000, |count| count.parse().unwrap());
        let mut allocator = Allocator::new();
        let mut accepted = vec![seed.to_owned()];
        for _ in 0..cases {
            let mut text = accepted[random.usize(..accepted.len())].clone();
            for _ in 0..random.usize(1..4) {
                let at = text.floor_char_boundary(random.usize(..=text.len()));
                let gap = ["", "", "", " ", "\n"][random.usize(..5)];
                text.insert_str(at, &[gap, tokens[random.usize(..tokens.len())]].concat());
            }
            allocator.reset();
            if let Some(ours) = analyze(&allocator, &text, grammar) {
                let parsed = analyze_with_parser(&allocator, &text, grammar, false, false);
                let parsed = parsed.unwrap_or_else(|error| panic!("{text:?}: {error}"));
                assert_eq!((ours.identifiers, ours.shape), (parsed.identifiers, parsed.shape), "{text:?}");
                accepted.push(text);
            }
        }
        assert!(accepted.len() > cases / 50, "{}", accepted.len());
    }

    #[test]
    fn reads_expressions_as_the_parser_does() {
        for seed in ["a", "a = b ? a.b : (c) "] {
            agrees_with_the_parser(Grammar::Expression, seed);
        }
    }

    #[test]
    fn reads_arrow_functions_as_the_parser_does() {
        for seed in ["a => a", "( a, { b } ) => b(a, $c)"] {
            agrees_with_the_parser(Grammar::Expression, seed);
        }
    }

    #[test]
    fn reads_parameters_as_the_parser_does() {
        agrees_with_the_parser(Grammar::Parameters, "{ a, k: b } ");
    }
}
