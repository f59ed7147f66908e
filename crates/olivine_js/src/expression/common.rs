//! Reads the forms that nearly all expressions of real templates are made of, without building a tree.
//!
//! These are names, plain literals, accesses, calls, arrays, objects and the usual operators. At anything
//! else it gives up, and oxc takes over; it never reports an error itself. The tests hold it to oxc.

use olivine_base::Span;
use oxc_allocator::{Allocator, Vec};

use super::{Analysis, Identifier, Role, Shape};
use crate::names::{is_name_byte, is_reserved_word};

/// Longer and deeper text goes to the parser, which enforces the limits.
const MOST_BYTES: usize = 2048;
const MOST_LEVELS: u8 = 24;

/// What a piece of an expression turned out to be.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A variable, which is the last identifier so far.
    Variable,
    Member,
    Other,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    level: u8,
    identifiers: Vec<'a, Identifier<'a>>,
}

/// Analyses `text`, unless it needs the parser.
pub(super) fn analyze<'a>(allocator: &'a Allocator, text: &'a str) -> Option<Analysis<'a>> {
    if text.len() > MOST_BYTES {
        return None;
    }
    let mut reader = Reader { text, at: 0, level: 0, identifiers: Vec::with_capacity_in(4, &allocator) };
    let form = reader.conditional().filter(|_| reader.at == text.len())?;
    let identifiers = reader.identifiers.into_arena_slice();
    let is_place = form == Form::Member || (form == Form::Variable && identifiers[0].name != "undefined");
    let shape = if is_place { Shape::Place } else { Shape::Other };
    Some(Analysis { identifiers, shape, stray_semicolon: None, ends_in_comment: false })
}

fn can_be_variable(name: &str) -> bool {
    !is_reserved_word(name) && !matches!(name, "arguments" | "await" | "yield" | "async" | "let")
}

