//! A result as one string: code, then fields that `js/reply.ts` reads in the same order, then their length.
//!
//! An array of strings, or a call of `JSON.parse`, costs as much as compiling some lines. So what every file has
//! is a number or a text here, and JSON is for what few have. The code is first so that it need not be copied.

use olivine_base::text::utf16_length;
use serde::Serialize;

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and numbers always serialise")
}

/// A digit is one ASCII character. It holds six bits of a number, and a seventh that says that more follow.
const DIGIT_BITS: usize = 6;
const MORE: usize = 1 << DIGIT_BITS;
/// The length at the end always has this many digits, so that its start can be found.
const LENGTH_DIGITS: usize = 6;

fn digit(bits: usize) -> char {
    char::from(bits as u8 & 0x7F)
}

pub(crate) struct Reply {
    text: String,
    code_bytes: usize,
}

impl Reply {
    pub fn new(code: String) -> Self {
        Self { code_bytes: code.len(), text: code }
    }

    /// Its digits, from the lowest up.
    #[inline]
    pub fn number(&mut self, mut number: usize) {
        while number >= MORE {
            self.text.push(digit(number | MORE));
            number >>= DIGIT_BITS;
        }
        self.text.push(digit(number));
    }

    /// Its length in UTF-16 units, and the text itself.
    pub fn text(&mut self, text: &str) {
        self.number(utf16_length(text));
        self.text.push_str(text);
    }

    /// Their count, and each text.
    pub fn texts(&mut self, texts: &[impl AsRef<str>]) {
        self.number(texts.len());
        texts.iter().for_each(|text| self.text(text.as_ref()));
    }

    /// A text of JSON, which is empty in place of `{}` or `null`.
    pub fn json(&mut self, value: &impl Serialize) {
        let json = to_json(value);
        self.text(if matches!(&*json, "{}" | "null") { "" } else { &json });
    }

    /// Adds the length of the fields in UTF-16 units.
    pub fn finish(self) -> String {
        let Self { mut text, code_bytes } = self;
        let length = utf16_length(&text[code_bytes..]);
        text.extend((0..LENGTH_DIGITS - 1).map(|place| digit(length >> (place * DIGIT_BITS) | MORE)));
        text.push(digit(0));
        text
    }
}
