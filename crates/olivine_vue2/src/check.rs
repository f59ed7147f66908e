//! Finds the expressions that are not valid JavaScript. The other stages copy them unread.

use olivine_base::limits;
use olivine_base::text::{is_word_byte, trim, trim_start};
use olivine_js::{Dialect, is_reserved_word, is_simple_identifier, parse_program, syntax_error};
use oxc_allocator::Allocator;

use crate::generate::Code;
use crate::key_order;
use crate::message::Origin;
use crate::message::excerpt;
use crate::parse::{is_line_break, without_directive_mark};
use crate::tree::Tree;
use crate::tree::{Attribute, ElementId, Node, Text};

/// Render functions use `with`, so they are not strict.
const SLOPPY: Dialect = Dialect { module: false, ..Dialect::JS };

const MOST_BRACKETS_IN_WASM: usize = 300;

/// Adds an error to the tree's messages for each expression that does not parse.
///
/// Like the official compiler, this goes through the root and its descendants, and not through `v-else`
/// branches and scoped slots: some of what works there would not pass. Those are searched only if `code`
/// turns out to be broken.
pub fn check(tree: &mut Tree, code: &Code) {
    let Some(root) = tree.usable_root() else { return };
    let mut checker = Checker { tree, scratch: Allocator::new(), passed_over: Vec::new() };
    checker.element(root);
    if checker.has_errors() {
        return;
    }
    let mut bodies = code.static_render_fns.iter().chain([&code.render]);
    let Some(cause) = bodies.find_map(|body| checker.fault_in_function(body)) else { return };
    while let Some(id) = checker.passed_over.pop().filter(|_| !checker.has_errors()) {
        checker.element(id);
    }
    if !checker.has_errors() {
        tree.error(
            format!("The template does not give valid JavaScript: {cause}"),
            tree[root].origin.start(),
        );
    }
}

struct Checker<'c, 'a> {
    tree: &'c mut Tree<'a>,
    scratch: Allocator,
    passed_over: Vec<ElementId>,
}

impl Checker<'_, '_> {
    fn has_errors(&self) -> bool {
        self.tree.messages.iter().rev().any(|message| message.diagnostic.is_error())
    }

    fn fault_in_function(&mut self, body: &str) -> Option<String> {
        // Code this long may be more than the parser takes at once.
        if body.len() > limits::SCRIPT_TOKENS / 2 {
            return None;
        }
        // Each level of markup is several of code, and WebAssembly cannot grow its stack for them.
        if cfg!(target_family = "wasm") && bracket_depth(body) > MOST_BRACKETS_IN_WASM {
            return None;
        }
        self.scratch.reset();
        let source = ["function render(){", body, "}"].concat();
        // Thousands of siblings make one long sum on the server, which is no fault of the template.
        let error_in = |dialect| syntax_error(&self.scratch, &source, dialect);
        let error = error_in(SLOPPY)?;
        // Vue 2.7's tools strip types from the generated code.
        error_in(Dialect { typescript: true, ..SLOPPY })?;
        let at =
            error.span.map_or(0, |span| source.floor_char_boundary((span.start as usize).saturating_sub(30)));
        Some(format!("{}, near `{}`.", error.message.trim_end_matches('.'), excerpt(&source[at..])))
    }

    fn element(&mut self, id: ElementId) {
        let element = &self.tree[id];
        self.passed_over.extend(element.links.branches.iter().skip(1).map(|branch| branch.block));
        self.passed_over.extend(element.links.scoped_slots.iter().flatten().map(|&(_, slot)| slot));
        let directives =
            element.attrs_map.iter().filter(|attribute| without_directive_mark(attribute.name).is_some());
        let has_ranges = !element.raw_attrs.is_empty();
        for attribute in key_order::assigned(directives.copied().collect(), |attribute| attribute.name) {
            if !attribute.value.is_empty() {
                let origin = if has_ranges { attribute.origin } else { attribute.origin.unranged() };
                self.directive(id, Attribute { origin, ..attribute });
            }
        }
        for index in 0..self.tree[id].links.children.len() {
            match self.tree[id].links.children[index] {
                Node::Element(child) => self.element(child),
                Node::Text(Text { text, expression: Some(code), origin, .. }) => {
                    self.expression(code, text, origin)
                }
                Node::Text(_) => {}
            }
        }
    }

