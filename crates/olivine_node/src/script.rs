//! The steps of `olivine/compiler-sfc` that work on scripts.

use std::cell::RefCell;
use std::rc::Rc;

use napi::bindgen_prelude::{FnArgs, FunctionRef};
use napi::{Env, Error, Result};
use napi_derive::napi;
use olivine::sfc::FileSystem;
use olivine::with_arena;
use olivine_bridge::script;
use olivine_sfc::types::TypeCache;

use crate::component::COMPILER;
use crate::parsed_file::with_source;
use crate::source_text::SourceText;
use crate::template::{HostFunction, with_host};

/// Takes the name of a method of the `fs` option and a path. It never throws.
type AskFileSystem = FunctionRef<FnArgs<(&'static str, String)>, Option<String>>;

thread_local! {
    /// The `fs` option of the call that is under way. JavaScript can only be called on its own thread.
    static CURRENT_FS: RefCell<Option<Rc<(Env, AskFileSystem)>>> = const { RefCell::new(None) };
    /// The types that were read through an `fs` option.
    static OPTION_TYPES: RefCell<Rc<TypeCache>> = RefCell::new(Rc::new(TypeCache::new(OptionFs)));
}

struct OptionFs;

impl OptionFs {
    fn ask(method: &'static str, path: &str) -> Option<String> {
        let (env, ask) = &*CURRENT_FS.with_borrow(Clone::clone)?;
        ask.borrow_back(env).ok()?.apply((), (method, path.to_owned()).into()).ok()?
    }
}

impl FileSystem for OptionFs {
    fn is_file(&self, path: &str) -> bool {
        Self::ask("fileExists", path).is_some()
    }

    fn read(&self, path: &str) -> Option<String> {
        Self::ask("readFile", path)
    }

    fn real_path(&self, path: &str) -> Option<String> {
        Self::ask("realpath", path)
    }
}

/// See [`script::compile`]. With `fs`, types are read through it and not from the disk.
#[napi(catch_unwind)]
pub fn compile_script(
    env: Env,
    file_id: u32,
    text: Option<SourceText>,
    request: SourceText,
    host: Option<HostFunction<'_>>,
    fs: Option<AskFileSystem>,
) -> Result<Option<String>> {
    let compile = |types: &TypeCache| {
        with_host(host, |host| {
            with_source(file_id, text, |source| script::compile(source, &request.0, host, types))
        })?
    };
    let Some(fs) = fs else { return compile(COMPILER.types()) };
    let outer = CURRENT_FS.replace(Some(Rc::new((env, fs))));
    let compiled = compile(&OPTION_TYPES.with_borrow(Rc::clone));
    CURRENT_FS.set(outer);
    compiled
}

/// Forgets all that was read through an `fs` option, when another one takes its place.
#[napi(catch_unwind)]
pub fn forget_option_types() {
    OPTION_TYPES.set(Rc::new(TypeCache::new(OptionFs)));
}

/// Forgets what was read from `path`, on the disk or through an `fs` option.
#[napi(catch_unwind)]
pub fn invalidate_type_cache(path: String) {
    COMPILER.invalidate(&path);
    OPTION_TYPES.with_borrow(Rc::clone).invalidate(&path);
}

/// See [`TypeCache::project_files`].
#[napi(catch_unwind)]
pub fn type_project(filename: String) -> Vec<String> {
    COMPILER.types().project_files(&filename)
}

/// See [`script::template_names`].
#[napi(catch_unwind)]
pub fn template_names(source: String, json: Option<String>) -> Result<Vec<String>> {
    with_arena(|arena| script::template_names(arena, &source, json.as_deref())).map_err(Error::from_reason)
}

/// See [`script::rewrite_default`].
#[napi(catch_unwind)]
pub fn rewrite_default(source: String, name: String, flags: u32) -> Vec<String> {
    script::rewrite_default(&source, &name, flags).into()
}

/// See [`olivine_sfc::server_css_vars`].
#[napi(catch_unwind)]
pub fn server_css_vars(expressions: Vec<String>, id: String, is_prod: bool, vue_version: String) -> String {
    // JavaScript has read the version, which is empty for the default.
    let target = olivine::Target::parse(&vue_version).unwrap_or_default();
    olivine_sfc::server_css_vars(&expressions, &id, is_prod, target).unwrap_or_default()
}
