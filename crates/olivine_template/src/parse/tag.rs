//! The tokenizer's states inside tags.

use memchr::memchr2;
use olivine_base::Span;

use super::props::{PropName, PropValue};
use super::tokenizer::{RawElement, State, Tokenizer};
use crate::ParseMode;
use crate::fault::Fault;

/// Classes of bytes, as bits.
mod class {
    pub const SPACE: u8 = 1;
    pub const BRACKET: u8 = 2;
    pub const SLASH: u8 = 4;
    pub const EQUALS: u8 = 8;
    pub const QUOTE_OR_LESS: u8 = 16;
    pub const DOT: u8 = 32;
    pub const COLON: u8 = 64;
    pub const OPEN_SQUARE: u8 = 128;

    pub const TAG_NAME_END: u8 = SPACE | BRACKET | SLASH;
    pub const NAME_END: u8 = TAG_NAME_END | EQUALS;

    pub static OF: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 128 {
            table[byte] = match byte as u8 {
                b' ' | b'\t' | b'\n' | b'\x0C' | b'\r' => SPACE,
                b'>' => BRACKET,
                b'/' => SLASH,
                b'=' => EQUALS,
                b'"' | b'\'' | b'<' => QUOTE_OR_LESS,
                b'.' => DOT,
                b':' => COLON,
                b'[' => OPEN_SQUARE,
                _ => 0,
            };
            byte += 1;
        }
        table
    };
}

const RAW_ELEMENTS: [RawElement<'static>; 4] = [
    RawElement { name: "script", is_escapable: false },
    RawElement { name: "style", is_escapable: false },
    RawElement { name: "title", is_escapable: true },
    RawElement { name: "textarea", is_escapable: true },
];

/// The raw element whose name `start` is, or is the start of. Its first two letters must be lower case.
fn raw_element_starting(start: &str) -> Option<RawElement<'static>> {
    let start = start.as_bytes();
    RAW_ELEMENTS.into_iter().find(|raw| {
        let name = raw.name.as_bytes();
        name.starts_with(&start[..start.len().min(2)])
            && name.get(..start.len()).is_some_and(|name| name.eq_ignore_ascii_case(start))
    })
}

