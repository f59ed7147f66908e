//! What Vue 2 knows about the tags and attributes of the web platform.

/// What the compiler needs to know about a tag name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TagFacts<'a> {
    /// An element of the platform, not a component.
    pub is_reserved: bool,
    /// Has no end tag.
    pub is_void: bool,
    /// Keeps the white space inside it.
    pub is_pre: bool,
    /// Ends where another of its kind starts.
    pub has_optional_end: bool,
    /// `svg` or `math`.
    pub namespace: Option<&'a str>,
}

impl TagFacts<'_> {
    /// The facts on the web platform.
    pub fn of(tag: &str) -> Self {
        let is_html = is_html(tag);
        let is_svg = !is_html && is_svg_in_any_case(tag);
        Self {
            is_reserved: is_html || is_svg,
            is_void: is_void(tag),
            is_pre: tag == "pre",
            has_optional_end: has_optional_end(tag),
            namespace: if is_svg { Some("svg") } else { (tag == "math").then_some("math") },
        }
    }
}

fn is_svg_in_any_case(tag: &str) -> bool {
    if tag.bytes().any(|byte| byte.is_ascii_uppercase()) {
        is_svg(&tag.to_ascii_lowercase())
    } else {
        is_svg(tag)
    }
}

/// Whether `tag` is one of `names`, whatever its case.
pub(crate) fn is_one_of(tag: &str, names: &[&str]) -> bool {
    names.iter().any(|name| tag.eq_ignore_ascii_case(name))
}

/// Whether `tag` stands for something else at run time.
pub(crate) fn is_built_in(tag: &str) -> bool {
    is_one_of(tag, &["slot", "component"])
}

/// Whether a bound attribute has to be set as a DOM property to take effect.
pub(crate) fn must_use_prop(tag: &str, input_type: Option<&str>, attribute: &str) -> bool {
    match attribute {
        "value" => {
            matches!(tag, "input" | "textarea" | "option" | "select" | "progress")
                && input_type != Some("button")
        }
        "selected" => tag == "option",
        "checked" => tag == "input",
        "muted" => tag == "video",
        _ => false,
    }
}

#[rustfmt::skip]
fn is_html(tag: &str) -> bool {
    matches!(
        tag,
        "a" | "abbr" | "address" | "area" | "article" | "aside" | "audio" | "b" | "base" | "bdi" | "bdo"
        | "blockquote" | "body" | "br" | "button" | "canvas" | "caption" | "cite" | "code" | "col"
        | "colgroup" | "content" | "data" | "datalist" | "dd" | "del" | "details" | "dfn" | "dialog"
        | "div" | "dl" | "dt" | "element" | "em" | "embed" | "fieldset" | "figcaption" | "figure"
        | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "head" | "header" | "hgroup"
        | "hr" | "html" | "i" | "iframe" | "img" | "input" | "ins" | "kbd" | "label" | "legend" | "li"
        | "link" | "main" | "map" | "mark" | "menu" | "menuitem" | "meta" | "meter" | "nav" | "noscript"
        | "object" | "ol" | "optgroup" | "option" | "output" | "p" | "param" | "picture" | "pre"
        | "progress" | "q" | "rp" | "rt" | "rtc" | "ruby" | "s" | "samp" | "script" | "section" | "select"
        | "shadow" | "small" | "source" | "span" | "strong" | "style" | "sub" | "summary" | "sup"
        | "table" | "tbody" | "td" | "template" | "textarea" | "tfoot" | "th" | "thead" | "time" | "title"
        | "tr" | "track" | "u" | "ul" | "var" | "video" | "wbr"
    )
}

#[rustfmt::skip]
fn is_svg(tag: &str) -> bool {
    matches!(
        tag,
        "animate" | "circle" | "clippath" | "cursor" | "defs" | "desc" | "ellipse" | "filter"
        | "font-face" | "foreignobject" | "g" | "glyph" | "image" | "line" | "marker" | "mask"
        | "missing-glyph" | "path" | "pattern" | "polygon" | "polyline" | "rect" | "svg" | "switch"
        | "symbol" | "text" | "textpath" | "tspan" | "use" | "view"
    )
}

