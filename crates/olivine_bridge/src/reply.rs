//! A result as one string: code, then fields that `js/reply.ts` reads in the same order, then their length.
//!
//! An array of strings, or a call of `JSON.parse`, costs as much as compiling some lines. So what every file has
//! is a number or a text here, and JSON is for what few have. The code is first so that it need not be copied.

use olivine_base::text::{push_number, utf16_length};
use serde::Serialize;

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and numbers always serialise")
}

pub(crate) struct Reply {
    text: String,
    code_bytes: usize,
}

impl Reply {
    pub fn new(code: String) -> Self {
        Self { code_bytes: code.len(), text: code }
    }

    /// Its digits, and a comma.
    pub fn number(&mut self, number: usize) {
        push_number(&mut self.text, number);
        self.text.push(',');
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

    /// Adds a comma, and the length of the fields in UTF-16 units.
    pub fn finish(self) -> String {
        let Self { mut text, code_bytes } = self;
        let length = utf16_length(&text[code_bytes..]);
        text.push(',');
        push_number(&mut text, length);
        text
    }
}
