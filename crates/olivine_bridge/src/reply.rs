//! Code and what there is to say about it, as one string: each further string or array that crosses into
//! JavaScript costs about as much as compiling a line. `js/reply.ts` takes it apart.

use serde::Serialize;

/// Lines of JSON, and then code.
pub(crate) struct Reply(Vec<u8>);

impl Reply {
    pub fn for_code(code: &str) -> Self {
        Self(Vec::with_capacity(code.len() + 2048))
    }

    pub fn json(mut self, value: &impl Serialize) -> Self {
        serde_json::to_writer(&mut self.0, value).expect("strings and numbers always serialise");
        self.0.push(b'\n');
        self
    }

    pub fn code(self, code: &str) -> String {
        String::from_utf8(self.0).expect("JSON is UTF-8") + code
    }
}