#[rustfmt::skip]
fn is_void(tag: &str) -> bool {
    matches!(
        tag,
        "area" | "base" | "br" | "col" | "embed" | "frame" | "hr" | "img" | "input" | "isindex" | "keygen"
        | "link" | "meta" | "param" | "source" | "track" | "wbr"
    )
}

#[rustfmt::skip]
fn has_optional_end(tag: &str) -> bool {
    matches!(
        tag,
        "colgroup" | "dd" | "dt" | "li" | "options" | "p" | "source" | "td" | "tfoot" | "th" | "thead"
        | "tr"
    )
}

/// Whether `tag` ends an open `<p>`.
#[rustfmt::skip]
pub(crate) fn ends_paragraph(tag: &str) -> bool {
    matches!(
        tag,
        "address" | "article" | "aside" | "base" | "blockquote" | "body" | "caption" | "col" | "colgroup"
        | "dd" | "details" | "dialog" | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure"
        | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "head" | "header" | "hgroup"
        | "hr" | "html" | "legend" | "li" | "menuitem" | "meta" | "optgroup" | "option" | "param" | "rp"
        | "rt" | "source" | "style" | "summary" | "tbody" | "td" | "tfoot" | "th" | "thead" | "title"
        | "tr" | "track"
    )
}

/// Whether the attribute counts by its presence alone.
#[rustfmt::skip]
pub(crate) fn is_boolean_attribute(name: &str) -> bool {
    matches!(
        name,
        "allowfullscreen" | "async" | "autofocus" | "autoplay" | "checked" | "compact" | "controls"
        | "declare" | "default" | "defaultchecked" | "defaultmuted" | "defaultselected" | "defer"
        | "disabled" | "enabled" | "formnovalidate" | "hidden" | "indeterminate" | "inert" | "ismap"
        | "itemscope" | "loop" | "multiple" | "muted" | "nohref" | "noresize" | "noshade" | "novalidate"
        | "nowrap" | "open" | "pauseonexit" | "readonly" | "required" | "reversed" | "scoped" | "seamless"
        | "selected" | "sortable" | "truespeed" | "typemustmatch" | "visible"
    )
}

/// Whether a DOM property of this name is written as an attribute on the server.
#[rustfmt::skip]
pub(crate) fn is_known_attribute(name: &str) -> bool {
    matches!(
        name,
        "GET" | "POST" | "accept" | "accept-charset" | "accesskey" | "action" | "align" | "alt" | "async"
        | "autocomplete" | "autofocus" | "autoplay" | "autosave" | "bgcolor" | "border" | "buffered"
        | "challenge" | "charset" | "checked" | "cite" | "class" | "code" | "codebase" | "color" | "cols"
        | "colspan" | "content" | "contenteditable" | "contextmenu" | "controls" | "coords" | "data"
        | "datetime" | "default" | "defer" | "dir" | "dirname" | "disabled" | "download" | "draggable"
        | "dropzone" | "email" | "enctype" | "file" | "for" | "form" | "formaction" | "headers" | "height"
        | "hidden" | "high" | "href" | "hreflang" | "http-equiv" | "icon" | "id" | "ismap" | "itemprop"
        | "keytype" | "kind" | "label" | "lang" | "language" | "list" | "loop" | "low" | "manifest"
        | "max" | "maxlength" | "media" | "method" | "min" | "multiple" | "muted" | "name" | "novalidate"
        | "open" | "optimum" | "password" | "pattern" | "ping" | "placeholder" | "poster" | "preload"
        | "radiogroup" | "readonly" | "rel" | "required" | "reversed" | "rows" | "rowspan" | "sandbox"
        | "scope" | "scoped" | "seamless" | "selected" | "shape" | "size" | "sizes" | "span"
        | "spellcheck" | "src" | "srcdoc" | "srclang" | "srcset" | "start" | "step" | "style" | "summary"
        | "tabindex" | "target" | "text" | "title" | "type" | "usemap" | "value" | "width" | "wrap"
    )
}
