//! Cuts a script into tokens without parsing it.
//!
//! That cannot always be done: only the grammar tells whether the `/` in `} /a'/` starts a regular
//! expression, or what is text in JSX. There the reader guesses, and notes that the rest is ambiguous.

use olivine_base::ByteSet;

use crate::lexer::{Lexer, has_rare_line_break};

const WORD: ByteSet = ByteSet::with_ranges(b"_$#", &[b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9']);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'s> {
    /// A name or a keyword, but not the name of a member.
    Word(&'s str),
    /// A literal, or the name of a member.
    Value,
    /// `(`, `[`, `{`, or `$` for the `${` of a template.
    Open(u8),
    Close(u8),
    /// An operator, or a part of one.
    Punctuator(&'s str),
}

/// What the grammar expects next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Operand,
    Operator,
    LikelyOperand,
}

/// How to take a `/` that only the grammar can tell from the start of a regular expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Guess {
    Likelier,
    Division,
    Regex,
}

pub(super) struct Tokens<'s> {
    source: &'s str,
    lexer: Lexer<'s, ()>,
    has_jsx: bool,
    guess: Guess,
    /// Where the last token starts and ends.
    pub start: usize,
    pub end: usize,
    /// Whether the last token follows an operand.
    pub follows_operand: bool,
    /// Whether it is a word that cannot go on with the statement before it, as in `a = 1 ⏎ b = 2` and `{} b`.
    pub starts_statement: bool,
    /// The first place from which the parser may see other tokens.
    pub ambiguous_from: Option<usize>,
    last: Token<'s>,
    last_end: usize,
    expected: Expected,
    is_on_new_line: bool,
    /// For each open bracket, what is expected after it closes. A template goes on with its text.
    open: Vec<Option<Expected>>,

    /// No regular expression ends before here, as a search has found.
    searched: usize,
}

impl<'s> Tokens<'s> {
    /// `source` ends in the lexer's padding.
    pub fn new(source: &'s str, has_jsx: bool, guess: Guess) -> Self {
        let mut lexer = Lexer::new(source.as_bytes(), ());
        if source.starts_with("#!") {
            lexer.move_to(lexer.line_end(0));
        }
        Self {
            source,
            lexer,
            has_jsx,
            guess,
            starts_statement: false,

            start: 0,
            end: 0,
            follows_operand: false,
            ambiguous_from: None,
            last: Token::Punctuator(";"),
            last_end: 0,
            expected: Expected::Operand,
            is_on_new_line: false,
            open: Vec::new(),
            searched: 0,
        }
    }

    fn note_ambiguity(&mut self) {
        self.ambiguous_from.get_or_insert(self.start);
    }

    /// Passes the token, which ends at `end`, and gives its text.
    fn pass(&mut self, end: usize) -> &'s str {
        self.lexer.move_to(end);
        &self.source[self.start..end]
    }

    fn word(&mut self) -> (Token<'s>, Expected) {
        let word = self.pass(WORD.skip_in_padded(self.lexer.bytes, self.start));
        if word.as_bytes()[0].is_ascii_digit() {
            if self.lexer.gap().is_empty() {
                self.lexer.eat(b'.');
            }
            return (Token::Value, Expected::Operator);
        } else if self.last == Token::Punctuator(".") {
            return (Token::Value, Expected::Operator);
        }
        self.starts_statement = self.may_end_statement(word) && !continues_statement(word);
        let expected = match word {
            // The keyword follows the variable of a loop.
            "of" if self.expected == Expected::Operand => Expected::Operator,
            "case" | "default" | "delete" | "do" | "else" | "extends" | "in" | "instanceof" | "new"
            | "return" | "throw" | "typeof" => Expected::Operand,
            "as" | "await" | "of" | "satisfies" | "void" | "yield" => Expected::LikelyOperand,
            _ => Expected::Operator,
        };
        (Token::Word(word), expected)
    }

    /// Whether the token before `word` can be the last of a statement.
    fn may_end_statement(&self, word: &str) -> bool {
        match self.last {
            Token::Close(b'}') => true,
            // These end a type, or are operators.
            Token::Punctuator(">") | Token::Word("void") => matches!(word, "export" | "const"),
            Token::Word(last) => self.follows_operand && !needs_next_word(last),
            // A type can start with `!`, and `1.e3` is cut after its dot.
            last => {
                self.follows_operand
                    && last != Token::Punctuator("!")
                    && self.source.as_bytes()[self.last_end - 1] != b'.'
            }
        }
    }

    /// Passes the text of a template, up to its end or its next `${`.
    fn template_text(&mut self) -> (Token<'s>, Expected) {
        if !self.lexer.template_text(&mut true) {
            return (Token::Value, Expected::Operator);
        }
        self.open.push(None);
        (Token::Open(b'$'), Expected::Operand)
    }

    /// The end of the regular expression that the next `/` would start.
    fn end_of_regex(&mut self) -> Option<usize> {
        if self.start + 1 < self.searched {
            self.note_ambiguity();
            return None;
        }
        self.lexer.regex_flags().map(|flags| flags.end).map_err(|end| self.searched = end).ok()
    }

    fn slash(&mut self) -> (Token<'s>, Expected) {
        let is_in_tag = self.has_jsx
            && self.ambiguous_from.is_some()
            && (self.last == Token::Punctuator("<") || self.lexer.peek(1) == b'>');
        // As keywords, these two are followed by a type.
        let is_after_operand = self.follows_operand || matches!(self.last, Token::Word("as" | "satisfies"));
        // After an operand, a line break may have ended the statement.
        let is_division = is_in_tag || (is_after_operand && !self.is_on_new_line);
        if !is_division && let Some(end) = self.end_of_regex() {
            if self.expected != Expected::Operand {
                self.note_ambiguity();
            }
            let is_regex = match self.guess {
                Guess::Likelier => self.expected != Expected::Operator,
                Guess::Division => self.expected == Expected::Operand,
                Guess::Regex => true,
            };
            if is_regex {
                self.pass(end);
                return (Token::Value, Expected::Operator);
            }
        }
        (Token::Punctuator(self.pass(self.start + 1)), Expected::Operand)
    }

    fn mark(&mut self) -> (Token<'s>, Expected) {
        let bytes = self.lexer.rest();
        let length = match bytes {
            [b'.', b'.', b'.', ..] | [b'=' | b'!', b'=', b'=', ..] => 3,
            [b'=', b'>', ..] | [b'=' | b'!' | b'<' | b'+' | b'-', b'=', ..] => 2,
            [first @ (b'+' | b'-' | b'&' | b'|' | b'<'), second, ..] if first == second => 2,
            _ => 1,
        };
        let starts_jsx = self.has_jsx && bytes[0] == b'<' && (!self.follows_operand || self.is_on_new_line);
        // A classic script takes HTML's comments, and an escape can spell a keyword.
        if starts_jsx || matches!(bytes, [b'<', b'!', b'-', b'-', ..] | [b'-', b'-', b'>', ..] | [b'\\', ..])
        {
            self.note_ambiguity();
        }
        let mark = self.pass(self.start + length);
        let expected = match mark {
            "!" | "++" | "--" if self.expected == Expected::Operand => Expected::Operand,
            "!" | "++" | "--" if self.follows_operand && !self.is_on_new_line => Expected::Operator,
            // Each of these can end a type, too.
            "!" | "++" | "--" | ">" | "?" => Expected::LikelyOperand,
            _ => Expected::Operand,
        };
        (Token::Punctuator(mark), expected)
    }

    fn open(&mut self, bracket: u8) -> (Token<'s>, Expected) {
        self.lexer.advance(1);
        self.open.push(Some(match (bracket, self.last) {
            (b'(', Token::Word("if" | "while" | "for" | "with")) => Expected::Operand,
            (b'(', Token::Word("await")) | (b'{', _) => Expected::LikelyOperand,
            _ => Expected::Operator,
        }));
        (Token::Open(bracket), Expected::Operand)
    }

    /// A character outside ASCII is white space or a part of a name, which may look like a keyword by itself.
    fn other_script(&mut self) -> (Token<'s>, Expected) {
        let is_letter = self.source[self.start..].starts_with(char::is_alphabetic);
        let end = self.source.ceil_char_boundary(self.start + 1);
        self.pass(if is_letter { WORD.skip_in_padded(self.lexer.bytes, end) } else { end });
        if !is_letter && self.start == 0 {
            return (self.last, self.expected);
        } else if !is_letter {
            self.note_ambiguity();
        }
        (Token::Value, Expected::Operator)
    }
}

