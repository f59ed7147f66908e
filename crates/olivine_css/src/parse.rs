//! Finds the rules, declarations and comments of a style sheet.

use olivine_base::{Diagnostic, Span, limits, text};

use crate::token::TokenKind::{AtWord, Comment, Mark, Space, Word};
use crate::token::{Token, Tokenizer};
use crate::tree::{Block, Kind, Node, Rule};

pub(crate) const BOM: &str = "\u{feff}";

/// With `trim`, the space before each rule and each closing brace is recorded as one line break.
pub(crate) fn parse(source: &str, trim: bool) -> Result<Block<'_>, Diagnostic> {
    let start = if source.starts_with(BOM) { BOM.len() } else { 0 };
    let tokenizer = Tokenizer::new(source, start);
    Parser { source, trim, tokenizer, statement: Vec::new(), closers: Vec::new() }.block(None, 0)
}

struct Parser<'a> {
    source: &'a str,
    trim: bool,
    tokenizer: Tokenizer<'a>,
    /// The tokens of the statement being read, without the mark that ends it.
    statement: Vec<Token>,
    /// The marks that would close the brackets open in that statement.
    closers: Vec<u8>,
}

/// What ended a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Semicolon,
    OpenBrace,
    /// The end of the block or of the text, which is left unread.
    Outer,
}

