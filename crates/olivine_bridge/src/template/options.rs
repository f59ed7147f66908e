//! Decodes the options.

use olivine::template::ast::Namespace;
use olivine::template::{AssetUrls, Bindings, Mode, Options, ParseMode, Whitespace};
use serde::Deserialize;

use super::read_tree::NodeRecord;
use crate::bindings::{Text, WireBindings};
use crate::last_file::ParseKey;

/// `js/compiler-dom/options.ts` has the same flags.
pub(super) mod flag {
    pub const PRODUCTION: u32 = 1;
    pub const PRESERVE_WHITESPACE: u32 = 1 << 1;
    pub const KEEP_COMMENTS: u32 = 1 << 2;
    pub const DROP_COMMENTS: u32 = 1 << 3;
    pub const JSX: u32 = 1 << 4;
    pub const BASE_MODE: u32 = 1 << 5;
    pub const SFC_MODE: u32 = 1 << 6;
    /// The first of five bits, one for each question about tags that the host answers for the parser.
    pub const TAG_QUESTIONS: u32 = 1 << 7;
    pub const ANY_TAG_QUESTION: u32 = 31 << 7;
    pub const CUSTOM_ELEMENTS_AFTER_PARSING: u32 = 1 << 12;
    pub const PREFIX_IDENTIFIERS: u32 = 1 << 13;
    pub const HOIST_STATIC: u32 = 1 << 14;
    pub const CACHE_HANDLERS: u32 = 1 << 15;
    pub const MODULE: u32 = 1 << 16;
    pub const INLINE: u32 = 1 << 17;
    pub const TYPESCRIPT: u32 = 1 << 18;
    pub const SSR: u32 = 1 << 19;
    pub const SOURCE_MAP: u32 = 1 << 20;
    pub const NOT_SLOTTED: u32 = 1 << 21;
    pub const OPTIMIZE_IMPORTS: u32 = 1 << 22;
    pub const ASSET_URLS: u32 = 1 << 23;
    /// The source is a whole `.vue` file, of which only the template is wanted.
    pub const TEMPLATE_OF_FILE: u32 = 1 << 24;
    pub const NODE_TRANSFORMS: u32 = 1 << 25;
    /// List what the code imports and looks up.
    pub const SUMMARY: u32 = 1 << 26;
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct RareOptions<'j> {
    delimiters: Option<(String, String)>,
    ns: u8,
    #[serde(borrow)]
    scope_id: Option<Text<'j>>,
    ssr_css_vars: Option<String>,
    runtime_global_name: Option<String>,
    runtime_module_name: Option<String>,
    ssr_runtime_module_name: Option<String>,
    asset_base: Option<String>,
    include_absolute: bool,
    asset_tags: Option<Vec<(String, Vec<String>)>>,
    /// The directives that the host transforms.
    pub directives: Vec<String>,
    /// The tree to compile, in place of the source. The root is last.
    pub tree: Option<Vec<NodeRecord>>,
}

/// The options as JavaScript sends them.
pub struct WireOptions<'j> {
    pub(super) flags: u32,
    pub(super) rare: RareOptions<'j>,
    bindings: Option<WireBindings<'j>>,
    filename: Option<&'j str>,
    asset_urls: AssetUrls,
}

/// Whether a tree with this key shows what a script needs to know of its template.
pub(crate) fn shows_usage(key: ParseKey) -> bool {
    key & (flag::PREFIX_IDENTIFIERS | flag::JSX) == flag::PREFIX_IDENTIFIERS
}

fn read_json<'j, T: Deserialize<'j>>(json: Option<&'j str>) -> Result<Option<T>, String> {
    let value = json.filter(|json| !json.is_empty()).map(serde_json::from_str).transpose();
    value.map_err(|error| format!("An option or a node has the wrong type: {error}."))
}

pub(super) fn namespace(number: u8) -> Namespace {
    match number {
        1 => Namespace::Svg,
        2 => Namespace::MathMl,
        _ => Namespace::Html,
    }
}