impl<'a> Reader<'a> {
    /// Skips white space, and gives all that follows.
    #[inline]
    fn rest(&mut self) -> &'a [u8] {
        self.take_while(|byte| byte.is_ascii_whitespace());
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> Span {
        let (start, rest) = (self.at, &self.text.as_bytes()[self.at..]);
        self.at += rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len());
        Span::of(start..self.at)
    }

    #[inline]
    fn eat(&mut self, token: &[u8]) -> Option<()> {
        self.rest().starts_with(token).then(|| self.at += token.len())
    }

    #[inline]
    fn name(&mut self, role: Role) -> Option<Identifier<'a>> {
        self.rest().first().filter(|&&first| is_name_byte(first) && !first.is_ascii_digit())?;
        let span = self.take_while(is_name_byte);
        Some(Identifier::new(span.slice(self.text), span, role))
    }

    fn mark_operand(&mut self, form: Form, is_operand: bool) {
        if let (Form::Variable, Some(variable)) = (form, self.identifiers.last_mut()) {
            variable.is_operand = is_operand;
        }
    }

    fn conditional(&mut self) -> Option<Form> {
        self.level = Some(self.level + 1).filter(|&level| level <= MOST_LEVELS)?;
        let mut form = self.binary()?;
        if self.eat(b"?").is_some() {
            self.conditional()?;
            self.eat(b":")?;
            self.conditional()?;
            form = Form::Other;
        }
        self.level -= 1;
        Some(form)
    }

    /// Precedence makes no difference to the identifiers, so operands are simply read in turn.
    fn binary(&mut self) -> Option<Form> {
        let mut form = self.unary()?;
        let (mut has_logic, mut has_coalescing) = (false, false);
        loop {
            let rest = self.rest();
            self.at += match rest {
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
            has_logic |= matches!(rest[0], b'&' | b'|');
            has_coalescing |= rest[0] == b'?';
            self.unary()?;
            form = Form::Other;
        }
    }

    fn unary(&mut self) -> Option<Form> {
        let has_sign = self.eat(b"-").is_some();
        self.rest();
        let negations = self.take_while(|byte| byte == b'!');
        let form = self.chain()?;
        Some(if has_sign || negations.start < negations.end { Form::Other } else { form })
    }

    /// An atom, and the accesses and calls after it.
    fn chain(&mut self) -> Option<Form> {
        let mut form = self.atom()?;
        let mut is_operand = true;
        loop {
            let starts_optional = self.eat(b"?.").is_some();
            let next = self.rest().first().copied();
            if !starts_optional && !matches!(next, Some(b'.' | b'[' | b'(')) {
                return Some(form);
            }
            is_operand &= !starts_optional;
            self.mark_operand(form, is_operand);
            form = Form::Member;
            if self.eat(b"(").is_some() {
                self.list(b")", |reader| reader.item(is_operand))?;
                form = Form::Other;
            } else if self.eat(b"[").is_some() {
                let index = self.conditional()?;
                self.mark_operand(index, is_operand);
                self.eat(b"]")?;
            } else {
                self.at += usize::from(!starts_optional);
                let property = self.name(Role::Name)?;
                self.identifiers.push(Identifier { is_operand, ..property });
            }
        }
    }

    fn atom(&mut self) -> Option<Form> {
        let first = *self.rest().first()?;
        if let Some(word) = self.name(Role::Free) {
            if can_be_variable(word.name) {
                self.identifiers.push(word);
                return Some(Form::Variable);
            }
            return matches!(word.name, "true" | "false" | "null" | "this").then_some(Form::Other);
        }
        self.at += 1;
        match first {
            b'(' => return self.conditional().filter(|_| self.eat(b")").is_some()),
            b'[' => self.list(b"]", |reader| reader.item(false))?,
            b'{' => self.list(b"}", Self::property)?,
            b'\'' | b'"' => self.string(first)?,
            b'`' => self.template()?,
            b'0'..=b'9' => self.number(first)?,
            _ => return None,
        }
        Some(Form::Other)
    }

    fn list(&mut self, close: &[u8], item: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        while self.eat(close).is_none() {
            item(self)?;
            if self.eat(b",").is_none() {
                return self.eat(close);
            }
        }
        Some(())
    }

    /// An argument, or an element of an array.
    fn item(&mut self, is_operand: bool) -> Option<()> {
        let is_spread = self.eat(b"...").is_some();
        let form = self.conditional()?;
        self.mark_operand(form, is_operand && !is_spread);
        Some(())
    }

    fn property(&mut self) -> Option<()> {
        match *self.rest().first()? {
            b'.' => return self.item(false),
            b'[' => {
                self.at += 1;
                self.conditional()?;
                self.eat(b"]")?;
            }
            quote @ (b'\'' | b'"') => {
                self.at += 1;
                self.string(quote)?;
            }
            _ => {
                let key = self.name(Role::Free)?;
                if !self.rest().starts_with(b":") {
                    let variable = Identifier { is_shorthand: true, ..key };
                    return can_be_variable(key.name).then(|| self.identifiers.push(variable));
                }
            }
        }
        self.eat(b":")?;
        self.conditional().map(drop)
    }

    fn string(&mut self, quote: u8) -> Option<()> {
        self.take_while(|byte| byte != quote && byte != b'\\' && byte >= b' ');
        (self.text.as_bytes().get(self.at) == Some(&quote)).then(|| self.at += 1)
    }

    fn template(&mut self) -> Option<()> {
        loop {
            self.take_while(|byte| !matches!(byte, b'`' | b'\\' | b'$'));
            if self.eat(b"${").is_none() {
                return self.eat(b"`");
            }
            self.conditional()?;
            self.eat(b"}")?;
        }
    }

    /// The rest of a decimal number. Whatever else could continue it makes the caller give up.
    fn number(&mut self, first: u8) -> Option<()> {
        if first != b'0' {
            self.take_while(|byte| byte.is_ascii_digit());
        }
        if self.text.as_bytes().get(self.at) == Some(&b'.') {
            self.at += 1;
            self.take_while(|byte| byte.is_ascii_digit());
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Grammar, analyze_with_parser};
    use super::*;

    const TOKENS: &str = "a b $c undefined true this null typeof await let arguments __proto__ 0 1 07 1.5 1e3 \
        'x' \"y\" 'é' '\\'' `t` `${ }` ${ ` ( ) ( ) [ ] { } { } , , : : . . ?. ... ! ! ? ?? && || + - * / % < > \
        <= = == === != => // as é .b .b (a) [a] (a,b) {a} {a:b}";

    #[test]
    fn agrees_with_the_parser_on_whatever_it_accepts() {
        let tokens: std::vec::Vec<_> = TOKENS.split_whitespace().collect();
        let mut random = fastrand::Rng::with_seed(1);
        let cases = std::env::var("OLIVINE_CASES").map_or(300_000, |count| count.parse().unwrap());
        let mut allocator = Allocator::new();
        // Text that was accepted is grown further, which reaches forms that chance alone would not.
        let mut accepted = vec![String::from("a")];
        for _ in 0..cases {
            let mut text = accepted[random.usize(..accepted.len())].clone();
            for _ in 0..random.usize(1..4) {
                let at = text.floor_char_boundary(random.usize(..=text.len()));
                let gap = ["", "", "", " ", "\n"][random.usize(..5)];
                text.insert_str(at, &[gap, tokens[random.usize(..tokens.len())]].concat());
            }
            allocator.reset();
            if let Some(ours) = analyze(&allocator, &text) {
                let parsed = analyze_with_parser(&allocator, &text, Grammar::Expression, false);
                let parsed = parsed.unwrap_or_else(|error| panic!("{text:?}: {error}"));
                assert_eq!((ours.identifiers, ours.shape), (parsed.identifiers, parsed.shape), "{text:?}");
                accepted.push(text);
            }
        }
        assert!(accepted.len() > cases / 50, "{}", accepted.len());
    }
}
