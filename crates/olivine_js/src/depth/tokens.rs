//! Cuts a script into tokens without parsing it.
//!
//! That cannot always be done: only the grammar tells whether the `/` in `} /a'/` starts a regular
//! expression, or what is text in JSX. There the reader guesses, and notes its doubt.

use olivine_base::ByteSet;

const WORD: ByteSet = ByteSet::with_ranges(b"_$#", &[b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9']);
const BLANK: ByteSet = ByteSet::of(b" \t\x0B\x0C");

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
    Mark(&'s str),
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
    pub doubt: Option<usize>,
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
    pub fn new(source: &'s str, has_jsx: bool, guess: Guess) -> Self {
        let mut tokens = Self {
            source,
            has_jsx,
            guess,
            starts_statement: false,

            start: 0,
            end: 0,
            follows_operand: false,
            doubt: None,
            last: Token::Mark(";"),
            last_end: 0,
            expected: Expected::Operand,
            is_on_new_line: false,
            open: Vec::new(),
            searched: 0,
        };
        if source.starts_with("#!") {
            tokens.end = tokens.line_end();
        }
        tokens
    }

    fn rest(&self) -> &'s [u8] {
        &self.source.as_bytes()[self.end..]
    }

    fn doubt(&mut self) {
        self.doubt.get_or_insert(self.start);
    }

    fn line_end(&self) -> usize {
        let rest = self.rest();
        let is_break =
            |&at: &usize| matches!(rest[at..], [b'\n' | b'\r', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..]);
        self.end + memchr::memchr3_iter(b'\n', b'\r', 0xE2, rest).find(is_break).unwrap_or(rest.len())
    }

    fn skip_space_and_comments(&mut self) {
        self.is_on_new_line = false;
        loop {
            match self.rest() {
                [b' ' | b'\t' | 0x0B | 0x0C, ..] => self.end = BLANK.skip(self.source.as_bytes(), self.end),
                [b'\n' | b'\r', ..] => (self.end, self.is_on_new_line) = (self.end + 1, true),
                [b'/', b'/', ..] => self.end = self.line_end(),
                [b'/', b'*', text @ ..] => {
                    let close = memchr::memchr_iter(b'/', text).find(|&at| at > 0 && text[at - 1] == b'*');
                    self.end += 2 + close.map_or(text.len(), |at| at + 1);
                    // Whether it holds a line break matters too seldom to search for one.
                    self.is_on_new_line = true;
                }
                _ => return,
            }
        }
    }

    fn word(&mut self) -> (Token<'s>, Expected) {
        let bytes = self.source.as_bytes();
        self.end = WORD.skip(bytes, self.end);
        if bytes[self.start].is_ascii_digit() {
            self.end += usize::from(self.rest().starts_with(b"."));
            return (Token::Value, Expected::Operator);
        } else if self.last == Token::Mark(".") {
            return (Token::Value, Expected::Operator);
        }
        let word = &self.source[self.start..self.end];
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
            Token::Mark(">") | Token::Word("void") => matches!(word, "export" | "const"),
            Token::Word(last) => self.follows_operand && !needs_next_word(last),
            // A type can start with `!`, and `1.e3` is cut after its dot.
            last => {
                self.follows_operand
                    && last != Token::Mark("!")
                    && self.source.as_bytes()[self.last_end - 1] != b'.'
            }
        }
    }

    /// Passes the rest of a string, or of a template up to its next `${`.
    fn text(&mut self, quote: u8) -> (Token<'s>, Expected) {
        let stop = if quote == b'`' { b'$' } else { b'\n' };
        while let Some(at) = memchr::memchr3(quote, b'\\', stop, self.rest()) {
            self.end += at;
            match self.rest() {
                [b'\\', b'\r', b'\n', ..] => self.end += 3,
                [b'\\', _, ..] => self.end += 2,
                [b'$', b'{', ..] => {
                    self.end += 2;
                    self.open.push(None);
                    return (Token::Open(b'$'), Expected::Operand);
                }
                [b'$' | b'\\', ..] => self.end += 1,
                _ => {
                    self.end += 1;
                    return (Token::Value, Expected::Operator);
                }
            }
        }
        self.end = self.source.len();
        (Token::Value, Expected::Operator)
    }

    /// The end of the regular expression that the `/` just passed would start.
    fn end_of_regex(&mut self) -> Option<usize> {
        if self.end < self.searched {
            self.doubt();
            return None;
        }
        let (bytes, mut at, mut is_in_class) = (self.source.as_bytes(), self.end, false);
        loop {
            match bytes.get(at) {
                None | Some(b'\n' | b'\r') => break,
                Some(b'\\') => at += 1,
                Some(&bracket @ (b'[' | b']')) => is_in_class = bracket == b'[',
                Some(b'/') if !is_in_class => return Some(WORD.skip(bytes, at + 1)),
                Some(_) => {}
            }
            at += 1;
        }
        self.searched = at;
        None
    }

    fn slash(&mut self) -> (Token<'s>, Expected) {
        let is_in_tag = self.has_jsx
            && self.doubt.is_some()
            && (self.last == Token::Mark("<") || self.rest().starts_with(b">"));
        // As keywords, these two are followed by a type.
        let is_after_operand = self.follows_operand || matches!(self.last, Token::Word("as" | "satisfies"));
        // After an operand, a line break may have ended the statement.
        let is_division = is_in_tag || (is_after_operand && !self.is_on_new_line);
        if !is_division && let Some(end) = self.end_of_regex() {
            if self.expected != Expected::Operand {
                self.doubt();
            }
            let is_regex = match self.guess {
                Guess::Likelier => self.expected != Expected::Operator,
                Guess::Division => self.expected == Expected::Operand,
                Guess::Regex => true,
            };
            if is_regex {
                self.end = end;
                return (Token::Value, Expected::Operator);
            }
        }
        (Token::Mark("/"), Expected::Operand)
    }

    fn mark(&mut self) -> (Token<'s>, Expected) {
        let bytes = &self.source.as_bytes()[self.start..];
        self.end = self.start
            + match bytes {
                [b'.', b'.', b'.', ..] | [b'=' | b'!', b'=', b'=', ..] => 3,
                [b'=', b'>', ..] | [b'=' | b'!' | b'<' | b'+' | b'-', b'=', ..] => 2,
                [first @ (b'+' | b'-' | b'&' | b'|' | b'<'), second, ..] if first == second => 2,
                _ => 1,
            };
        let starts_jsx = self.has_jsx && bytes[0] == b'<' && (!self.follows_operand || self.is_on_new_line);
        // A classic script takes HTML's comments, and an escape can spell a keyword.
        if starts_jsx || matches!(bytes, [b'<', b'!', b'-', b'-', ..] | [b'-', b'-', b'>', ..] | [b'\\', ..])
        {
            self.doubt();
        }
        let mark = &self.source[self.start..self.end];
        let expected = match mark {
            "!" | "++" | "--" if self.expected == Expected::Operand => Expected::Operand,
            "!" | "++" | "--" if self.follows_operand && !self.is_on_new_line => Expected::Operator,
            // Each of these can end a type, too.
            "!" | "++" | "--" | ">" | "?" => Expected::LikelyOperand,
            _ => Expected::Operand,
        };
        (Token::Mark(mark), expected)
    }

    fn open(&mut self, bracket: u8) -> (Token<'s>, Expected) {
        self.open.push(Some(match (bracket, self.last) {
            (b'(', Token::Word("if" | "while" | "for" | "with")) => Expected::Operand,
            (b'(', Token::Word("await")) | (b'{', _) => Expected::LikelyOperand,
            _ => Expected::Operator,
        }));
        (Token::Open(bracket), Expected::Operand)
    }

    /// A character outside ASCII is white space or a part of a name, which may look like a keyword by itself.
    fn other_script(&mut self) -> (Token<'s>, Expected) {
        self.end = self.source.ceil_char_boundary(self.end);
        if self.source[self.start..].starts_with(char::is_alphabetic) {
            self.end = WORD.skip(self.source.as_bytes(), self.end);
        } else if self.start > 0 {
            self.doubt();
        } else {
            return (self.last, self.expected);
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
        (self.last_end, self.starts_statement) = (self.end, false);
        if self.last == Token::Close(b'$') {
            self.start = self.end;
            (self.last, self.expected) = self.text(b'`');
            return Some(self.last);
        }
        self.skip_space_and_comments();
        let &byte = self.rest().first()?;
        (self.start, self.end) = (self.end, self.end + 1);
        self.follows_operand = self.expected == Expected::Operator;
        (self.last, self.expected) = match byte {
            // The apostrophe of "don't", in the text of JSX.
            b'\'' if self.follows_operand && self.start == self.last_end && self.doubt.is_some() => {
                self.mark()
            }
            b'\'' | b'"' | b'`' => self.text(byte),
            b'(' | b'[' | b'{' => self.open(byte),
            b')' | b']' | b'}' => match self.open.pop() {
                Some(None) => (Token::Close(b'$'), Expected::Operator),
                after => (Token::Close(byte), after.flatten().unwrap_or(Expected::Operator)),
            },
            b'/' => self.slash(),
            0x80.. => self.other_script(),
            _ if WORD.contains(byte) => self.word(),
            _ => self.mark(),
        };
        Some(self.last)
    }
}
