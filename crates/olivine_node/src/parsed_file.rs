//! The handle that keeps a parsed file between calls.

use napi::bindgen_prelude::{Either, External};
use napi::{Error, Result};
use napi_derive::napi;
use olivine_bridge::parsed_file::{FileHandle, Source};

/// A text, or the handle that holds it.
pub type TextOrHandle<'h> = Either<String, &'h External<FileHandle>>;

/// A handle that holds no file yet.
#[napi(catch_unwind)]
pub fn create_file_handle() -> External<FileHandle> {
    External::new(FileHandle::default())
}

/// Runs `work` on `source`. Gives nothing for a handle that holds no file, so that the caller sends the text.
pub fn with_source(
    source: &TextOrHandle,
    work: impl FnOnce(Source) -> std::result::Result<String, String>,
) -> Result<Option<String>> {
    let reply = match source {
        Either::A(text) => Some(work(Source::Text(text))),
        Either::B(handle) => handle.with_source(work),
    };
    reply.transpose().map_err(Error::from_reason)
}
