//! Bounds the depth of a script's tree, and the work of parsing it, from its [tokens](super::tokens).
//!
//! The parser cannot tell `(a = 1)` from an arrow function's parameters, nor `a < b` from type arguments,
//! until it has read on. So it tries one reading, and goes back if that fails. It remembers which
//! parameters failed, so each level of those is one more reading of what is inside. It does not remember
//! types, so each type that holds an expression doubles the readings.

use olivine_base::{Diagnostic, Span, limits};

use super::tokens::{Guess, Token, Tokens};
use super::{bytes, too_deep};
use crate::dialect::Dialect;
use crate::lexer::PADDING;

/// Refusing so many open brackets unparsed saves the memory that the parser's stack would take.
const HOPELESS_BRACKETS: usize = limits::SCRIPT_DEPTH * 16;
/// The tokens that any script may have read again, beside [`limits::SCRIPT_READINGS`] for each of its own.
const FREE_READINGS: usize = 300_000;
/// A long string takes as long to read as several tokens.
const BYTES_PER_TOKEN: usize = 64;

/// What the parser may be trying a bracket's content as.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Attempt {
    #[default]
    None,
    Parameters,
    /// A pattern at the start of parameters, which a type reads twice.
    Pattern,
    Type,
}

impl Attempt {
    /// The readings of an expression in here, if what is around it has `readings`.
    fn readings(self, readings: usize) -> usize {
        match self {
            Self::None => readings,
            Self::Parameters => readings + 1,
            Self::Pattern | Self::Type => readings.saturating_mul(2),
        }
    }
}

/// The content of one pair of brackets.
#[derive(Default)]
struct Group {
    bracket: u8,
    attempt: Attempt,
    readings: usize,
    /// The height of the tallest item that has ended.
    height: usize,
    item: Item,
}

/// The tokens since the last comma or end of a statement that ended all nesting in its group.
#[derive(Default)]
struct Item {
    tokens: usize,
    tallest_group: usize,
    /// The `<`s that no `>` has closed.
    unclosed_angles: usize,
    /// Those of them that nothing has shown to be comparisons.
    angles: usize,
    has_do: bool,
    has_else: bool,
    /// What a decorator stands before looks like a new statement.
    has_decorator: bool,
    has_extends: bool,
    has_question: bool,
    /// It has `? (…) :`, after which an arrow function is read as if the colon were its return type's.
    may_return_type: bool,
    arrows_read_again: usize,
}

impl Group {
    fn end_item(&mut self) -> usize {
        let item = std::mem::take(&mut self.item);
        self.height = self.height.max(item.tokens + item.tallest_group);
        self.height
    }

    fn readings(&self) -> usize {
        self.readings.saturating_add(self.item.angles + self.item.arrows_read_again)
    }

    /// The group that `bracket` opens in this one.
    fn inner(&self, bracket: u8, last: Token, follows_operand: bool, dialect: Dialect) -> Self {
        let is_call = follows_operand && last != Token::Word("async");
        let is_body = bracket == b'{' && last == Token::Close(b')');
        let attempt = match (self.attempt, bracket) {
            _ if self.item.angles > 0 && !is_body => Attempt::Type,
            (Attempt::Type, _) if !is_body => Attempt::Type,
            (_, b'(') if !is_call => Attempt::Parameters,
            (Attempt::Parameters, _) if dialect.typescript && last == Token::Open(b'(') => Attempt::Pattern,
            (attempt, b'[' | b'{') if !is_body => attempt,
            _ => Attempt::None,
        };
        let mut inner = Self { bracket, attempt, readings: self.readings(), ..Self::default() };
        let is_key = bracket == b'[' && self.bracket == b'{' && last != Token::Punctuator(":");
        if is_key {
            inner.start_expression();
        }
        inner
    }

    fn start_expression(&mut self) {
        self.readings = std::mem::take(&mut self.attempt).readings(self.readings);
    }

    fn mark(&mut self, mark: &str, last: Token, dialect: Dialect) {
        let item = &mut self.item;
        match mark {
            "," if item.unclosed_angles == 0 && !item.has_else => _ = self.end_item(),
            ">" => {
                item.unclosed_angles = item.unclosed_angles.saturating_sub(1);
                item.angles = item.angles.saturating_sub(1);
            }
            "=" | "@" => {
                item.angles = 0;
                item.has_decorator |= mark == "@";
                self.start_expression();
            }
            "?" | ":" => {
                item.has_question |= mark == "?";
                item.may_return_type |= dialect.typescript && item.has_question && last == Token::Close(b')');
                // Only a conditional type has these.
                item.angles *= usize::from(item.has_extends);
            }
            "=>" => item.arrows_read_again += usize::from(std::mem::take(&mut item.may_return_type)),
            ";" | "&&" | "||" | "+" | "*" | "/" | "%" | "==" | "===" | "!=" | "!==" => item.angles = 0,
            _ => {}
        }
    }
}

