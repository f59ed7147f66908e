//! `compileSfc`: flags and JSON in; the module and JSON out.

use olivine::sfc::{Options, Output};
use olivine_base::source_map::SourceMap;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::diagnostics::{WireDiagnostic, to_wire};
use crate::reply::Reply;
use crate::template::describe_decisions;
use crate::wire::{self, read_json, split_target};

wire::options! {
    "component" for Options;
    flags {
        IS_PROD = "isProd" => is_prod,
        SSR = "ssr" => ssr,
        SOURCE_MAP = "sourceMap" => source_map,
        STRIP_TYPES = "stripTypes" => strip_types,
        CUSTOM_ELEMENT = "customElement" => custom_element,
        VAPOR = "vapor" => vapor,
        OPTIMIZE = "optimize" => optimize,
        /// Only the explorer sets this one.
        EXPLAIN => explain,
        OFFICIAL_TYPES_ONLY = "officialTypesOnly" => official_types_only,
    }
    values {
        root: Option<String> = "root" => root,
        id: Option<String> = "id" => id,
        global_type_files: Vec<String> = "globalTypeFiles" => global_type_files,
        checked_types: Option<String> => checked_types,
    }
}

/// The options that `flags` and `json` stand for.
pub fn options(flags: u32, json: Option<&str>) -> Result<Options, String> {
    let (target, json) = split_target(json)?;
    let mut options = Options::default();
    options.target = target;
    read_json::<Values>(json)?.unwrap_or_default().apply(flags, &mut options);
    Ok(options)
}

/// A map without the text of its source, which JavaScript already has.
#[derive(Serialize)]
struct BareMap<'a> {
    version: u8,
    sources: &'a [String],
    names: &'a [String],
    mappings: &'a str,
}

fn bare(map: Option<&SourceMap>) -> Option<BareMap<'_>> {
    map.map(|SourceMap { version, sources, names, mappings, .. }| BareMap {
        version: *version,
        sources,
        names,
        mappings,
    })
}

#[derive(Serialize)]
struct Style<'a> {
    scoped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<BareMap<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lang: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    src: Option<&'a str>,
}

#[derive(Serialize)]
struct CustomBlock<'a> {
    r#type: &'a str,
    content: &'a str,
    attrs: Map<String, Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Details<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    styles: Vec<Style<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    custom_blocks: Vec<CustomBlock<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<WireDiagnostic<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<WireDiagnostic<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<Value>,
}

/// The code, details, code of each style, id, language, dependencies and map of the output of compiling `source`.
pub fn encode(output: Output, source: &str) -> String {
    let styles = output.styles.iter().map(|style| Style {
        scoped: style.scoped,
        map: bare(style.map.as_ref()),
        lang: style.lang.as_deref(),
        module: style.module.as_deref(),
        src: style.src.as_deref(),
    });
    let attribute = |(name, value): &(String, Option<String>)| {
        (
            name.clone(),
            value.as_deref().filter(|value| !value.is_empty()).map_or(Value::Bool(true), Value::from),
        )
    };
    let custom_blocks = output.custom_blocks.iter().map(|block| CustomBlock {
        r#type: &block.tag,
        content: &block.content,
        attrs: block.attrs.iter().map(attribute).collect(),
    });
    let details = Details {
        styles: styles.collect(),
        custom_blocks: custom_blocks.collect(),
        errors: to_wire(&output.errors, source),
        warnings: to_wire(&output.warnings, source),
        decisions: describe_decisions(&output.decisions, source),
    };
    let mut reply = Reply::new(output.code);
    reply.json(&details);
    output.styles.iter().for_each(|style| reply.text(&style.code));
    reply.text(&output.id);
    reply.text(output.lang.extension());
    reply.texts(&output.dependencies);
    reply.texts(output.map.as_ref().map_or(&[][..], |map| &map.sources));
    if let Some(map) = &output.map {
        reply.texts(&map.names);
        reply.text(&map.mappings);
    }
    reply.finish()
}
