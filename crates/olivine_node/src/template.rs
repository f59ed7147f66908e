//! Vue 3 templates. The formats are described in `olivine_bridge::template`.

use napi::bindgen_prelude::{Either, FromNapiValue, Function, Unknown};
use napi::{Error, Result};
use napi_derive::napi;
use olivine::template::Hooks;
use olivine_bridge::template::{self, Host, HostTags};

use crate::parsed_file::with_source;
use crate::source_text::SourceText;

type Message = Either<u32, String>;
/// The JavaScript function behind a compilation's callbacks.
pub type HostFunction<'env> = Function<'env, Message, Unknown<'env>>;

/// A call only fails if the host cannot even start, as when the stack is full. Its exception is then
/// kept, and thrown once the native call is over.
struct NodeHost<'env> {
    function: HostFunction<'env>,
    failure: std::cell::OnceCell<Error>,
}

impl NodeHost<'_> {
    fn call<Answer: FromNapiValue>(&self, message: Message) -> Option<Answer> {
        let answer = self.function.apply((), message).map_err(|error| self.failure.set(error)).ok()?;
        Answer::from_unknown(answer).ok()
    }
}

impl Host for NodeHost<'_> {
    fn signal(&self, event: u32) -> u32 {
        self.call(Either::A(event)).unwrap_or_default()
    }

    fn ask(&self, request: &str) -> String {
        self.call(Either::B(request.to_owned())).unwrap_or_default()
    }
}

/// Runs `work` with the host that `function` stands for.
pub fn with_host<R>(
    function: Option<HostFunction<'_>>,
    work: impl FnOnce(Option<&dyn Host>) -> R,
) -> Result<R> {
    let host = function.map(|function| NodeHost { function, failure: Default::default() });
    let result = work(host.as_ref().map(|host| host as _));
    host.and_then(|host| host.failure.into_inner()).map_or(Ok(result), Err)
}

/// Runs `work` with the tag predicates that `flags` announces and `host` answers.
pub fn with_tags<R>(
    host: Option<HostFunction<'_>>,
    flags: u32,
    work: impl FnOnce(&Hooks<'_>) -> R,
) -> Result<R> {
    with_host(host, |host| {
        let tags = host.map(|host| HostTags::new(host, flags));
        let mut hooks = Hooks::default();
        hooks.tags = tags.as_ref().map(|tags| tags as _);
        work(&hooks)
    })
}

/// Compiles a template.
#[napi(catch_unwind)]
pub fn template_compile(
    file_id: u32,
    text: Option<SourceText>,
    flags: u32,
    json: Option<SourceText>,
    host: Option<HostFunction<'_>>,
) -> Result<Option<String>> {
    with_host(host, |host| {
        with_source(file_id, text, |source| {
            template::compile(source, flags, json.as_ref().map(|it| &*it.0), host)
        })
    })?
}

/// Parses a template.
#[napi(catch_unwind)]
pub fn template_parse(
    source: String,
    flags: u32,
    json: Option<String>,
    host: Option<HostFunction<'_>>,
) -> Result<String> {
    with_host(host, |host| template::parse(&source, flags, json.as_deref(), host))?
        .map_err(Error::from_reason)
}

/// Answers a request of the callback that is running.
#[napi(catch_unwind)]
pub fn template_access(request: SourceText) -> Result<String> {
    template::access(&request.0).map_err(Error::from_reason)
}

/// Gives the callback that is running a part of a node, or of the context.
#[napi(catch_unwind)]
pub fn template_read(what: u32) -> Result<String> {
    template::read(what).map_err(Error::from_reason)
}
