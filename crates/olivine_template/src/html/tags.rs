//! The tags that Vue knows.

name_set! {
    /// Whether `name` is an HTML tag.
    pub(crate) fn is_html_tag:
    b"a" b"abbr" b"address" b"area" b"article" b"aside" b"audio" b"b" b"base" b"bdi" b"bdo" b"blockquote" b"body" b"br"
    b"button" b"canvas" b"caption" b"cite" b"code" b"col" b"colgroup" b"data" b"datalist" b"dd" b"del" b"details"
    b"dfn" b"dialog" b"div" b"dl" b"dt" b"em" b"embed" b"fieldset" b"figcaption" b"figure" b"footer" b"form" b"h1"
    b"h2" b"h3" b"h4" b"h5" b"h6" b"head" b"header" b"hgroup" b"hr" b"html" b"i" b"iframe" b"img" b"input" b"ins" b"kbd"
    b"label" b"legend" b"li" b"link" b"main" b"map" b"mark" b"menu" b"meta" b"meter" b"nav" b"noscript" b"object" b"ol"
    b"optgroup" b"option" b"output" b"p" b"param" b"picture" b"pre" b"progress" b"q" b"rp" b"rt" b"ruby" b"s" b"samp"
    b"script" b"section" b"select" b"small" b"source" b"span" b"strong" b"style" b"sub" b"summary" b"sup" b"table"
    b"tbody" b"td" b"template" b"textarea" b"tfoot" b"th" b"thead" b"time" b"title" b"tr" b"track" b"u" b"ul" b"var"
    b"video" b"wbr"
}

name_set! {
    /// Whether `name` is an SVG tag.
    pub(crate) fn is_svg_tag:
    b"animate" b"animateMotion" b"animateTransform" b"circle" b"clipPath" b"color-profile" b"defs" b"desc"
    b"discard" b"ellipse" b"feBlend" b"feColorMatrix" b"feComponentTransfer" b"feComposite" b"feConvolveMatrix"
    b"feDiffuseLighting" b"feDisplacementMap" b"feDistantLight" b"feDropShadow" b"feFlood" b"feFuncA" b"feFuncB"
    b"feFuncG" b"feFuncR" b"feGaussianBlur" b"feImage" b"feMerge" b"feMergeNode" b"feMorphology" b"feOffset"
    b"fePointLight" b"feSpecularLighting" b"feSpotLight" b"feTile" b"feTurbulence" b"filter" b"foreignObject"
    b"g" b"hatch" b"hatchpath" b"image" b"line" b"linearGradient" b"marker" b"mask" b"mesh" b"meshgradient"
    b"meshpatch" b"meshrow" b"metadata" b"mpath" b"path" b"pattern" b"polygon" b"polyline" b"radialGradient"
    b"rect" b"set" b"solidcolor" b"stop" b"svg" b"switch" b"symbol" b"text" b"textPath" b"title" b"tspan" b"unknown"
    b"use" b"view"
}

name_set! {
    /// Whether `name` is a MathML tag.
    pub(crate) fn is_math_tag:
    b"annotation" b"annotation-xml" b"maction" b"maligngroup" b"malignmark" b"math" b"menclose" b"merror"
    b"mfenced" b"mfrac" b"mfraction" b"mglyph" b"mi" b"mlabeledtr" b"mlongdiv" b"mmultiscripts" b"mn" b"mo" b"mover"
    b"mpadded" b"mphantom" b"mprescripts" b"mroot" b"mrow" b"ms" b"mscarries" b"mscarry" b"msgroup" b"msline"
    b"mspace" b"msqrt" b"msrow" b"mstack" b"mstyle" b"msub" b"msubsup" b"msup" b"mtable" b"mtd" b"mtext" b"mtr"
    b"munder" b"munderover" b"none" b"semantics"
}

name_set! {
    /// Whether `name` is a tag that has no content and no end tag.
    pub fn is_void_tag:
    b"area" b"base" b"br" b"col" b"embed" b"hr" b"img" b"input" b"link" b"meta" b"param" b"source" b"track" b"wbr"
}

name_set! {
    /// Whether a browser opens `name` again after an end tag has closed it by implication.
    pub(crate) fn is_formatting_tag:
    b"a" b"b" b"big" b"code" b"em" b"font" b"i" b"nobr" b"s" b"small" b"strike" b"strong" b"tt" b"u"
}

name_set! {
    /// Whether only its own end tag closes `name`, and not that of its parent.
    pub(crate) fn needs_own_end_tag:
    b"button" b"fieldset" b"iframe" b"noscript" b"object" b"script" b"select" b"style" b"table" b"template"
    b"textarea" b"title"
}

name_set! {
    pub(crate) fn is_inline_tag:
    b"a" b"abbr" b"acronym" b"b" b"bdi" b"bdo" b"big" b"br" b"button" b"canvas" b"cite" b"code" b"data" b"datalist"
    b"del" b"dfn" b"em" b"embed" b"i" b"iframe" b"img" b"input" b"ins" b"kbd" b"label" b"map" b"mark" b"meter"
    b"noscript" b"object" b"output" b"picture" b"progress" b"q" b"ruby" b"s" b"samp" b"script" b"select" b"small"
    b"span" b"strong" b"sub" b"sup" b"svg" b"textarea" b"time" b"tt" b"u" b"var" b"video"
}

name_set! {
    pub(crate) fn is_block_tag:
    b"address" b"article" b"aside" b"blockquote" b"dd" b"details" b"dialog" b"div" b"dl" b"dt" b"fieldset"
    b"figcaption" b"figure" b"footer" b"form" b"h1" b"h2" b"h3" b"h4" b"h5" b"h6" b"header" b"hgroup" b"hr" b"li"
    b"main" b"menu" b"nav" b"ol" b"p" b"pre" b"section" b"table" b"ul"
}

name_set! {
    /// Whether the content of `name` is read with no entities.
    pub(crate) fn is_raw_text_tag: b"iframe" b"noembed" b"noframes" b"noscript" b"script" b"style" b"xmp"
}

/// Whether `name` is a tag of HTML, SVG or MathML.
pub fn is_native_tag(name: &str) -> bool {
    is_html_tag(name) || is_svg_tag(name) || is_math_tag(name)
}

/// The components that Vue provides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    Teleport,
    Suspense,
    KeepAlive,
    BaseTransition,
    Transition,
    TransitionGroup,
}

impl Builtin {
    pub fn of(tag: &str) -> Option<Self> {
        Some(match tag.as_bytes() {
            b"Teleport" | b"teleport" => Self::Teleport,
            b"Suspense" | b"suspense" => Self::Suspense,
            b"KeepAlive" | b"keep-alive" => Self::KeepAlive,
            b"BaseTransition" | b"base-transition" => Self::BaseTransition,
            b"Transition" | b"transition" => Self::Transition,
            b"TransitionGroup" | b"transition-group" => Self::TransitionGroup,
            _ => return None,
        })
    }
}
