//! The attributes that Vue knows.

use olivine_base::Target;

/// Whether `name` is an attribute that is on when present, whatever its value.
pub(crate) fn is_boolean_attribute(name: &str, target: Target) -> bool {
    match name {
        "inert" => target.knows_inert(),
        "hidden" => !target.knows_hidden_until_found(),
        "playsinline" => target.knows_playsinline(),
        "disablepictureinpicture" | "disableremoteplayback" => target.knows_playback_switches(),
        "webkitdirectory" => target.knows_webkitdirectory(),
        _ => is_boolean_in_every_release(name),
    }
}

name_set! {
    fn is_boolean_in_every_release:
    b"allowfullscreen" b"async" b"autofocus" b"autoplay" b"checked" b"controls" b"default" b"defer" b"disabled"
    b"formnovalidate" b"ismap" b"itemscope" b"loop"
    b"multiple" b"muted" b"nomodule" b"novalidate" b"open" b"readonly" b"required" b"reversed"
    b"scoped" b"seamless" b"selected"
}

/// Whether `name` is a DOM property that replaces an element's content.
pub(crate) fn is_content_property(name: &str) -> bool {
    matches!(name, "innerHTML" | "innerText" | "textContent")
}

/// Whether `name` is a DOM property of `tag` that no attribute stands for.
#[inline]
pub(crate) fn is_property_only(tag: &str, name: &str) -> bool {
    match name.as_bytes() {
        b"scrollLeft" | b"scrollTop" => true,
        b"indeterminate" | b"valueAsDate" | b"valueAsNumber" => tag == "input",
        b"selectedIndex" => tag == "select",
        b"currentTime"
        | b"defaultPlaybackRate"
        | b"playbackRate"
        | b"preservesPitch"
        | b"srcObject"
        | b"volume" => {
            matches!(tag, "audio" | "video")
        }
        _ => false,
    }
}

name_set! {
    /// Whether `name` is an attribute of HTML.
    pub(crate) fn is_html_attribute:
    b"accept" b"accept-charset" b"accesskey" b"action" b"align" b"allow" b"alt" b"async" b"autocapitalize"
    b"autocomplete" b"autofocus" b"autoplay" b"background" b"bgcolor" b"border" b"buffered" b"capture"
    b"challenge" b"charset" b"checked" b"cite" b"class" b"code" b"codebase" b"color" b"cols" b"colspan" b"content"
    b"contenteditable" b"contextmenu" b"controls" b"coords" b"crossorigin" b"csp" b"data" b"datetime" b"decoding"
    b"default" b"defer" b"dir" b"dirname" b"disabled" b"download" b"draggable" b"dropzone" b"enctype"
    b"enterkeyhint" b"for" b"form" b"formaction" b"formenctype" b"formmethod" b"formnovalidate" b"formtarget"
    b"headers" b"height" b"hidden" b"high" b"href" b"hreflang" b"http-equiv" b"icon" b"id" b"importance" b"inert"
    b"integrity" b"ismap" b"itemprop" b"keytype" b"kind" b"label" b"lang" b"language" b"list" b"loading" b"loop"
    b"low" b"manifest" b"max" b"maxlength" b"media" b"min" b"minlength" b"multiple" b"muted" b"name" b"novalidate"
    b"open" b"optimum" b"pattern" b"ping" b"placeholder" b"poster" b"preload" b"radiogroup" b"readonly"
    b"referrerpolicy" b"rel" b"required" b"reversed" b"rows" b"rowspan" b"sandbox" b"scope" b"scoped" b"selected"
    b"shape" b"size" b"sizes" b"slot" b"span" b"spellcheck" b"src" b"srcdoc" b"srclang" b"srcset" b"start" b"step"
    b"style" b"summary" b"tabindex" b"target" b"title" b"translate" b"type" b"usemap" b"value" b"width" b"wrap"
}

