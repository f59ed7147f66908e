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
pub(crate) const DIGIT_BITS: usize = 6;
pub(crate) const MORE: usize = 1 << DIGIT_BITS;
/// The length of a part, and that at the end, always have this many digits, so that their places are known.
const LENGTH_DIGITS: usize = 6;

fn digit(bits: usize) -> char {
    char::from(bits as u8 & 0x7F)
}

fn fixed_length(length: usize) -> [char; LENGTH_DIGITS] {
    std::array::from_fn(|place| {
        digit(if place + 1 < LENGTH_DIGITS { length >> (place * DIGIT_BITS) | MORE } else { 0 })
    })
}

pub(crate) struct Reply {
    text: String,
    code_bytes: usize,
    assumes_ascii: bool,
}

impl Reply {
    pub fn new(code: String) -> Self {
        Self { code_bytes: code.len(), text: code, assumes_ascii: false }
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
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.number(if self.assumes_ascii { text.len() } else { utf16_length(text) });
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

    /// Has `write` add many short texts, and gives their length. Testing them together for ASCII is much quicker than
    /// testing each, so if that fails they are written again.
    fn many(&mut self, write: impl Fn(&mut Self)) -> usize {
        let start = self.text.len();
        self.assumes_ascii = true;
        write(self);
        self.assumes_ascii = false;
        if self.text[start..].is_ascii() {
            return self.text.len() - start;
        }
        self.text.truncate(start);
        write(self);
        utf16_length(&self.text[start..])
    }

    /// The fields that `write` adds, after their length, so that JavaScript can pass over them and read them later.
    pub fn part(&mut self, write: impl Fn(&mut Self)) {
        let start = self.text.len();
        self.text.extend(fixed_length(0));
        let digits = fixed_length(self.many(write)).map(|digit| digit as u8);
        self.text
            .replace_range(start..start + LENGTH_DIGITS, str::from_utf8(&digits).expect("digits are ASCII"));
    }

    /// Adds the length of the fields in UTF-16 units.
    pub fn finish(self) -> String {
        let Self { mut text, code_bytes, .. } = self;
        text.extend(fixed_length(utf16_length(&text[code_bytes..])));
        text
    }

    /// A reply that never has code needs no length.
    pub fn into_fields(self) -> String {
        self.text
    }
}
