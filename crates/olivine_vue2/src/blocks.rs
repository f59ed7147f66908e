//! Splits a Vue 2 single-file component into its blocks.

use std::borrow::Cow;

use olivine_base::text::{is_js_whitespace, trim_start};
use olivine_base::{Diagnostic, Span, limits};
use oxc_allocator::Allocator;

use crate::message::{Message, Origin};
use crate::options::Options;
use crate::parse::is_line_break;
use crate::scan::{self, Sink, StartTag};
use crate::tags::TagFacts;
use crate::tree::Attribute;

/// What to put before a block's content so that it keeps its place in the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Padding {
    /// An empty line for each line before it.
    Lines,
    /// A space for each character before it.
    Spaces,
}

/// How to prepare the content of blocks.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct BlockOptions {
    /// The padding for every block but the template.
    pub padding: Option<Padding>,
    /// Whether to remove common indentation. By default it is removed from all but JavaScript and TypeScript.
    pub deindent: Option<bool>,
}

/// An element at the top level of the file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Block<'a> {
    /// The tag name.
    pub tag: &'a str,
    /// The attributes.
    pub attributes: Vec<Attribute<'a>>,
    /// The content, de-indented and padded.
    pub content: String,
    /// The offset after the start tag.
    pub start: u32,
    /// The offset of the end tag, if the start tag does not close itself.
    pub end: Option<u32>,
}

/// The blocks of a file, in order.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Blocks<'a> {
    /// The blocks.
    pub blocks: Vec<Block<'a>>,
    /// The errors in the markup. Void tags are not known here, so each `<br>` is reported as not closed.
    pub errors: Vec<Message>,
}

/// Splits `source` into blocks. Fails only when a limit is passed.
pub fn split<'a>(
    arena: &'a Allocator,
    source: &'a str,
    options: BlockOptions,
) -> Result<Blocks<'a>, Diagnostic> {
    limits::check_source_size(source)?;
    let mut splitter = Splitter::default();
    scan::scan(
        arena,
        source,
        0..source.len(),
        &Options { implied_end_tags: false, ..Options::default() },
        &mut splitter,
    );

    let (mut total, mut lines, mut counted) = (0, 0, 0);
    for block in &mut splitter.found.blocks {
        let (start, Some(end)) = (block.start as usize, block.end) else { continue };
        lines += memchr::memchr_iter(b'\n', &source.as_bytes()[counted..start]).count();
        counted = start;
        let lang =
            block.attributes.iter().rfind(|attribute| attribute.name == "lang").map_or("", |lang| lang.value);
        block.content = match options.padding.filter(|_| block.tag != "template") {
            Some(Padding::Lines) => {
                if block.tag == "script" && lang.is_empty() { "//\n" } else { "\n" }.repeat(lines)
            }
            Some(Padding::Spaces) => blanked(&source[..start]),
            None => String::new(),
        };
        let text = source.get(start..end as usize).unwrap_or_default();
        let is_javascript = block.tag == "script" && matches!(lang, "" | "js" | "jsx" | "ts" | "tsx");
        block.content +=
            &if options.deindent.unwrap_or(!is_javascript) { deindent(text) } else { text.into() };
        total += block.content.len();
        if total > limits::OUTPUT_BYTES {
            return Err(limits::output_too_large(Span::at(block.start)));
        }
    }
    Ok(splitter.found)
}

fn blanked(text: &str) -> String {
    let blank = |c: char| std::iter::repeat_n(if is_line_break(c) { c } else { ' ' }, c.len_utf16());
    text.chars().flat_map(blank).collect()
}

/// Removes the indentation that all lines share, and turns CRLF into LF, if the first line is indented.
fn deindent(text: &str) -> Cow<'_, str> {
    let filled_lines = || text.lines().filter(|line| !trim_start(line).is_empty());
    let unit = filled_lines().next().map_or(b' ', |line| line.as_bytes()[0]);
    if !text.starts_with(is_js_whitespace) || !matches!(unit, b' ' | b'\t') {
        return text.into();
    }
    let indent = filled_lines().map(|line| line.bytes().take_while(|&byte| byte == unit).count()).min();
    let mut out = String::with_capacity(text.len());
    for line in text.lines() {
        let start =
            indent.and_then(|indent| line.char_indices().nth(indent)).map_or(line.len(), |(at, _)| at);
        push!(out, &line[start..], "\n");
    }
    if !text.ends_with('\n') {
        out.pop();
    }
    out.into()
}

#[derive(Default)]
struct Splitter<'a> {
    found: Blocks<'a>,
    depth: usize,
}

impl<'a> Sink<'a> for Splitter<'a> {
    fn tag_facts(&mut self, _: &str) -> TagFacts<'a> {
        TagFacts::default()
    }

    fn start_tag(&mut self, tag: StartTag<'_, 'a>) {
        if self.depth == 0 {
            let (attributes, start) = (tag.attributes.to_vec(), tag.span.end);
            self.found.blocks.push(Block {
                tag: tag.name,
                attributes,
                content: String::new(),
                start,
                end: None,
            });
        }
        self.depth += usize::from(!tag.is_complete);
    }

    fn end_tag(&mut self, span: Span) {
        self.depth -= 1;
        if let (0, Some(block)) = (self.depth, self.found.blocks.last_mut()) {
            block.end = Some(span.start);
        }
    }

    fn text(&mut self, _: &'a str, _: Origin) {}

    fn comment(&mut self, _: &'a str, _: Span) {}

    fn error(&mut self, message: Message) {
        self.found.errors.push(message);
    }

    fn is_done(&self) -> bool {
        false
    }
}