    fn directive(&mut self, id: ElementId, Attribute { name, value, origin }: Attribute) {
        if name == "v-for" {
            let Some(for_loop) = self.tree[id].for_loop.as_deref().copied() else { return };
            self.expression(for_loop.source, value, origin);
            for pattern in [Some(for_loop.alias)].into_iter().chain(for_loop.iterators).flatten() {
                if !is_plain_name(pattern) {
                    self.parse(["function f(){var ", pattern, "=_\n}"], "name for v-for", value, origin);
                }
            }
        } else if name == "v-slot" || name.starts_with('#') {
            self.parse(["function f(", value, "\n){}"], "parameter list", value, origin);
        } else {
            if (name.starts_with('@') || name.starts_with("v-on:"))
                && let Some(operator) = called_operator(value)
            {
                let text =
                    format!("{operator} is an operator, so it cannot name a method: {}", excerpt(value));
                self.tree.error(text, origin);
            }
            self.expression(value, value, origin);
        }
    }

    fn expression(&mut self, code: &str, written: &str, origin: Origin) {
        let mut path = trim(code).split('.');
        if !(path.next().is_some_and(is_plain_name) && path.all(is_plain_name)) {
            self.parse(["function f(){return ", code, "\n}"], "expression", written, origin);
        }
    }

    fn parse(&mut self, source: [&str; 3], what: &str, written: &str, origin: Origin) {
        self.scratch.reset();
        let source = self.scratch.alloc_concat_strs_array(source);
        let cause = match parse_program(&self.scratch, source, SLOPPY) {
            Ok(program) if program.body.len() == 1 => return,
            Ok(_) => "A bracket is closed that was not opened".to_owned(),
            Err(error) => error.message,
        };
        self.tree.error(
            format!("{} is not a valid {what}. {}.", excerpt(written), cause.trim_end_matches('.')),
            origin,
        );
    }
}

/// How deep the brackets of `code` nest, counting those in strings.
fn bracket_depth(code: &str) -> usize {
    let depths = code.bytes().scan(0usize, |depth, byte| {
        *depth += usize::from(matches!(byte, b'(' | b'[' | b'{'));
        *depth = depth.saturating_sub(usize::from(matches!(byte, b')' | b']' | b'}')));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn is_plain_name(name: &str) -> bool {
    name.is_ascii() && is_simple_identifier(name) && !is_reserved_word(name)
}

/// The first of `delete`, `typeof` and `void` that a handler uses like a function, as in `delete(item)`.
fn called_operator(handler: &str) -> Option<&'static str> {
    const OPERATORS: [&str; 3] = ["delete", "typeof", "void"];
    if !OPERATORS.iter().any(|operator| handler.contains(operator)) {
        return None;
    }
    let code = without_strings(handler);
    let code = &code[..code.rfind(')')?];
    let first_call = |operator: &'static str| {
        let is_call = |&at: &usize| {
            !code[..at].bytes().next_back().is_some_and(is_word_byte)
                && trim_start(&code[at + operator.len()..]).starts_with('(')
        };
        Some((code.match_indices(operator).map(|(at, _)| at).find(is_call)?, operator))
    };
    let (at, operator) = OPERATORS.into_iter().filter_map(first_call).min()?;
    (!code[..at].ends_with('$')).then_some(operator)
}

/// `code` without its string literals and the text of its template literals.
fn without_strings(code: &str) -> String {
    const QUOTES: [char; 3] = ['\'', '"', '`'];
    let mut out = String::with_capacity(code.len());
    // For each quote, how far a search has already failed to find it.
    let mut searched = [0; 3];
    let mut at = 0;
    while let Some(c) = code[at..].chars().next() {
        at += c.len_utf8();
        let kind = QUOTES.iter().position(|&quote| quote == if c == '}' { '`' } else { c });
        if let Some(kind) = kind.filter(|&kind| at > searched[kind]) {
            let (length, is_closed) = literal_text(&code[at..], QUOTES[kind]);
            let substitution = code[at..at + length].rfind("${").filter(|_| c == '`').map(|start| start + 2);
            if let Some(skipped) = substitution.or(is_closed.then_some(length + 1)) {
                at += skipped;
                continue;
            }
            searched[kind] = at + length;
        }
        out.push(c);
    }
    out
}

/// The length of the text that a literal starts with, and whether `quote` ends it.
fn literal_text(text: &str, quote: char) -> (usize, bool) {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if c == quote || (c == '\\' && chars.next().is_none_or(|(_, escaped)| is_line_break(escaped))) {
            return (at, c == quote);
        }
    }
    (text.len(), false)
}
