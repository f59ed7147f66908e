//! Vue 2. The other side of these formats is in `js/vue2`.

mod blocks;
mod edits;
mod host;
mod write;

use std::cell::OnceCell;
use std::collections::HashMap;

pub use blocks::split_blocks;
pub use host::Host;
use olivine_base::text::trim_start;
use olivine_base::{LineIndex, Span, Target};
use olivine_vue2::tree::ElementId;
use olivine_vue2::{Allocator, Code, Message, NoHooks, Options, Origin, SetupBinding, Whitespace};
use serde_json::{Value, json};

use self::flag::*;
use self::host::HostHooks;
use self::write::TreeWriter;
use crate::wire;

wire::options! {
    "vue2" for Options;
    flags {
        SSR => ssr,
        CHECKS => checks,
        RANGES,
        COMMENTS = "comments" => comments,
        CONDENSE,
        STRIP,
        NO_OPTIMIZE,
        NO_IMPLIED_END_TAGS,
        DECODE_NEWLINES = "shouldDecodeNewlines" => decode_newlines,
        DECODE_NEWLINES_IN_HREF = "shouldDecodeNewlinesForHref" => decode_newlines_in_href,
        SIDE_EFFECT_TAGS => allow_side_effect_tags,
        AST,
        REGIONS => regions,
    }
    values {
        delimiters: Option<(String, String)> => delimiters,
        scope_id: Option<String> => scope_id,
        bindings: HashMap<String, Value>,
        vue_version: Option<String>,
        /// The kinds of request that the host answers.
        hooks: Vec<String>,
        /// The directives that the host compiles.
        directives: Vec<String>,
    }
}

fn options(flags: u32, rare: &Values) -> Result<Options, String> {
    let has = |flag: u32| flags & flag != 0;
    let binding = |(name, kind): (&String, &Value)| {
        let kind = match kind.as_str()? {
            "setup-const" => SetupBinding::Const,
            "setup-reactive-const" => SetupBinding::ReactiveConst,
            "setup-let" => SetupBinding::Let,
            "setup-ref" => SetupBinding::Ref,
            "setup-maybe-ref" => SetupBinding::MaybeRef,
            _ => return None,
        };
        Some((name.clone(), kind))
    };
    let mut options = Options::default();
    rare.apply(flags, &mut options);
    options.whitespace = match (has(CONDENSE), has(STRIP)) {
        (true, _) => Whitespace::Condense,
        (_, true) => Whitespace::Strip,
        _ => Whitespace::Preserve,
    };
    options.optimize = !has(NO_OPTIMIZE);
    options.implied_end_tags = !has(NO_IMPLIED_END_TAGS);
    options.bindings.extend(rare.bindings.iter().filter_map(binding));
    if let Some(version) = &rare.vue_version {
        options.target = Target::parse(version).map_err(|error| error.message)?;
    }
    Ok(options)
}

/// Converts between byte offsets and the UTF-16 offsets that JavaScript counts in.
struct Offsets<'a> {
    source: &'a str,
    index: OnceCell<LineIndex<'a>>,
    /// The units of white space before the template. The offsets of nodes leave them out.
    leading: OnceCell<u32>,
}

impl<'a> Offsets<'a> {
    fn new(source: &'a str) -> Self {
        Self { source, index: OnceCell::new(), leading: OnceCell::new() }
    }