name_set! {
    /// Whether `name` is an attribute of SVG.
    pub(crate) fn is_svg_attribute:
    b"accent-height" b"accumulate" b"additive" b"alignment-baseline" b"alphabetic" b"amplitude" b"arabic-form"
    b"ascent" b"attributeName" b"attributeType" b"azimuth" b"baseFrequency" b"baseProfile" b"baseline-shift"
    b"bbox" b"begin" b"bias" b"by" b"calcMode" b"cap-height" b"class" b"clip" b"clip-path" b"clip-rule"
    b"clipPathUnits" b"color" b"color-interpolation" b"color-interpolation-filters" b"color-profile"
    b"color-rendering" b"contentScriptType" b"contentStyleType" b"crossorigin" b"cursor" b"cx" b"cy" b"d"
    b"decelerate" b"descent" b"diffuseConstant" b"direction" b"display" b"divisor" b"dominant-baseline" b"dur"
    b"dx" b"dy" b"edgeMode" b"elevation" b"enable-background" b"end" b"exponent" b"fill" b"fill-opacity"
    b"fill-rule" b"filter" b"filterRes" b"filterUnits" b"flood-color" b"flood-opacity" b"font-family"
    b"font-size" b"font-size-adjust" b"font-stretch" b"font-style" b"font-variant" b"font-weight" b"format" b"fr"
    b"from" b"fx" b"fy" b"g1" b"g2" b"glyph-name" b"glyph-orientation-horizontal" b"glyph-orientation-vertical"
    b"glyphRef" b"gradientTransform" b"gradientUnits" b"hanging" b"height" b"horiz-adv-x" b"horiz-origin-x"
    b"href" b"hreflang" b"id" b"ideographic" b"image-rendering" b"in" b"in2" b"intercept" b"k" b"k1" b"k2" b"k3" b"k4"
    b"kernelMatrix" b"kernelUnitLength" b"kerning" b"keyPoints" b"keySplines" b"keyTimes" b"lang" b"lengthAdjust"
    b"letter-spacing" b"lighting-color" b"limitingConeAngle" b"local" b"marker-end" b"marker-mid"
    b"marker-start" b"markerHeight" b"markerUnits" b"markerWidth" b"mask" b"maskContentUnits" b"maskUnits"
    b"mathematical" b"max" b"media" b"method" b"min" b"mode" b"name" b"numOctaves" b"offset" b"opacity" b"operator"
    b"order" b"orient" b"orientation" b"origin" b"overflow" b"overline-position" b"overline-thickness"
    b"paint-order" b"panose-1" b"path" b"pathLength" b"patternContentUnits" b"patternTransform" b"patternUnits"
    b"ping" b"pointer-events" b"points" b"pointsAtX" b"pointsAtY" b"pointsAtZ" b"preserveAlpha"
    b"preserveAspectRatio" b"primitiveUnits" b"r" b"radius" b"refX" b"refY" b"referrerPolicy" b"rel"
    b"rendering-intent" b"repeatCount" b"repeatDur" b"requiredExtensions" b"requiredFeatures" b"restart"
    b"result" b"rotate" b"rx" b"ry" b"scale" b"seed" b"shape-rendering" b"slope" b"spacing" b"specularConstant"
    b"specularExponent" b"speed" b"spreadMethod" b"startOffset" b"stdDeviation" b"stemh" b"stemv" b"stitchTiles"
    b"stop-color" b"stop-opacity" b"strikethrough-position" b"strikethrough-thickness" b"string" b"stroke"
    b"stroke-dasharray" b"stroke-dashoffset" b"stroke-linecap" b"stroke-linejoin" b"stroke-miterlimit"
    b"stroke-opacity" b"stroke-width" b"style" b"surfaceScale" b"systemLanguage" b"tabindex" b"tableValues"
    b"target" b"targetX" b"targetY" b"text-anchor" b"text-decoration" b"text-rendering" b"textLength" b"to"
    b"transform" b"transform-origin" b"type" b"u1" b"u2" b"underline-position" b"underline-thickness" b"unicode"
    b"unicode-bidi" b"unicode-range" b"units-per-em" b"v-alphabetic" b"v-hanging" b"v-ideographic"
    b"v-mathematical" b"values" b"vector-effect" b"version" b"vert-adv-y" b"vert-origin-x" b"vert-origin-y"
    b"viewBox" b"viewTarget" b"visibility" b"width" b"widths" b"word-spacing" b"writing-mode" b"x" b"x-height"
    b"x1" b"x2" b"xChannelSelector" b"xlink:actuate" b"xlink:arcrole" b"xlink:href" b"xlink:role" b"xlink:show"
    b"xlink:title" b"xlink:type" b"xml:base" b"xml:lang" b"xml:space" b"xmlns" b"xmlns:xlink" b"y" b"y1" b"y2"
    b"yChannelSelector" b"z" b"zoomAndPan"
}

name_set! {
    /// Whether `name` is an attribute of MathML.
    pub(crate) fn is_math_attribute:
    b"accent" b"accentunder" b"actiontype" b"align" b"alignmentscope" b"altimg" b"altimg-height" b"altimg-valign"
    b"altimg-width" b"alttext" b"bevelled" b"close" b"columnlines" b"columnsalign" b"columnspan" b"denomalign"
    b"depth" b"dir" b"display" b"displaystyle" b"encoding" b"equalcolumns" b"equalrows" b"fence" b"fontstyle"
    b"fontweight" b"form" b"frame" b"framespacing" b"groupalign" b"height" b"href" b"id" b"indentalign"
    b"indentalignfirst" b"indentalignlast" b"indentshift" b"indentshiftfirst" b"indentshiftlast" b"indextype"
    b"justify" b"largeop" b"largetop" b"lquote" b"lspace" b"mathbackground" b"mathcolor" b"mathsize"
    b"mathvariant" b"maxsize" b"minlabelspacing" b"mode" b"other" b"overflow" b"position" b"rowalign" b"rowlines"
    b"rowspan" b"rquote" b"rspace" b"scriptlevel" b"scriptminsize" b"scriptsizemultiplier" b"selection"
    b"separator" b"separators" b"shift" b"side" b"src" b"stackalign" b"stretchy" b"subscriptshift"
    b"superscriptshift" b"symmetric" b"voffset" b"width" b"widths" b"xlink:href" b"xlink:show" b"xlink:type"
    b"xmlns"
}

/// Whether the attribute is on or off. `hidden` is, unless it is `until-found`.
pub(crate) fn is_switch(name: &str, target: Target) -> bool {
    is_boolean_attribute(name, target) || name == "hidden"
}
