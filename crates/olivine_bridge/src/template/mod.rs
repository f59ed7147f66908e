//! Vue 3 templates. `js/compiler-dom` is the other end of these formats.
//!
//! Options come as bit flags and a text: see [`WireOptions::new`]. Places are in UTF-16 units.

mod callbacks;
mod node_reply;
mod options;
mod read_tree;
mod sent_props;
mod write_tree;

use olivine::template::ast::{List, Node, Root};
use olivine::template::{
    self, Arena, DecisionKind, DirectiveTransform, Hooks, NodeTransform, Options, Output, ParseMode,
    Transformed,
};
use olivine::{Diagnostic, LineIndex};
use olivine_base::source_map;
use olivine_base::text::utf16_length;
use serde::Serialize;
use serde_json::json;

use crate::diagnostics::{self, WireDiagnostic};
use crate::parsed_file::Source;
use crate::reply::{Reply, to_json};
use callbacks::Callbacks;
pub use callbacks::{Host, HostTags, access, read};
pub use options::WireOptions;
use options::flag;
pub(crate) use options::{TABLE, shows_usage};
use read_tree::TreeReader;
use write_tree::TreeWriter;

/// What there is to say beside the code. A diagnostic comes with whether it is an error.
#[derive(Serialize)]
struct Details<'a> {
    parsing: Vec<(bool, WireDiagnostic<'a>)>,
    later: Vec<(bool, WireDiagnostic<'a>)>,
    map: Option<(String, Vec<&'a str>)>,
}

fn to_wire<'a>(diagnostics: &'a [Diagnostic], source: &str) -> Vec<(bool, WireDiagnostic<'a>)> {
    diagnostics.iter().map(Diagnostic::is_error).zip(diagnostics::to_wire(diagnostics, source)).collect()
}

/// The tree of a template, or of the template in a whole file, and the errors to report.
fn parse_input<'a>(
    arena: &'a Arena,
    source: &'a str,
    wire: &WireOptions<'_>,
    options: &Options<'_>,
    host: Option<&dyn Host>,
) -> (&'a Root<'a>, Vec<Diagnostic>) {
    let tags = host.map(|host| HostTags::new(host, wire.flags));
    let mut hooks = Hooks::default();
    hooks.tags = tags.as_ref().map(|tags| tags as _);
    if !wire.has(flag::TEMPLATE_OF_FILE) {
        let parsed = template::parse(arena, source, options, &hooks);
        return (parsed.root, parsed.diagnostics);
    }
    let mut options = options.clone();
    options.parse_mode = ParseMode::Sfc;
    // Parsing the file into its descriptor has reported the errors.
    let mut blocks =
        template::parse(arena, source, &options, &hooks).root.children.iter().filter_map(Node::as_element);
    let children = blocks
        .find(|block| block.tag.get() == "template")
        .into_iter()
        .flat_map(|block| block.children.iter());
    (arena.alloc(Root::new(source, List::collect(arena, children))), Vec::new())
}

/// Compiles a template. Returns a reply with the code, the summary, the details, the preamble, and 0. In Vapor
/// mode that is 1 for one root or 2 for several, and the length of the preamble at the start of the code follows.
///
/// An `Err` is an error in the request, or an edit that cannot be honoured.
pub fn compile(
    source: Source,
    flags: u32,
    json: Option<&str>,
    host: Option<&dyn Host>,
) -> Result<String, String> {
    let wire = WireOptions::new(flags, json)?;
    let bindings = wire.bindings();
    let options = wire.options(bindings.as_ref());
    let ((output, summary), parse_faults) = with_tree(source, &wire, &options, host, |arena, root| {
        compile_tree(arena, root, &wire, &options, host)
    })?;
    let Output { code, preamble, mappings, diagnostics, has_several_roots, parts, .. } = output;
    let map = options.source_map.then(|| source_map::encode(source.text(), &code, &mappings));
    let details = details(source.text(), &parse_faults, &diagnostics, map);
    // A line break follows it.
    let own_preamble = has_several_roots
        .filter(|_| !options.ssr)
        .map(|_| utf16_length(&code[..parts.head.start.saturating_sub(1) as usize]));
    let mut reply = Reply::new(code);
    [summary, details, Some(preamble)]
        .iter()
        .for_each(|text| reply.text(text.as_deref().unwrap_or_default()));
    if let Some(has_several_roots) = has_several_roots {
        reply.number(1 + usize::from(has_several_roots));
        reply.number(own_preamble.unwrap_or_default());
    } else {
        reply.number(0);
    }
    Ok(reply.finish())
}

/// The JSON of what there is to say beside the code, if there is anything.
pub(crate) fn details(
    source: &str,
    parse_faults: &[Diagnostic],
    later_faults: &[Diagnostic],
    map: Option<(String, Vec<&str>)>,
) -> Option<String> {
    let has_any = map.is_some() || !parse_faults.is_empty() || !later_faults.is_empty();
    has_any.then(|| {
        to_json(&Details {
            parsing: to_wire(parse_faults, source),
            later: to_wire(later_faults, source),
            map,
        })
    })
}

