//! Versions of Vue.

use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use napi_derive::napi;
use olivine_cli::{Finder, Question};

static FINDER: LazyLock<Mutex<Finder>> = LazyLock::new(Mutex::default);

/// See [`olivine_bridge::target::describe`].
#[napi(catch_unwind)]
pub fn describe_target(version: String) -> napi::Result<Vec<String>> {
    olivine_bridge::target::describe(&version).map_err(napi::Error::from_reason)
}

/// The name of the target for the files in `folder`, and a warning or nothing. See [`Question`].
#[napi(catch_unwind)]
pub fn find_target(
    is_vue2: bool,
    variable: String,
    working_folder: String,
    folder: Option<String>,
) -> napi::Result<Vec<String>> {
    let (app, file) = (Path::new(&working_folder), folder.as_deref().map(Path::new));
    let question = Question { variable: &variable, app, file, working_folder: app, is_vue2: Some(is_vue2) };
    let answer = FINDER.lock().unwrap_or_else(PoisonError::into_inner).find(question);
    let answer = answer.map_err(napi::Error::from_reason)?;
    Ok(vec![answer.target.name(), answer.warning.unwrap_or_default()])
}
