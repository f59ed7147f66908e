//! Splits a `.vue` file into its blocks.

use olivine_base::text::trim;
use olivine_base::{Diagnostic, Span};
use olivine_template::ast::{Attribute, Element, List, Node, Prop, Root};
use olivine_template::{Arena, Hooks, Options, ParseMode, missing_vapor};

/// One top-level element of a file.
#[derive(Debug, Clone, Copy)]
pub struct Block<'a> {
    /// The element.
    pub element: &'a Element<'a>,
    /// The place of its content.
    pub span: Span,
}

impl<'a> Block<'a> {
    /// The name of its tag.
    pub fn tag(&self) -> &'a str {
        self.element.tag.get()
    }

    /// The place of its start tag.
    pub fn start_tag(&self) -> Span {
        let whole = self.element.span.get();
        Span::new(whole.start, if self.span.start > whole.start { self.span.start } else { whole.end })
    }

    /// Its attributes, each with its value if it has one.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> + use<'a> {
        self.attribute_nodes().map(|attribute| (attribute.name.text, attribute.value.map(|value| value.text)))
    }

    fn attribute_nodes(&self) -> impl Iterator<Item = Attribute<'a>> + use<'a> {
        self.element
            .props
            .iter()
            .filter_map(|prop| if let Prop::Attribute(it) = prop { Some(it) } else { None })
    }

    /// The place of the attribute `name`, if the block has it.
    pub fn place_of(&self, name: &str) -> Option<Span> {
        self.attribute_nodes().find(|attribute| attribute.name.text == name).map(|attribute| attribute.span)
    }

    /// Whether the block has the attribute `name`.
    pub fn has(&self, name: &str) -> bool {
        self.place_of(name).is_some()
    }

    /// The value of the attribute `name`, unless it is absent or empty.
    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.attributes().filter(|&(own, _)| own == name).last()?.1.filter(|value| !value.is_empty())
    }

    /// The language that it names.
    pub fn lang(&self) -> Option<&'a str> {
        self.value("lang")
    }

    /// The file that holds its content.
    pub fn src(&self) -> Option<&'a str> {
        self.value("src")
    }

    fn is_blank(&self) -> bool {
        self.element
            .children
            .iter()
            .all(|child| matches!(child, Node::Text(text) if trim(text.content.get()).is_empty()))
    }
}

/// How to split a file.
#[derive(Debug, Clone, Default)]
pub struct ParseOptions<'o> {
    /// How to parse the template.
    pub template: Options<'o>,
    /// Keep blocks that have no content.
    pub keep_empty: bool,
}