impl<'a> Parser<'a> {
    /// Reads the inside of the rule that starts at `owner`, or of the whole sheet.
    fn block(&mut self, owner: Option<Span>, depth: usize) -> Result<Block<'a>, Diagnostic> {
        let mut block = Block::default();
        let mut gap_start = self.tokenizer.at;
        loop {
            let gap_end = self.tokenizer.at;
            let gap = &self.source[gap_start..gap_end];
            let Some(token) = self.tokenizer.next()? else {
                return match owner {
                    Some(head) => Err(Diagnostic::error("This block has no closing `}`.", head)),
                    None => Ok(Block { after: gap, ..block }),
                };
            };
            match token.kind {
                Space => continue,
                Mark(b';') => match block.children.last_mut().map(|node| &mut node.kind) {
                    Some(Kind::Rule(rule)) if rule.at_name.is_none() && rule.stray_semicolon.is_empty() => {
                        rule.stray_semicolon = &self.source[gap_start..=gap_end];
                    }
                    _ => continue,
                },
                Mark(b'}') if owner.is_none() => {
                    return Err(Diagnostic::error("This `}` closes no block.", token.span));
                }
                Mark(b'}') => {
                    return Ok(Block { after: self.trimmed(gap), close: token.span.start, ..block });
                }
                Comment => {
                    block.children.push(Node { before: Some(gap), span: token.span, kind: Kind::Comment })
                }
                _ => {
                    let (end, has_colon) = self.read_statement(token)?;
                    block.ends_in_semicolon = end == End::Semicolon;
                    block.children.push(match end {
                        _ if token.kind == AtWord => self.rule(gap, token, end, depth)?,
                        End::OpenBrace => self.rule(gap, token, end, depth)?,
                        _ if has_colon => self.declaration(gap_start, end)?,
                        _ => return Err(self.unexpected(token)),
                    });
                }
            }
            gap_start = self.tokenizer.at;
        }
    }

    fn trimmed(&self, space: &'a str) -> &'a str {
        if self.trim && !space.is_empty() { "\n" } else { space }
    }

    fn is_custom_property(&self, first: Token) -> bool {
        first.span.slice(self.source).starts_with("--")
    }

    /// Fills `self.statement`. Returns what ended it, and whether it has a colon outside brackets.
    fn read_statement(&mut self, first: Token) -> Result<(End, bool), Diagnostic> {
        self.statement.clear();
        self.closers.clear();
        let (is_at_rule, is_custom) = (first.kind == AtWord, self.is_custom_property(first));
        let (mut has_colon, mut outermost_bracket) = (false, first.span);
        let mut next = Some(first);
        while let Some(token) = next {
            if let Mark(mark) = token.kind {
                let is_outside = self.closers.is_empty();
                if is_outside {
                    outermost_bracket = token.span;
                }
                match mark {
                    b'(' => self.closers.push(b')'),
                    b'[' => self.closers.push(b']'),
                    b'{' if (is_custom && has_colon) || (is_at_rule && !is_outside) => {
                        self.closers.push(b'}')
                    }
                    _ if !is_outside => drop(self.closers.pop_if(|closer| *closer == mark)),
                    b':' => has_colon = true,
                    b';' => return Ok((End::Semicolon, has_colon)),
                    b'{' => return Ok((End::OpenBrace, has_colon)),
                    b'}' => {
                        self.tokenizer.at = token.span.start as usize;
                        break;
                    }
                    _ => {}
                }
            }
            self.statement.push(token);
            next = self.tokenizer.next()?;
        }
        if !self.closers.is_empty() && !is_at_rule {
            return Err(Diagnostic::error("This bracket is never closed.", outermost_bracket));
        }
        Ok((End::Outer, has_colon))
    }

    fn rule(&mut self, gap: &'a str, first: Token, end: End, depth: usize) -> Result<Node<'a>, Diagnostic> {
        let at_name = (first.kind == AtWord).then(|| &first.span.slice(self.source)[1..]);
        if at_name == Some("") {
            return Err(Diagnostic::error("This `@` needs the name of an at-rule after it.", first.span));
        }
        let after_name = if at_name.is_some() { first.span.end } else { first.span.start };
        let tokens = without_trivia(&self.statement[usize::from(at_name.is_some())..]);
        let prelude = span_of(tokens).unwrap_or(Span::at(after_name));
        let span = Span::new(first.span.start, self.tokenizer.at as u32 - u32::from(end == End::Semicolon));
        let block = match end {
            End::OpenBrace if depth == limits::CSS_DEPTH => {
                return Err(limits::too_deep("CSS rules", limits::CSS_DEPTH, span));
            }
            End::OpenBrace => Some(self.block(Some(span), depth + 1)?),
            _ => None,
        };
        let rule = Rule { at_name, prelude, new_prelude: None, block, stray_semicolon: "" };
        Ok(Node { before: Some(self.trimmed(gap)), span, kind: Kind::Rule(Box::new(rule)) })
    }

    fn declaration(&mut self, gap_start: usize, end: End) -> Result<Node<'a>, Diagnostic> {
        let is_custom = self.is_custom_property(self.statement[0]);
        let mut tokens = &self.statement[..];
        // With no semicolon, trailing trivia belongs to the block, unless it is part of a custom value.
        if end == End::Outer && !is_custom {
            tokens = without_trivia(tokens);
            self.tokenizer.at = tokens[tokens.len() - 1].span.end as usize;
        }
        let last = tokens[tokens.len() - 1];
        let first_word = tokens.iter().position(|token| token.kind == Word);
        let tokens = &tokens[first_word.ok_or_else(|| self.unexpected(last))?..];

        let (name, rest) = split_before(tokens, |token| token.is_trivia() || token.kind == Mark(b':'));
        let (between, rest) = split_before(rest, |token| token.kind == Mark(b':'));
        let is_name = |token: &&Token| token.kind == Word && self.text(token).bytes().any(text::is_word_byte);
        if let Some(&second_name) = between.iter().find(is_name) {
            return Err(self.unexpected(second_name));
        }
        let (leading, value) = split_before(rest.get(1..).unwrap_or_default(), |token| !token.is_trivia());
        let value = self.without_important(value);
        if !is_custom {
            self.refuse_second_colon(value)?;
        }

        // The `*zoom` and `_height` hacks are not part of the name.
        let start = name[0].span.start + u32::from(self.text(&name[0]).starts_with(['*', '_']));
        let property = Span::new(start, name[name.len() - 1].span.end);
        let value = span_of(value).or(span_of(leading)).unwrap_or(Span::at(last.span.end));
        let before = Some(&self.source[gap_start..start as usize]);
        Ok(Node {
            before,
            span: Span::new(start, last.span.end),
            kind: Kind::Declaration { property, value },
        })
    }

    fn without_important<'t>(&self, value: &'t [Token]) -> &'t [Token] {
        let Some((last, rest)) = without_trivia(value).split_last() else { return value };
        let rest = match without_trivia(rest).split_last() {
            _ if self.text(last).eq_ignore_ascii_case("!important") => rest,
            Some((bang, rest))
                if self.text(bang) == "!" && self.text(last).eq_ignore_ascii_case("important") =>
            {
                rest
            }
            _ => return value,
        };
        &rest[..rest.iter().rposition(|token| token.kind != Space).map_or(0, |index| index + 1)]
    }

    /// A colon in a value means that the next declaration has begun, except in IE's `progid:` filters.
    fn refuse_second_colon(&self, value: &[Token]) -> Result<(), Diagnostic> {
        let mut depth = 0;
        for (index, token) in value.iter().enumerate() {
            match token.kind {
                Mark(b'(') => depth += 1,
                Mark(b')') => depth -= 1,
                Mark(b':') if depth == 0 => {
                    let mut earlier = value[..index].iter().rev().filter(|token| token.kind != Space);
                    let Some(next_property) = earlier.next() else {
                        return Err(Diagnostic::error("This declaration has two colons.", token.span));
                    };
                    if self.text(&value[index - 1]) != "progid" {
                        let last = earlier.next().unwrap_or(next_property);
                        let at = if last.kind == Word { last.span.end } else { last.span.start };
                        return Err(Diagnostic::error("A `;` is missing after this value.", Span::at(at)));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn text(&self, token: &Token) -> &'a str {
        token.span.slice(self.source)
    }

    fn unexpected(&self, token: Token) -> Diagnostic {
        let word: String = self.text(&token).chars().take(40).collect();
        let hint = if word.starts_with("//") { " CSS has only `/* */` comments." } else { "" };
        Diagnostic::error(format!("`{word}` is part of neither a declaration nor a rule.{hint}"), token.span)
    }
}

fn split_before(tokens: &[Token], is_boundary: impl Fn(&Token) -> bool) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().position(is_boundary).unwrap_or(tokens.len()))
}

fn without_trivia(tokens: &[Token]) -> &[Token] {
    let tokens = split_before(tokens, |token| !token.is_trivia()).1;
    &tokens[..tokens.iter().rposition(|token| !token.is_trivia()).map_or(0, |index| index + 1)]
}

fn span_of(tokens: &[Token]) -> Option<Span> {
    Some(Span::new(tokens.first()?.span.start, tokens.last()?.span.end))
}