impl<'a> Tokenizer<'a, '_> {
    /// Moves to the next byte of one of `classes`, and returns it. `None` is the end of the input.
    #[inline]
    fn advance_to(&mut self, classes: u8) -> Option<u8> {
        self.advance_until(|byte| class::OF[usize::from(byte)] & classes != 0)
    }

    #[inline]
    fn skip_space(&mut self) -> Option<u8> {
        self.advance_until(|byte| !byte.is_ascii_whitespace())
    }

    #[inline]
    fn advance_until(&mut self, stops: impl Fn(u8) -> bool) -> Option<u8> {
        let rest = &self.bytes[self.at..];
        self.at += rest.iter().position(|&byte| stops(byte)).unwrap_or(rest.len());
        self.bytes.get(self.at).copied()
    }

    pub(super) fn start_tag(&mut self, start: usize) -> State {
        self.at = start;
        let is_complete = self.advance_to(class::TAG_NAME_END).is_some();
        let name = &self.source[start..self.at];
        let raw = if self.tree.is_at_sfc_root() {
            (name != "template" || !is_complete).then_some(RawElement { name, is_escapable: false })
        } else if matches!(self.bytes[start], b's' | b't')
            && self.tree.options.parse_mode != ParseMode::Base
            && !self.tree.is_in_xml
        {
            raw_element_starting(name).filter(|raw| raw.name.len() == name.len() || !is_complete)
        } else {
            None
        };
        if !is_complete {
            // Upstream reports nothing while it is still deciding whether the element is raw.
            return if raw.is_some() { self.rest_as_text(start) } else { self.fail_at_end(Fault::EndInTag) };
        }
        self.raw = raw.or(self.raw);
        self.tree.start_tag(name, start - 1);
        self.props().unwrap_or_else(|| self.fail_at_end(Fault::EndInTag))
    }

    /// Reads up to the end of a start tag. `None` is the end of the input.
    fn props(&mut self) -> Option<State> {
        loop {
            let byte = self.skip_space()?;
            let next = self.bytes.get(self.at + 1).copied();
            match byte {
                b'>' => return Some(self.end_start_tag(false)),
                b'/' => {
                    if next != Some(b'>') {
                        self.tree.fail(Fault::StraySlashInTag, self.at);
                    }
                    self.at += 1;
                    if self.skip_space()? == b'>' {
                        self.raw = None;
                        return Some(self.end_start_tag(true));
                    }
                }
                b'<' if next == Some(b'/') => {
                    let fits = self.tree.end_start_tag(self.at, false, self.raw.is_some());
                    return Some(if fits { State::Markup } else { State::Done });
                }
                _ => {
                    if byte == b'=' {
                        self.tree.fail(Fault::EqualsBeforeAttributeName, self.at);
                    }
                    while self.prop()? {}
                }
            }
        }
    }

    fn end_start_tag(&mut self, is_self_closing: bool) -> State {
        let fits = self.tree.end_start_tag(self.at, is_self_closing, self.raw.is_some());
        self.at += 1;
        if fits { self.content_state() } else { State::Done }
    }

    /// Reads an attribute or a directive. Returns whether the next one starts right here, which it
    /// does after a name with no value even if it looks like an end tag.
    fn prop(&mut self) -> Option<bool> {
        let start = self.at;
        let name = match self.bytes[start..] {
            [b'v', b'-', ..] => {
                let stop = self.advance_to(class::NAME_END | class::COLON | class::DOT)?;
                self.directive_name(start, stop == b':')?
            }
            [b':' | b'@' | b'#' | b'.', ..] => {
                self.at += 1;
                self.directive_name(start, true)?
            }
            _ => {
                self.at += 1;
                while class::OF[usize::from(self.advance_to(class::NAME_END | class::QUOTE_OR_LESS)?)]
                    == class::QUOTE_OR_LESS
                {
                    self.tree.fail(Fault::BadCharacterInAttributeName, self.at);
                    self.at += 1;
                }
                self.tree.attribute_name(Span::of(start..self.at))
            }
        };
        let value = match self.skip_space()? {
            b'=' => self.value()?,
            next => {
                self.tree.prop(name, None);
                return Some(next != b'/' && next != b'>');
            }
        };
        if self.tree.prop(name, Some(value)) {
            self.raw = Some(RawElement { name: "template", is_escapable: false });
        }
        Some(false)
    }

    /// Reads the argument and the modifiers of the directive whose own name ends here.
    fn directive_name(&mut self, start: usize, has_argument: bool) -> Option<PropName<'a>> {
        let mut directive = self.tree.start_directive(start..self.at);
        let mut is_unclosed = false;
        if has_argument {
            self.at += usize::from(self.bytes[start] == b'v');
            let argument_start = self.at;
            while !is_unclosed && self.advance_to(class::NAME_END | class::DOT | class::OPEN_SQUARE)? == b'['
            {
                is_unclosed = self.advance_until(|byte| {
                    byte == b']' || class::OF[usize::from(byte)] & class::NAME_END != 0
                })? != b']';
            }
            if let Some(directive) = &mut directive {
                directive.argument = self.tree.argument(argument_start..self.at + usize::from(is_unclosed));
            }
        }
        let modifiers_start = self.at;
        self.advance_to(class::NAME_END)?;
        let name = self.tree.end_directive_name(directive, Span::of(start..self.at), modifiers_start);
        if is_unclosed {
            self.tree.fail(Fault::UnclosedDynamicArgument, self.at);
        }
        Some(name)
    }

    /// Reads the value after the `=` that is here.
    fn value(&mut self) -> Option<PropValue> {
        self.at += 1;
        let quote = self.skip_space()?;
        if quote != b'"' && quote != b'\'' {
            let start = self.at;
            let is_end = |byte: u8| byte == b'>' || byte.is_ascii_whitespace();
            while !is_end(self.advance_until(|byte| is_end(byte) || b"\"'<=`".contains(&byte))?) {
                self.tree.fail(Fault::BadCharacterInUnquotedValue, self.at);
                self.at += 1;
            }
            return Some(PropValue { text: Span::of(start..self.at), is_quoted: false, has_entity: true });
        }
        let start = self.at + 1;
        let stop = start + memchr2(quote, b'&', &self.bytes[start..])?;
        let has_entity = self.bytes[stop] == b'&';
        let end = if has_entity { self.find(quote, stop)? } else { stop };
        self.at = end + 1;
        Some(PropValue { text: Span::of(start..end), is_quoted: true, has_entity })
    }

    /// What follows `</`.
    pub(super) fn end_tag(&mut self, after_slash: usize) -> State {
        self.at = after_slash;
        let Some(first) = self.skip_space() else {
            self.rest_as_text(after_slash - 2);
            return self.fail_at_end(Fault::EndBeforeTagName);
        };
        let start = self.at;
        if first == b'>' {
            self.skip_to_bracket(start, start, |tree, at| tree.fail(Fault::MissingEndTagName, at))
        } else if !first.is_ascii_alphabetic() {
            self.skip_to_bracket(start, start, |tree, end| tree.comment(start, end))
        } else if self.advance_to(class::SPACE | class::BRACKET).is_some() {
            self.finish_end_tag(start)
        } else {
            self.fail_at_end(Fault::EndInTag)
        }
    }

    /// Ends the end tag whose name runs from `name_start` to here.
    pub(super) fn finish_end_tag(&mut self, name_start: usize) -> State {
        let name_end = self.at;
        let is_closed = self.advance_to(class::BRACKET).is_some();
        self.at += usize::from(is_closed);
        self.tree.end_tag(name_start..name_end, self.at);
        if is_closed { State::Text } else { State::Done }
    }
}
