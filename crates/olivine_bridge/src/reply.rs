//! A result as one string of fields, which `js/reply.ts` reads in the same order.
//!
//! An array of strings, or a call of `JSON.parse`, costs as much as compiling some lines. So what every file has
//! is a number or a text here, and JSON is for what few have.

use olivine_base::text::push_number;
use serde::Serialize;

pub(crate) struct Reply(String);

impl Reply {
    /// A reply with room for fields and for `code_bytes` of code.
    pub fn new(code_bytes: usize) -> Self {
        Self(String::with_capacity(code_bytes + 2048))
    }

    /// Its digits, and a comma.
    pub fn number(&mut self, number: usize) {
        push_number(&mut self.0, number);
        self.0.push(',');
    }

    /// Its length in UTF-16 units, and the text itself.
    pub fn text(&mut self, text: &str) {
        self.number(if text.is_ascii() { text.len() } else { text.encode_utf16().count() });
        self.0.push_str(text);
    }

    /// Their count, and each text.
    pub fn texts(&mut self, texts: &[impl AsRef<str>]) {
        self.number(texts.len());
        texts.iter().for_each(|text| self.text(text.as_ref()));
    }

    /// A text of JSON, which is empty in place of `{}` or `null`.
    pub fn json(&mut self, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("strings and numbers always serialise");
        self.text(if matches!(&*json, "{}" | "null") { "" } else { &json });
    }

    /// Ends the reply with `code`.
    pub fn rest(self, code: &str) -> String {
        self.0 + code
    }
}
