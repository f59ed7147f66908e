//! Writes a style sheet back out, rewriting `v-bind()` and animation names in values on the way.

use olivine_base::source_map::Mapping;
use olivine_base::{Diagnostic, Fix, Span, limits};

use crate::keyframes::{Keyframes, without_vendor_prefix};
use crate::layout::{Layout, only_space};
use crate::parse::BOM;
use crate::token::cleaned;
use crate::tree::{Block, Group, Kind, Node, Rule};
use crate::{StyleOptions, vars};

pub(crate) fn print<'a>(
    source: &'a str,
    sheet: &'a Block<'a>,
    keyframes: &'a Keyframes,
    options: &'a StyleOptions,
) -> Result<(String, Vec<Mapping>), Diagnostic> {
    let mut printer = Printer {
        source,
        sheet,
        keyframes,
        options,
        has_bindings: vars::mentions_binding(source),
        layout: None,
        out: String::with_capacity(source.len() + source.len() / 4),
        mappings: Vec::new(),
    };
    if source.starts_with(BOM) {
        printer.out.push_str(BOM);
    }
    printer.nodes(&sheet.children, sheet.ends_in_semicolon, 0)?;
    printer.out.push_str(sheet.after);
    Ok((printer.out, printer.mappings))
}

struct Printer<'a> {
    source: &'a str,
    sheet: &'a Block<'a>,
    keyframes: &'a Keyframes,
    options: &'a StyleOptions<'a>,
    has_bindings: bool,
    /// Worked out for the first group.
    layout: Option<Layout<'a>>,
    out: String,
    mappings: Vec<Mapping>,
}

impl Printer<'_> {
    fn nodes(&mut self, nodes: &[Node], ends_in_semicolon: bool, depth: usize) -> Result<(), Diagnostic> {
        let last_statement = nodes.iter().rposition(|node| !matches!(node.kind, Kind::Comment));
        for (index, node) in nodes.iter().enumerate() {
            let mut needs_semicolon = ends_in_semicolon || Some(index) != last_statement;
            // Without a semicolon, the comments that follow would become part of free-form text.
            let is_followed = index + 1 < nodes.len();
            if !matches!(node.kind, Kind::Group(_)) {
                self.out.push_str(node.before.unwrap_or_default());
                self.map(node.span.start);
            }
            match &node.kind {
                Kind::Comment => {
                    self.out.push_str(node.span.slice(self.source));
                    needs_semicolon = false;
                }
                &Kind::Declaration { property, value } => {
                    let property = property.slice(self.source);
                    let new_value = self.rewritten_value(property, value);
                    self.copy_replacing(node.span, value, new_value.as_deref());
                    needs_semicolon |= is_followed && property.starts_with("--");
                }
                Kind::Rule(rule) => {
                    self.rule(node.span, rule, depth)?;
                    needs_semicolon = rule.block.is_none() && (needs_semicolon || is_followed);
                }
                Kind::Group(group) => {
                    self.group(node, group, depth)?;
                    needs_semicolon = false;
                }
            }
            if needs_semicolon {
                self.map(node.span.end);
                self.out.push(';');
            }
            if self.out.len() > limits::OUTPUT_BYTES {
                return Err(limits::output_too_large(node.span));
            }
        }
        Ok(())
    }

    fn rule(&mut self, head: Span, rule: &Rule, depth: usize) -> Result<(), Diagnostic> {
        self.copy_replacing(head, rule.prelude, rule.new_prelude.as_deref());
        if let Some(block) = &rule.block {
            self.nodes(&block.children, block.ends_in_semicolon, depth + 1)?;
            self.out.push_str(block.after);
            self.map(block.close);
            self.out.push('}');
            self.out.push_str(rule.stray_semicolon);
        }
        Ok(())
    }

    fn group(&mut self, node: &Node, group: &Group, depth: usize) -> Result<(), Diagnostic> {
        let layout = self.layout.get_or_insert_with(|| Layout::of(self.source, self.sheet));
        let before = node.before.map_or_else(|| layout.indented(&layout.before_rule, depth), only_space);
        let (before_open, ends_in_semicolon) = (layout.before_open, layout.ends_in_semicolon);
        let before_close = layout.indented(&layout.before_close, depth);
        self.out.push_str(&before);
        self.map(node.span.start);
        self.out.push('&');
        if group.is_scoped {
            self.out.extend(["[data-v-", self.options.short_id(), "]"]);
        }
        self.out.extend([before_open, "{"]);
        self.nodes(&group.children, ends_in_semicolon, depth + 1)?;
        self.out.extend([&before_close, "}"]);
        Ok(())
    }

    /// The new text of a value, if it changes.
    fn rewritten_value(&self, property: &str, value: Span) -> Option<String> {
        let is_bound = self.has_bindings && vars::mentions_binding(value.slice(self.source));
        let is_animation = self.keyframes.affect(property);
        if !is_bound && !is_animation {
            return None;
        }
        let old = cleaned(self.source, value, property.starts_with("--"));
        let mut new = String::with_capacity(old.len() + 16);
        let mut copied = 0;
        for (range, expression) in vars::bindings(&old) {
            let name = vars::var_name(self.options.short_id(), expression, self.options.is_prod, false);
            new.extend([&old[copied..range.start], "var(--", &name, ")"]);
            copied = range.end;
        }
        new.push_str(&old[copied..]);
        if is_animation {
            let name = without_vendor_prefix(property);
            let renamed = self.keyframes.rename_in(&name.to_ascii_lowercase(), &new);
            let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
            if !has_capitals
                || renamed.len() > new.len() && self.options.target.fixes(Fix::ANIMATION_IN_CAPITALS, value)
            {
                new = renamed;
            }
        }
        (new != old).then_some(new)
    }

    /// Copies `whole` from the source, with `replacement`, if any, in place of `part`.
    fn copy_replacing(&mut self, whole: Span, part: Span, replacement: Option<&str>) {
        let Some(replacement) = replacement else { return self.out.push_str(whole.slice(self.source)) };
        let (before, after) = (Span::new(whole.start, part.start), Span::new(part.end, whole.end));
        self.out.extend([before.slice(self.source), replacement, after.slice(self.source)]);
    }

    fn map(&mut self, original: u32) {
        if self.options.source_map {
            self.mappings.push(Mapping::new(self.out.len() as u32, original));
        }
    }
}