/// The blocks of a file.
#[derive(Debug, Default)]
pub struct Descriptor<'a> {
    /// `<template>`.
    pub template: Option<Block<'a>>,
    /// `<script>`.
    pub script: Option<Block<'a>>,
    /// `<script setup>`.
    pub script_setup: Option<Block<'a>>,
    /// Each `<style>`.
    pub styles: Vec<Block<'a>>,
    /// All other blocks.
    pub custom_blocks: Vec<Block<'a>>,
    /// The expressions of `v-bind()` in the styles.
    pub css_vars: Vec<String>,
    /// Whether a scoped style uses `:slotted`.
    pub is_slotted: bool,
    /// Whether the template or a script asks for Vapor mode, and the target has it.
    pub is_vapor: bool,
    /// The errors in the markup and in the choice of blocks.
    pub errors: Vec<Diagnostic>,
    /// The uses of Vue 2's features, under `@vue/compat`, and of Vapor mode on a Vue that has none.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Descriptor<'a> {
    /// Splits `source`, and parses its template.
    pub fn parse(arena: &'a Arena, source: &'a str, options: &ParseOptions, hooks: &Hooks) -> Self {
        let mut template_options = options.template.clone();
        template_options.parse_mode = ParseMode::Sfc;
        let parsed = olivine_template::parse(arena, source, &template_options, hooks);
        let (errors, warnings) = parsed.diagnostics.into_iter().partition(Diagnostic::is_error);
        let mut descriptor = Self { errors, warnings, ..Self::default() };
        let (target, mut vapor) = (template_options.target, None);
        for element in parsed.root.children.iter().filter_map(Node::as_element) {
            let block = Block { element, span: element.inner_span.get().unwrap_or_default() };
            descriptor.explain_capitals(block);
            let asks = block.place_of("vapor").filter(|_| matches!(block.tag(), "template" | "script"));
            vapor = vapor.or(asks);
            if options.keep_empty || block.tag() == "template" || !block.is_blank() || block.has("src") {
                descriptor.add(block, block.has("setup") || (asks.is_some() && target.has_vapor()));
            }
        }
        descriptor.is_vapor = vapor.is_some() && target.has_vapor();
        descriptor.warnings.extend(vapor.and_then(|place| missing_vapor(target, Some(place))));
        descriptor.check_scripts();

        let styles = descriptor.styles.iter().map(|style| (style, style.span.slice(source)));
        descriptor.css_vars = olivine_css::find_vars(styles.clone().map(|(_, css)| css));
        let uses_slotted = |css: &str| css.contains(":slotted(") || css.contains("::v-slotted(");
        descriptor.is_slotted = styles.clone().any(|(style, css)| style.has("scoped") && uses_slotted(css));
        descriptor
    }

    /// The tree of the template, unless it is in another file.
    pub fn template_root(&self, arena: &'a Arena, source: &'a str) -> Option<&'a Root<'a>> {
        let template = self.template.filter(|template| !template.has("src"))?;
        Some(arena.alloc(Root::new(source, List::collect(arena, template.element.children.iter()))))
    }

    /// Whether any style is scoped.
    pub fn is_scoped(&self) -> bool {
        self.styles.iter().any(|style| style.has("scoped"))
    }

    /// Vue looks for the end tag of a block in lower case, so it never finds that of `<TEMPLATE>` or `<Docs>`.
    fn explain_capitals(&mut self, block: Block) {
        const MISSING_END_TAG: u16 = 24;
        let (tag, start) = (block.tag(), block.element.span.get().start);
        let is_unclosed = |error: &&mut Diagnostic| {
            error.code == Some(MISSING_END_TAG) && error.span.is_some_and(|span| span.start == start)
        };
        if tag.contains(|c: char| c.is_ascii_uppercase())
            && let Some(error) = self.errors.iter_mut().find(is_unclosed)
        {
            error.message =
                format!("The tag of a block must be in lower case. Write <{}>.", tag.to_ascii_lowercase());
        }
    }

    fn add(&mut self, block: Block<'a>, is_setup: bool) {
        let (slot, name) = match block.tag() {
            "template" => (&mut self.template, "<template>"),
            "script" if is_setup => (&mut self.script_setup, "<script setup>"),
            "script" => (&mut self.script, "<script>"),
            "style" => {
                if block.has("vars") {
                    self.fail("<style vars> no longer exists. Write v-bind() in the CSS instead.", None);
                }
                return self.styles.push(block);
            }
            _ => return self.custom_blocks.push(block),
        };
        if slot.is_some() {
            return self.fail(format!("A component can have only one {name}."), block.element.span.get());
        }
        *slot = Some(block);
        if let ("template", Some(place)) = (block.tag(), block.place_of("functional")) {
            self.fail("Vue 3 has no <template functional>. Remove the attribute.", place);
        }
    }

    fn check_scripts(&mut self) {
        if self.template.is_none() && self.script.is_none() && self.script_setup.is_none() {
            self.fail("A component needs a <template> or a <script>.", None);
        }
        if self.script_setup.is_none() {
            return;
        }
        if self.script_setup.take_if(|block| block.src().is_some()).is_some() {
            self.fail(
                "<script setup> cannot have `src`: its code means something else outside a component.",
                None,
            );
        }
        if self.script.take_if(|block| block.src().is_some()).is_some() {
            self.fail(
                "A <script> beside a <script setup> cannot have `src`: the two become one module.",
                None,
            );
        }
    }

    /// The official compiler gives some of these errors no place, and tools go by that.
    fn fail(&mut self, message: impl Into<String>, span: impl Into<Option<Span>>) {
        self.errors.push(Diagnostic::error(message, span));
    }
}