/// Whether `word` can follow the end of an operand or of a block within one statement.
#[rustfmt::skip]
fn continues_statement(word: &str) -> bool {
    matches!(
        word,
        "as" | "assert" | "catch" | "else" | "extends" | "finally" | "from" | "implements" | "in" | "instanceof"
            | "is" | "of" | "satisfies" | "with"
    )
}

/// Whether `word` can be a keyword that another word follows.
#[rustfmt::skip]
fn needs_next_word(word: &str) -> bool {
    matches!(
        word,
        "abstract" | "accessor" | "asserts" | "async" | "break" | "class" | "const" | "continue" | "declare"
            | "defer" | "enum" | "export" | "for" | "function" | "get" | "implements" | "import" | "infer"
            | "interface" | "is" | "keyof" | "let" | "module" | "namespace" | "out" | "override" | "private"
            | "protected" | "public" | "readonly" | "set" | "source" | "static" | "type" | "unique" | "using"
            | "var"
    )
}

impl<'s> Iterator for Tokens<'s> {
    type Item = Token<'s>;

    #[inline]
    fn next(&mut self) -> Option<Token<'s>> {
        let (byte, gap) = (self.lexer.next, self.lexer.gap());
        (self.start, self.last_end, self.starts_statement) = (self.lexer.at, self.lexer.last_end, false);
        if self.start >= self.lexer.end() {
            return None;
        }
        self.is_on_new_line = self.lexer.is_on_new_line() || (gap.len() > 4 && has_rare_line_break(gap));
        self.follows_operand = self.expected == Expected::Operator;
        (self.last, self.expected) = match byte {
            _ if self.last == Token::Close(b'$') => self.template_text(),
            // The apostrophe of "don't", in the text of JSX.
            b'\'' if self.follows_operand && gap.is_empty() && self.ambiguous_from.is_some() => self.mark(),
            b'\'' | b'"' => {
                self.lexer.string();
                (Token::Value, Expected::Operator)
            }
            b'`' => self.template_text(),
            b'(' | b'[' | b'{' => self.open(byte),
            b')' | b']' | b'}' => match self.open.pop() {
                Some(None) => (Token::Close(b'$'), Expected::Operator),
                after => {
                    self.lexer.advance(1);
                    (Token::Close(byte), after.flatten().unwrap_or(Expected::Operator))
                }
            },
            b'/' => self.slash(),
            0x80.. => self.other_script(),
            _ if WORD.contains(byte) => self.word(),
            _ => self.mark(),
        };
        self.end = self.lexer.last_end.max(self.start);
        Some(self.last)
    }
}
