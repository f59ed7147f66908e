//! Takes a text from JavaScript in one pass. napi-rs's `String` makes two: one to measure it, and one to copy it.

// Node-API can only write into a buffer of ours through its raw interface.
#![allow(unsafe_code)]

use std::cell::RefCell;

use napi::bindgen_prelude::{FromNapiValue, TypeName, ValidateNapiValue};
use napi::{Result, ValueType, sys};

/// Nearly every source is smaller. A larger one is measured first.
const BUFFER_BYTES: usize = 128 << 10;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; BUFFER_BYTES]);
}

/// A text that a call for each file has as an argument: its source, its path, or a request.
pub struct SourceText(pub String);

impl FromNapiValue for SourceText {
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        let text = BUFFER.with_borrow_mut(|buffer| {
            let mut length = 0;
            // SAFETY: The caller vouches for `env` and `value`, and Node writes no more than the size that it is given.
            let status = unsafe {
                sys::napi_get_value_string_utf8(
                    env,
                    value,
                    buffer.as_mut_ptr().cast(),
                    buffer.len(),
                    &mut length,
                )
            };
            // Node stops before the first character that does not fit, and keeps one byte for a NUL.
            let is_whole = status == sys::Status::napi_ok && length + char::MAX_LEN_UTF8 < buffer.len();
            // SAFETY: Node writes whole characters of UTF-8, and replaces lone surrogates.
            is_whole.then(|| unsafe { str::from_utf8_unchecked(&buffer[..length]) }.to_owned())
        });
        // SAFETY: These are the caller's arguments.
        text.map_or_else(|| unsafe { String::from_napi_value(env, value) }, Ok).map(Self)
    }
}

impl TypeName for SourceText {
    fn type_name() -> &'static str {
        String::type_name()
    }

    fn value_type() -> ValueType {
        ValueType::String
    }
}

impl ValidateNapiValue for SourceText {}