impl<'j> WireOptions<'j> {
    /// Decodes what `EncodedOptions` gives. `text` has a line of JSON for the rare options, another for the
    /// bindings, and then the filename. Each of them can be empty.
    pub fn new(flags: u32, text: Option<&'j str>) -> Result<Self, String> {
        let mut lines = text.into_iter().flat_map(|text| text.splitn(3, '\n'));
        let mut rare: RareOptions<'j> = read_json(lines.next())?.unwrap_or_default();
        let (bindings, filename) = (read_json(lines.next())?, lines.next());
        let mut asset_urls = AssetUrls::default();
        (asset_urls.base, asset_urls.tags, asset_urls.include_absolute) =
            (rare.asset_base.take(), rare.asset_tags.take(), rare.include_absolute);
        Ok(Self { flags, rare, bindings, filename, asset_urls })
    }

    pub(super) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// The option `bindingMetadata`.
    pub fn bindings(&self) -> Option<Bindings<'_>> {
        self.bindings.as_ref().map(WireBindings::decode)
    }

    /// Equal keys mean that a file parses to the same tree. Few builds have options that leave it `None`.
    pub(crate) fn parse_key(&self) -> Option<ParseKey> {
        use flag::*;
        let is_usual = !self.has(ANY_TAG_QUESTION) && self.rare.delimiters.is_none() && self.rare.ns == 0;
        let prefixes = if self.has(PREFIX_IDENTIFIERS | MODULE | SSR) { PREFIX_IDENTIFIERS } else { 0 };
        let others = self.flags & (PRODUCTION | PRESERVE_WHITESPACE | KEEP_COMMENTS | DROP_COMMENTS | JSX);
        is_usual.then_some(prefixes | others)
    }

    /// The options, with the [`bindings`](Self::bindings) that the caller holds.
    pub fn options<'o>(&'o self, bindings: Option<&'o Bindings<'o>>) -> Options<'o> {
        let rare = &self.rare;
        let mut options = Options::default();
        options.production = self.has(flag::PRODUCTION);
        options.parse_mode = if self.has(flag::BASE_MODE) {
            ParseMode::Base
        } else if self.has(flag::SFC_MODE) {
            ParseMode::Sfc
        } else {
            ParseMode::Html
        };
        options.namespace = namespace(rare.ns);
        options.delimiters =
            rare.delimiters.as_ref().map_or(options.delimiters, |(open, close)| (open, close));
        options.whitespace =
            if self.has(flag::PRESERVE_WHITESPACE) { Whitespace::Preserve } else { Whitespace::Condense };
        options.comments =
            self.has(flag::KEEP_COMMENTS | flag::DROP_COMMENTS).then(|| self.has(flag::KEEP_COMMENTS));
        options.jsx = self.has(flag::JSX);
        options.prefix_identifiers = self.has(flag::PREFIX_IDENTIFIERS);
        options.hoist_static = self.has(flag::HOIST_STATIC);
        options.cache_handlers = self.has(flag::CACHE_HANDLERS);
        options.scope_id = rare.scope_id.as_ref().map(|id| &*id.0);
        options.slotted = !self.has(flag::NOT_SLOTTED);
        options.bindings = bindings;
        options.inline = self.has(flag::INLINE);
        options.typescript = self.has(flag::TYPESCRIPT);
        options.filename = self.filename;
        options.asset_urls = self.has(flag::ASSET_URLS).then_some(&self.asset_urls);
        options.ssr = self.has(flag::SSR);
        options.ssr_css_vars = rare.ssr_css_vars.as_deref();
        options.mode = if self.has(flag::MODULE) { Mode::Module } else { Mode::Function };
        options.source_map = self.has(flag::SOURCE_MAP);
        options.optimize_imports = self.has(flag::OPTIMIZE_IMPORTS);
        options.runtime_global_name =
            rare.runtime_global_name.as_deref().unwrap_or(options.runtime_global_name);
        options.runtime_module_name =
            rare.runtime_module_name.as_deref().unwrap_or(options.runtime_module_name);
        options.ssr_runtime_module_name =
            rare.ssr_runtime_module_name.as_deref().unwrap_or(options.ssr_runtime_module_name);
        options
    }
}
