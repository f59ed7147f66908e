//! Whole components, one at a time or in batches.

use std::sync::LazyLock;

use napi::bindgen_prelude::Object;
use napi::{Env, Error, Result};
use napi_derive::napi;
use olivine::sfc::{Compiler, Options};
use olivine_bridge::component;
use rayon::prelude::*;

use crate::source_text::SourceText;

/// The whole process shares one cache of the types on the disk, worker threads included.
pub(crate) static COMPILER: LazyLock<Compiler> = LazyLock::new(Compiler::new);

fn compile(source: &str, filename: &str, options: &Options) -> String {
    component::encode(COMPILER.compile(source, filename, options), source)
}

/// Returns what [`component::encode`] does.
#[napi(catch_unwind)]
pub fn compile_sfc(
    source: SourceText,
    filename: SourceText,
    flags: u32,
    json: Option<String>,
) -> Result<String> {
    let options = component::options(flags, json.as_deref()).map_err(Error::from_reason)?;
    Ok(compile(&source.0, &filename.0, &options))
}

/// `files` is each source followed by its filename. Promises what [`compile_sfc`] returns for each.
#[napi(catch_unwind)]
pub fn compile_sfc_batch(
    env: &Env,
    files: Vec<SourceText>,
    flags: u32,
    json: Option<String>,
) -> Result<Object<'_>> {
    let options = component::options(flags, json.as_deref()).map_err(Error::from_reason)?;

    let (deferred, promise) = env.create_deferred()?;
    let compile_pair = move |file: &[SourceText]| compile(&file[0].0, &file[1].0, &options);
    let finish = |outputs: Vec<String>| deferred.resolve(move |_| Ok(outputs));
    match olivine_cli::threads::pool() {
        Some(pool) => pool.spawn_fifo(move || finish(files.par_chunks_exact(2).map(compile_pair).collect())),
        None => finish(files.chunks_exact(2).map(compile_pair).collect()),
    }
    Ok(promise)
}
