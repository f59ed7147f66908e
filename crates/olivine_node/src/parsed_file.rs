//! The source of a call, which is sent with it or was parsed by an earlier one.

use napi::{Error, Result};
use olivine_bridge::parsed_file::{Source, with_held};

use crate::source_text::SourceText;

/// Runs `work` on `text`, or without one on the file that is held as `file_id`. Gives nothing if there is no such
/// file, so that the caller sends the text.
pub fn with_source(
    file_id: u32,
    text: Option<SourceText>,
    work: impl FnOnce(Source) -> std::result::Result<String, String>,
) -> Result<Option<String>> {
    let reply = match text {
        Some(text) => Some(work(Source::Text(&text.0))),
        None => with_held(file_id, work),
    };
    reply.transpose().map_err(Error::from_reason)
}