/// How many lists of type arguments the `<` or `<<` that `tokens` has just read may open.
fn angles_opened(source: &str, tokens: &Tokens, dialect: Dialect) -> usize {
    let rest = &source[tokens.end..];
    if tokens.end - tokens.start == 2 {
        // Only `f<<T>() => U>` has two.
        return 2 * usize::from(rest.trim_start_matches(char::is_alphanumeric).starts_with('>'));
    }
    usize::from(!dialect.jsx || (tokens.follows_operand && !rest.starts_with('/')))
}

/// At least the depth of the script's tree, or the limit that the script is past.
///
/// A wrong guess about a `/` miscounts the brackets after it, so a script is refused only if each guess agrees.
pub(super) fn levels(source: &str, dialect: Dialect) -> Result<usize, Diagnostic> {
    let padded = [source, PADDING].concat();
    let with = |guess| estimate(source, dialect, &mut Tokens::new(&padded, dialect.jsx, guess));
    let mut tokens = Tokens::new(&padded, dialect.jsx, Guess::Likelier);
    estimate(source, dialect, &mut tokens).or_else(|error| {
        let other = |_| with(Guess::Division).or_else(|_| with(Guess::Regex)).ok();
        tokens.ambiguous_from.and_then(other).ok_or(error)
    })
}

fn estimate(source: &str, dialect: Dialect, tokens: &mut Tokens) -> Result<usize, Diagnostic> {
    let (mut around, mut group) = (Vec::new(), Group { readings: 1, ..Group::default() });
    let (mut count, mut work, mut allowed_work) = (0, 0usize, FREE_READINGS);
    let mut last = Token::Punctuator(";");
    while let Some(token) = tokens.next() {
        let follows_end =
            last == Token::Punctuator(";") || (tokens.starts_statement && !group.item.has_decorator);
        if follows_end
            && token != Token::Word("else")
            && !(token == Token::Word("while") && group.item.has_do)
        {
            group.end_item();
        }
        group.item.tokens += 1;
        let place = Span::at(tokens.start as u32);
        match token {
            Token::Open(_) if around.len() == HOPELESS_BRACKETS => return Err(too_deep(place.start)),
            Token::Open(bracket) => {
                let inner = group.inner(bracket, last, tokens.follows_operand, dialect);
                around.push(std::mem::replace(&mut group, inner));
            }
            Token::Close(_) => close(&mut group, &mut around),
            Token::Punctuator("<" | "<<") if dialect.typescript => {
                group.item.unclosed_angles += tokens.end - tokens.start;
                group.item.angles += angles_opened(source, tokens, dialect);
                if group.item.angles > limits::TYPE_DEPTH {
                    return Err(limits::too_deep("Angle brackets", limits::TYPE_DEPTH, place));
                }
            }
            Token::Punctuator(mark) => group.mark(mark, last, dialect),
            Token::Word("do") => group.item.has_do = true,
            Token::Word("else") => group.item.has_else = true,
            Token::Word("extends") => group.item.has_extends = true,
            Token::Word(_) | Token::Value => {}
        }
        last = token;
        count += 1;
        let size = 1 + (tokens.end - tokens.start) / BYTES_PER_TOKEN;
        work = work.saturating_add(size.saturating_mul(group.readings()));
        allowed_work += size * limits::SCRIPT_READINGS;
        if work > allowed_work {
            return Err(too_much_work(place));
        }
    }
    while !around.is_empty() {
        close(&mut group, &mut around);
    }
    // The statements around a comma, as in `if (a) b, c`, are in one item and nest the next as well.
    let counted = 2 * group.end_item();
    let ambiguous = tokens.ambiguous_from.map_or(0, |from| bytes::levels(&source.as_bytes()[from..]));
    if count.max(ambiguous) > limits::SCRIPT_TOKENS {
        let message = format!("The script has more than the limit of {} tokens.", limits::SCRIPT_TOKENS);
        return Err(Diagnostic::error(message, Span::at(0)));
    }
    Ok(counted.min(count) + ambiguous)
}

fn close(group: &mut Group, around: &mut Vec<Group>) {
    if let Some(outer) = around.pop() {
        let height = std::mem::replace(group, outer).end_item();
        group.item.tallest_group = group.item.tallest_group.max(height);
    }
}