    fn index(&self) -> &LineIndex<'a> {
        self.index.get_or_init(|| LineIndex::new(self.source))
    }

    fn leading(&self) -> u32 {
        *self.leading.get_or_init(|| {
            self.index().utf16_offset((self.source.len() - trim_start(self.source).len()) as u32)
        })
    }

    fn of_node(&self, offset: u32) -> u32 {
        self.index().utf16_offset(offset).saturating_sub(self.leading())
    }

    /// The origin of a node or a range from JavaScript, if it has a `start`.
    fn origin(&self, node: &Value) -> Option<Origin> {
        let offset = |key: &str| {
            Some(
                self.index()
                    .byte_offset(u32::try_from(node[key].as_u64()?).ok()?.saturating_add(self.leading())),
            )
        };
        let start = offset("start")?;
        Some(Span::new(start, offset("end").unwrap_or(start).max(start)).into())
    }

    /// `{ msg, isTip, start?, end? }`
    fn message(&self, Message { diagnostic, range, .. }: &Message) -> Value {
        let mut value = json!({ "msg": diagnostic.message, "isTip": !diagnostic.is_error() });
        if let Some(span) = range {
            value["start"] = self.index().utf16_offset(span.start).into();
            if span.end > span.start {
                value["end"] = self.index().utf16_offset(span.end).into();
            }
        }
        value
    }

    /// `[function or -1, generated start, generated end, source start, source end]` for each region.
    fn regions(&self, code: &Code) -> Value {
        let bodies: Vec<_> = [&code.render]
            .into_iter()
            .chain(&code.static_render_fns)
            .map(|body| LineIndex::new(body))
            .collect();
        let units =
            |index: &LineIndex, span: Span| [span.start, span.end].map(|offset| index.utf16_offset(offset));
        let region = |region: &olivine_vue2::Region| {
            let body = region.function.map_or(0, |index| index + 1);
            let ([start, end], [source_start, source_end]) =
                (units(&bodies[body], region.generated), units(self.index(), region.source));
            json!([body as i64 - 1, start, end, source_start, source_end])
        };
        code.regions.iter().map(region).collect()
    }
}

/// Compiles a template, and gives `[details, render, ...staticRenderFns]`.
///
/// `details` is the JSON of `{ root, messages, elements?, regions? }`. It is empty in the usual case: the
/// template has a root and there is nothing else to say.
pub fn compile(
    source: &str,
    flags: u32,
    rare: Option<&str>,
    host: Option<Host<'_>>,
) -> Result<Vec<String>, String> {
    let rare: Values = rare
        .map_or_else(|| Ok(Values::default()), serde_json::from_str)
        .map_err(|error| format!("An option is not valid: {error}"))?;
    let (arena, options, offsets) = (Allocator::new(), options(flags, &rare)?, Offsets::new(source));
    let writer = || TreeWriter::new(&offsets, &options, flags & RANGES != 0);
    let (tree, code) = match host {
        Some(host) => olivine_vue2::compile(
            &arena,
            source,
            &options,
            &mut HostHooks::new(host, &arena, &rare, writer()),
        ),
        None => olivine_vue2::compile(&arena, source, &options, &mut NoHooks),
    };

    let mut details = String::new();
    let root = tree.root.filter(|_| !tree.is_abandoned());
    if root.is_none() || !tree.messages.is_empty() || flags & (AST | REGIONS) != 0 {
        let messages: Value = tree.messages.iter().map(|message| offsets.message(message)).collect();
        details = format!(r#"{{"root":{},"messages":{messages}"#, json!(root.map(|root| root.0)));
        if flags & AST != 0 {
            details.push_str(r#","elements":"#);
            writer().all(&tree, &mut details);
        }
        if flags & REGIONS != 0 {
            details += &format!(r#","regions":{}"#, offsets.regions(&code));
        }
        details.push('}');
    }
    Ok([details, code.render].into_iter().chain(code.static_render_fns).collect())
}

/// The compiled template's tree as nested JSON, with vue-template-compiler's field names and no `parent`.
pub fn ast_json(source: &str, options: &Options) -> String {
    let (arena, offsets) = (Allocator::new(), Offsets::new(source));
    let (tree, _) = olivine_vue2::compile(&arena, source, options, &mut NoHooks);
    let mut out = String::new();
    match tree.root.filter(|_| !tree.is_abandoned()) {
        Some(root) => TreeWriter::new(&offsets, options, true).nested(&tree, root, &mut out),
        None => out.push_str("null"),
    }
    out
}

fn element_id(value: &Value, count: usize) -> Option<ElementId> {
    value.as_u64().filter(|&id| id < count as u64).map(|id| ElementId(id as u32))
}
