//! The tokenizer's states inside tags.

use olivine_base::{ByteSet, Span};

use super::props::{PropName, PropValue};
use super::tokenizer::{RawElement, State, Tokenizer};
use crate::errors::ErrorCode;
use crate::options::ParseMode;

/// The bytes at which each part of a tag ends, or needs a closer look.
mod stops {
    use olivine_base::ByteSet;

    pub const TAG_NAME: ByteSet = ByteSet::of(b" \t\n\x0C\r>/");
    pub const END_TAG_NAME: ByteSet = ByteSet::of(b" \t\n\x0C\r>");
    pub const END_TAG: ByteSet = ByteSet::of(b">");
    pub const PROP_NAME: ByteSet = ByteSet::of(b" \t\n\x0C\r>/=");
    pub const ATTRIBUTE_NAME: ByteSet = ByteSet::of(b" \t\n\x0C\r>/=\"'<");
    pub const DIRECTIVE_NAME: ByteSet = ByteSet::of(b" \t\n\x0C\r>/=:.");
    pub const ARGUMENT: ByteSet = ByteSet::of(b" \t\n\x0C\r>/=.[");
    pub const DYNAMIC_ARGUMENT: ByteSet = ByteSet::of(b" \t\n\x0C\r>/=]");
    pub const UNQUOTED_VALUE: ByteSet = ByteSet::of(b" \t\n\x0C\r>\"'<=`");
    pub const DOUBLE_QUOTED_VALUE: ByteSet = ByteSet::of(b"\"&");
    pub const SINGLE_QUOTED_VALUE: ByteSet = ByteSet::of(b"'&");
}

const RAW_ELEMENTS: [RawElement<'static>; 4] = [
    RawElement { name: "script", is_escapable: false },
    RawElement { name: "style", is_escapable: false },
    RawElement { name: "title", is_escapable: true },
    RawElement { name: "textarea", is_escapable: true },
];

/// The raw element that is called `name`, or may yet be. The first two letters must be lower case.
fn raw_element(name: &str, is_complete: bool) -> Option<RawElement<'static>> {
    let start = name.as_bytes();
    RAW_ELEMENTS.into_iter().find(|raw| {
        let whole = raw.name.as_bytes();
        (whole.len() == start.len() || !is_complete)
            && whole.get(..start.len()).is_some_and(|whole| whole.eq_ignore_ascii_case(start))
            && whole.starts_with(&start[..start.len().min(2)])
    })
}

impl<'a> Tokenizer<'a, '_> {
    /// Moves to the next of `stops`, and returns it. `None` is the end of the input.
    #[inline(always)]
    fn advance_to(&mut self, stops: &ByteSet) -> Option<u8> {
        self.at = stops.find(self.bytes, self.at);
        self.bytes.get(self.at).copied()
    }

    #[inline]
    fn skip_space(&mut self) -> Option<u8> {
        if self.bytes.get(self.at)?.is_ascii_whitespace() {
            self.at = ByteSet::SPACE.skip(self.bytes, self.at);
        }
        self.bytes.get(self.at).copied()
    }

    pub(super) fn start_tag(&mut self, start: usize) -> State {
        self.at = start;
        let is_complete = self.advance_to(&stops::TAG_NAME).is_some();
        let name = &self.source[start..self.at];
        let raw = if self.tree.is_at_sfc_root() {
            (name != "template" || !is_complete).then_some(RawElement { name, is_escapable: false })
        } else if matches!(self.bytes[start], b's' | b't')
            && self.tree.options.parse_mode != ParseMode::Base
            && !self.tree.is_in_xml
        {
            raw_element(name, is_complete)
        } else {
            None
        };
        if !is_complete {
            // Upstream reports nothing while it is still deciding whether the element is raw.
            return if raw.is_some() {
                self.rest_as_text(start)
            } else {
                self.error_at_end(ErrorCode::EndInTag)
            };
        }
        self.raw = raw.or(self.raw);
        self.tree.start_tag(name, start - 1);
        self.props().unwrap_or_else(|| self.error_at_end(ErrorCode::EndInTag))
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
                        self.tree.error(ErrorCode::StraySlashInTag, self.at);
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
                        self.tree.error(ErrorCode::EqualsBeforeAttributeName, self.at);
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
                let stop = self.advance_to(&stops::DIRECTIVE_NAME)?;
                self.directive_name(start, stop == b':')?
            }
            [b':' | b'@' | b'#' | b'.', ..] => {
                self.at += 1;
                self.directive_name(start, true)?
            }
            _ => {
                self.at += 1;
                while matches!(self.advance_to(&stops::ATTRIBUTE_NAME)?, b'"' | b'\'' | b'<') {
                    self.tree.error(ErrorCode::BadCharacterInAttributeName, self.at);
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
            while !is_unclosed && self.advance_to(&stops::ARGUMENT)? == b'[' {
                is_unclosed = self.advance_to(&stops::DYNAMIC_ARGUMENT)? != b']';
            }
            if let Some(directive) = &mut directive {
                directive.argument = self.tree.argument(argument_start..self.at + usize::from(is_unclosed));
            }
        }
        let modifiers_start = self.at;
        if self.bytes[self.at] != b'=' {
            self.advance_to(&stops::PROP_NAME)?;
        }
        let name = self.tree.end_directive_name(directive, Span::of(start..self.at), modifiers_start);
        if is_unclosed {
            self.tree.error(ErrorCode::UnclosedDynamicArgument, self.at);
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
            while !is_end(self.advance_to(&stops::UNQUOTED_VALUE)?) {
                self.tree.error(ErrorCode::BadCharacterInUnquotedValue, self.at);
                self.at += 1;
            }
            return Some(PropValue { text: Span::of(start..self.at), is_quoted: false, has_entity: true });
        }
        let start = self.at + 1;
        let stop = match quote {
            b'"' => stops::DOUBLE_QUOTED_VALUE.find(self.bytes, start),
            _ => stops::SINGLE_QUOTED_VALUE.find(self.bytes, start),
        };
        let has_entity = *self.bytes.get(stop)? == b'&';
        let end = if has_entity { self.find(quote, stop)? } else { stop };
        self.at = end + 1;
        Some(PropValue { text: Span::of(start..end), is_quoted: true, has_entity })
    }

    /// What follows `</`.
    pub(super) fn end_tag(&mut self, after_slash: usize) -> State {
        self.at = after_slash;
        let Some(first) = self.skip_space() else {
            self.rest_as_text(after_slash - 2);
            return self.error_at_end(ErrorCode::EndBeforeTagName);
        };
        let start = self.at;
        if first == b'>' {
            self.skip_to_bracket(start, start, |tree, at| tree.error(ErrorCode::MissingEndTagName, at))
        } else if !first.is_ascii_alphabetic() {
            self.skip_to_bracket(start, start, |tree, end| tree.comment(start, end))
        } else if self.advance_to(&stops::END_TAG_NAME).is_some() {
            self.finish_end_tag(start)
        } else {
            self.error_at_end(ErrorCode::EndInTag)
        }
    }

    /// Ends the end tag whose name runs from `name_start` to here.
    pub(super) fn finish_end_tag(&mut self, name_start: usize) -> State {
        let name_end = self.at;
        let is_closed = self.advance_to(&stops::END_TAG).is_some();
        self.at += usize::from(is_closed);
        self.tree.end_tag(name_start..name_end, self.at);
        if is_closed { State::Text } else { State::Done }
    }
}
