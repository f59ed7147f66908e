use olivine_base::Target;
use rustc_hash::FxHashMap;

/// What becomes of white space between tags and inside text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whitespace {
    /// White space between tags becomes one space. Text stays as it is.
    #[default]
    Preserve,
    /// White space between tags is dropped if it holds a line break. Every other run becomes one space.
    Condense,
    /// White space between tags is dropped. Text stays as it is.
    Strip,
}

/// How `<script setup>` declares a name. When several names fit a tag, the earliest kind wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SetupBinding {
    /// `setup-const`
    Const,
    /// `setup-reactive-const`
    ReactiveConst,
    /// `setup-let`
    Let,
    /// `setup-ref`
    Ref,
    /// `setup-maybe-ref`
    MaybeRef,
}

/// How to compile a Vue 2 template.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The release of Vue 2 that the code will run on. The default is the newest.
    pub target: Target,
    /// Write the variant for vue-server-renderer, which renders plain elements as strings.
    pub ssr: bool,
    /// What becomes of white space.
    pub whitespace: Whitespace,
    /// The marks around an interpolation, in place of `{{` and `}}`.
    pub delimiters: Option<(String, String)>,
    /// Keep HTML comments.
    pub comments: bool,
    /// The attribute that scoped CSS selects. Only the server variant writes it; a client adds it at run time.
    pub scope_id: Option<String>,
    /// Names from `<script setup>` that tags may refer to.
    pub bindings: FxHashMap<String, SetupBinding>,
    /// Move static trees into functions of their own. On by default.
    pub optimize: bool,
    /// Report mistakes in the template. On by default. Passing a limit is reported either way.
    pub checks: bool,
    /// Close `<p>`, `<li>` and the like where HTML implies their end tag. On by default.
    pub implied_end_tags: bool,
    /// Decode `&#10;` and `&#9;` in attribute values.
    pub decode_newlines: bool,
    /// The same, for the `href` of an `<a>`.
    pub decode_newlines_in_href: bool,
    /// Render `<style>` and `<script>` elements instead of refusing them.
    pub allow_side_effect_tags: bool,
    /// Record which code each node became, in [`Code::regions`](crate::Code::regions).
    pub regions: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            target: Target::default(),
            ssr: false,
            whitespace: Whitespace::default(),
            delimiters: None,
            comments: false,
            scope_id: None,
            bindings: FxHashMap::default(),
            optimize: true,
            checks: true,
            implied_end_tags: true,
            decode_newlines: false,
            decode_newlines_in_href: false,
            allow_side_effect_tags: false,
            regions: false,
        }
    }
}

impl Options {
    /// The opening and closing marks of an interpolation.
    pub fn delimiters(&self) -> (&str, &str) {
        self.delimiters.as_ref().map_or(("{{", "}}"), |(open, close)| (open, close))
    }
}
