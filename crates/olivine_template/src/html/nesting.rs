//! The nestings that a browser's parser would take apart, which breaks hydration.

name_set! {
    fn closes_paragraph:
    b"address" b"article" b"aside" b"blockquote" b"center" b"details" b"dialog" b"dir" b"div" b"dl"
    b"fieldset" b"figure" b"footer" b"form" b"h1" b"h2" b"h3" b"h4" b"h5" b"h6" b"header" b"hgroup" b"hr"
    b"li" b"main" b"menu" b"nav" b"ol" b"p" b"pre" b"section" b"table" b"ul"
}

name_set! {
    fn closes_svg:
    b"b" b"blockquote" b"br" b"code" b"dd" b"div" b"dl" b"dt" b"em" b"embed" b"h1" b"h2" b"h3" b"h4" b"h5"
    b"h6" b"hr" b"i" b"img" b"li" b"menu" b"meta" b"ol" b"p" b"pre" b"ruby" b"s" b"small" b"span" b"strong"
    b"sub" b"sup" b"table" b"u" b"ul" b"var"
}

name_set! {
    fn belongs_in_head:
    b"base" b"basefront" b"bgsound" b"link" b"meta" b"noframes" b"noscript" b"script" b"style" b"template"
    b"title"
}

name_set! {
    pub(crate) fn is_heading: b"h1" b"h2" b"h3" b"h4" b"h5" b"h6"
}

pub(crate) fn is_valid_nesting(parent: &str, child: &str) -> bool {
    match (parent, child) {
        ("template", _) => true,
        // Parents that take only certain children.
        ("head", _) => belongs_in_head(child),
        ("optgroup", _) => child == "option",
        ("select", _) => matches!(child, "optgroup" | "option" | "hr"),
        ("table", _) => matches!(child, "caption" | "colgroup" | "tbody" | "tfoot" | "thead"),
        ("tr", _) => matches!(child, "td" | "th"),
        ("colgroup", _) => child == "col",
        ("tbody" | "thead" | "tfoot", _) => child == "tr",
        ("script" | "iframe" | "option" | "textarea" | "style" | "title", _) => false,
        // Children that need certain parents. The parts of a table have found theirs above.
        (_, "html" | "td" | "th" | "tr" | "col" | "colgroup" | "caption" | "tbody" | "tfoot" | "thead") => {
            false
        }
        (_, "body" | "head") => parent == "html",
        (_, "dd" | "dt") => matches!(parent, "dl" | "div"),
        (_, "figcaption") => parent == "figure",
        (_, "summary") => parent == "details",
        (_, "area") => parent == "map",
        // Children that close their parent.
        ("p", _) => !closes_paragraph(child),
        ("svg", _) => !closes_svg(child),
        ("a" | "button" | "form" | "li", _) => parent != child,
        _ => !(is_heading(parent) && is_heading(child)),
    }
}

bitflags::bitflags! {
    /// The ancestors that a start tag can close, or be dropped for, from further down than as their child.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct OpenTags: u8 {
        const PARAGRAPH = 1;
        const LINK = 1 << 1;
        const BUTTON = 1 << 2;
        const FORM = 1 << 3;
        const ITEM = 1 << 4;
        const DEFINITION = 1 << 5;
    }
}

impl OpenTags {
    /// Those that are open in the content of `tag`.
    #[inline]
    pub fn inside(self, tag: &str) -> Self {
        let in_block = self - Self::ITEM - Self::DEFINITION;
        match tag.as_bytes() {
            b"p" => self | Self::PARAGRAPH,
            b"a" => self | Self::LINK,
            b"button" => (in_block - Self::PARAGRAPH) | Self::BUTTON,
            b"form" => in_block | Self::FORM,
            b"li" => in_block | Self::ITEM,
            b"dd" | b"dt" => in_block | Self::DEFINITION,
            _ if self.is_empty() => self,
            b"td" | b"th" | b"caption" | b"object" | b"svg" | b"math" => self & Self::FORM,
            b"div" | b"address" => self,
            _ if ends_paragraph(tag) => in_block,
            _ => self,
        }
    }

    /// Whether the start tag of the HTML element `tag` would not stay inside them.
    #[inline]
    pub fn reject(self, tag: &str) -> bool {
        !self.is_empty()
            && ((self.contains(Self::PARAGRAPH) && ends_paragraph(tag))
                || self.intersects(match tag.as_bytes() {
                    b"a" => Self::LINK,
                    b"button" => Self::BUTTON,
                    b"form" => Self::FORM,
                    b"li" => Self::ITEM,
                    b"dd" | b"dt" => Self::DEFINITION,
                    _ => Self::empty(),
                }))
    }
}

/// Whether HTML counts `tag` as a block. It has a few more than Vue warns of.
pub(crate) fn ends_paragraph(tag: &str) -> bool {
    closes_paragraph(tag) || matches!(tag, "dd" | "dt" | "figcaption" | "search" | "summary")
}