fn too_much_work(place: Span) -> Diagnostic {
    let message = format!(
        "These brackets could each be parameters or type arguments, and nest so deep that telling which \
         takes more than the limit of {} readings of the code.",
        limits::SCRIPT_READINGS
    );
    Diagnostic::error(message, place)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TSX: Dialect = Dialect { jsx: true, ..Dialect::TS };

    #[test]
    fn text_and_lists_have_no_depth() {
        let items = [
            "'<(['",
            "\"\\\"<(\"",
            "`<(${a}[`",
            "/[/(<']/g",
            "a /* <( */",
            "a // <(\n",
            "{ a: b < c, d: [1] }",
            "a < b ? 1 : 2",
            "(a) / 2 / (b)",
            "名前",
        ];
        for item in items {
            let source = format!("\u{feff}x = [{}]", format!("{item},").repeat(5000));
            let has_angle = item.contains(" < ") && !item.starts_with('{');
            assert!(levels(&source, Dialect::TS).is_ok_and(|levels| has_angle || levels < 50), "{item}");
        }
    }

    #[test]
    fn statements_in_a_row_have_no_depth() {
        let statements = [
            "export { a, b } from 'c'\n",
            "export const a = b\n",
            "export type A = B<C>\n",
            "import a from 'b'\n",
            "function a(){}",
            "a.b(1)\n",
            "a++\n",
            "if (a) {} else {}\n",
            "while (a) b();",
            "interface A { a: 1 }\n",
            "a = of / 2 / as / 2\n",
        ];
        for statement in statements {
            assert!(levels(&statement.repeat(5000), Dialect::TS).unwrap() < 50, "{statement}");
        }
    }

    /// Taken the wrong way, each of these leaves a bracket open.
    #[test]
    fn a_slash_that_needs_the_grammar_gets_no_valid_script_refused() {
        let operands =
            ["of", "as", "satisfies", "await", "yield", "{}", "function () {}", "f<A>", "a as void"];
        let divisions = operands.map(|operand| format!("a = (b = {operand} / 2) / 3;"));
        let regexes = ["for (a of /[(=]/) ;", "for (let of of /[(=]/) ;", "let a\n/\\(a=/;", "{} /\\(a=/;"];
        for statement in divisions.iter().map(String::as_str).chain(regexes) {
            assert!(levels(&statement.repeat(2000), Dialect::TS).is_ok(), "{statement}");
        }
    }

    /// Each of these would hide what follows it from a reader that took it the wrong way.
    #[test]
    fn nothing_hides_depth() {
        let covers = [
            "if (a) /`/;",
            "{} /`/;",
            "a = {} / 1; b = '/`';",
            "a++ / 1; b = '/`';",
            "a! / 1; b = '/`';",
            "of / 1; b = '/`';",
            "for (a of /`/) ;",
            "for (a of b.map(c => { for (d of e); }) + of / 1); b = '/`';",
            "for ([a = () => { for (;;); }] of /`/) ;",
            "a.in / 1; b = '/`';",
            "éin / 1; b = '/`';",
            "1. / 1; b = '/`';",
            "let a\n/`/;",
            "typeof\u{a0}/`/;",
            "a = <p>`</p>;",
            "// a\u{2028}",
            "<!-- `\n",
            "#!`\n",
            "`${`'`}`;",
        ];
        for cover in covers {
            let source = format!("{cover}{}a", "!".repeat(1000));
            assert!(levels(&source, TSX).unwrap() >= 1000, "{cover}");
        }
        let chains = [
            "if (a) b, c; else ",
            "a as A<b?, ",
            "do ",
            "if (a) b\nelse ",
            "if (a) var\nb\nelse ",
            "if (a) try {} catch {} finally {} else ",
            "if (a) do b\nwhile (c)\nelse ",
            "if (a) for await (b of c)\n",
            "keyof\n",
            "keyof !",
            "1.e3 ** ",
            "@a\nclass extends ",
            "class\nA\nextends\n",
            "async\na => ",
        ];
        for chain in chains {
            assert!(levels(&chain.repeat(1000), Dialect::TS).unwrap() >= 1000, "{chain}");
        }
    }

    #[test]
    fn ordinary_nesting_is_read_once() {
        let shapes = [
            ("({ a: ", "})"),
            ("f({ g() { const a = ", "} })"),
            ("f(() => { if (a < b) { c = ", "} })"),
            ("(<p a={b} c={() => ", "}>don't</p>)"),
        ];
        for (open, close) in shapes {
            assert!(levels(&format!("{}a{}", open.repeat(100), close.repeat(100)), TSX).is_ok(), "{open}");
        }
    }
}