/// Runs `work` on the tree to compile, which it may change. Also gives the errors that parsing found.
pub(crate) fn with_tree<R>(
    source: Source,
    wire: &WireOptions<'_>,
    options: &Options<'_>,
    host: Option<&dyn Host>,
    work: impl for<'a> FnOnce(&'a Arena, &'a Root<'a>) -> R,
) -> Result<(R, Vec<Diagnostic>), String> {
    if let Some(parsed) = source.template(|key| wire.is_of_file() && wire.parse_key() == Some(key)) {
        return Ok((parsed.use_up(work), Vec::new()));
    }
    let source = source.text();
    olivine::with_arena(|arena| {
        let (root, parse_faults) = match &wire.rare.tree {
            Some(records) => {
                (TreeReader::new(arena, &LineIndex::new(source)).root(source, records)?, Vec::new())
            }
            None => parse_input(arena, source, wire, options, host),
        };
        Ok((work(arena, root), parse_faults))
    })
}

/// The output, and the summary if one is asked for.
pub(crate) fn compile_tree<'a>(
    arena: &'a Arena,
    root: &'a Root<'a>,
    wire: &WireOptions<'_>,
    options: &Options<'_>,
    host: Option<&dyn Host>,
) -> (Output, Option<String>) {
    let transformed = match host {
        Some(host) => transform_with_host(arena, root, wire, options, host),
        None => template::transform(arena, root, options, &Hooks::default()),
    };
    let summary = wire.has(flag::SUMMARY).then(|| summarize(&transformed));
    (template::generate(transformed, options), summary)
}

fn transform_with_host<'a>(
    arena: &'a Arena,
    root: &'a Root<'a>,
    wire: &WireOptions<'_>,
    options: &Options<'_>,
    host: &dyn Host,
) -> Transformed<'a> {
    let tags = HostTags::after_parsing(host, wire.flags);
    let callbacks = Callbacks::new(host, root.source, wire.has(flag::NODE_TRANSFORMS));
    let node_transforms = [&callbacks as &dyn NodeTransform];
    let directive_transforms: Vec<_> = wire
        .rare
        .directives
        .iter()
        .map(|name| (name.as_str(), &callbacks as &dyn DirectiveTransform))
        .collect();
    let mut hooks = Hooks::default();
    hooks.tags = Some(&tags);
    let has_transforms = wire.has(flag::NODE_TRANSFORMS) || !directive_transforms.is_empty();
    hooks.node_transforms = &node_transforms[..usize::from(has_transforms)];
    hooks.directive_transforms = &directive_transforms;
    template::transform(arena, root, options, &hooks)
}

/// `[helpers, components, directives, imports]`
fn summarize(template: &Transformed<'_>) -> String {
    let imports: Vec<_> = template.imports().iter().map(|import| (import.binding, import.path)).collect();
    to_json(&(template.helpers(), template.components(), template.directives(), imports))
}

/// Parses a template. Returns `[root, errors]` as JSON, with the root in the official shape.
pub fn parse(
    source: &str,
    flags: u32,
    json: Option<&str>,
    host: Option<&dyn Host>,
) -> Result<String, String> {
    let wire = WireOptions::new(flags, json)?;
    olivine::with_arena(|arena| {
        let (root, diagnostics) = parse_input(arena, source, &wire, &wire.options(None), host);
        let tree = TreeWriter::new(&LineIndex::new(source)).whole(Node::Root(root));
        Ok(["[", &tree, ",", &to_json(&to_wire(&diagnostics, source)), "]"].concat())
    })
}

/// The parsed tree in the official shape, as JSON, and its errors. Places lack the `source` that they cover.
pub fn ast_json(source: &str, options: &Options<'_>, hooks: &Hooks<'_>) -> (String, Vec<Diagnostic>) {
    olivine::with_arena(|arena| {
        let parsed = template::parse(arena, source, options, hooks);
        (TreeWriter::new(&LineIndex::new(source)).whole(Node::Root(parsed.root)), parsed.diagnostics)
    })
}

/// What the explorer shows beside the code, as JSON: `{ decisions: [{ start, end, kind, names }], mappings, names }`.
pub fn explain(source: &str, flags: u32, json: Option<&str>) -> Result<String, String> {
    let wire = WireOptions::new(flags, json)?;
    let bindings = wire.bindings();
    let mut options = wire.options(bindings.as_ref());
    (options.explain, options.source_map, options.exact_mappings) = (!options.ssr, true, true);
    let Output { code, mappings, decisions, .. } = template::compile(source, &options);
    let (mappings, names) = source_map::encode(source, &code, &mappings);
    Ok(json!({ "decisions": describe_decisions(&decisions, source), "mappings": mappings, "names": names })
        .to_string())
}

pub(crate) fn describe_decisions(decisions: &[template::Decision], source: &str) -> Vec<serde_json::Value> {
    if decisions.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(source);
    let describe = |decision: &template::Decision| {
        let (kind, names) = match &decision.kind {
            DecisionKind::Static => ("static", vec![]),
            DecisionKind::Stringified => ("stringified", vec![]),
            DecisionKind::HoistedProps => ("hoistedProps", vec![]),
            DecisionKind::CachedHandler(name) => ("cachedHandler", vec![name.as_str()]),
            DecisionKind::Once => ("once", vec![]),
            DecisionKind::Memoized => ("memoized", vec![]),
            DecisionKind::SkipsRows => ("skipsRows", vec![]),
            DecisionKind::RebuildsRows { reason, .. } => ("rebuildsRows", vec![*reason]),
            DecisionKind::KeepsInputs => ("keepsInputs", vec![]),
            DecisionKind::Block => ("block", vec![]),
            DecisionKind::PatchFlags(names) => ("patchFlags", names.clone()),
            _ => return None,
        };
        Some(
            json!({ "start": lines.utf16_offset(decision.span.start), "end": lines.utf16_offset(decision.span.end), "kind": kind, "names": names }),
        )
    };
    decisions.iter().filter_map(describe).collect()
}
