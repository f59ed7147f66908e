//! Builds attributes and directives.

use std::ops::Range;

use olivine_base::{Fix, Span, text};
use olivine_js::expression::{Analysis, Grammar, analyze, analyze_hoisting_vars};
use olivine_js::filters::{Filter, split_filters};
use olivine_js::{is_reserved_word, is_simple_identifier};

use super::text::condense;
use super::tree::TreeBuilder;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::compat::CompatFeature;
use crate::errors::ErrorCode;

/// A prop whose value is still to be read.
pub(super) enum PropName<'a> {
    Attribute(Span),
    Directive(&'a mut Directive<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct PropValue {
    /// The value without its quotes.
    pub text: Span,
    pub is_quoted: bool,
    pub has_entity: bool,
}

/// A quick test, which nearly every expression fails before its text is searched.
#[inline]
fn may_have_block_var(text: &str, analysis: &Analysis<'_>) -> bool {
    analysis.identifiers.len() > 1 && memchr::memchr(b'}', text.as_bytes()).is_some() && text.contains("var")
}

impl<'a> TreeBuilder<'a, '_> {
    /// A piece of code, parsed in `grammar` if identifiers are to be prefixed.
    pub fn expression(&mut self, text: &'a str, span: Span, grammar: Option<Grammar>) -> &'a Expression<'a> {
        let syntax = match grammar {
            None => Syntax::Unparsed,
            Some(_) if !self.options.prefixes() => Syntax::Unparsed,
            Some(_) if is_simple_identifier(text) => Syntax::Identifier,
            Some(_) if text::trim_start(text).is_empty() => Syntax::Unparsed,
            Some(grammar) => match analyze(self.arena, text, grammar, self.options.jsx) {
                Ok(analysis) if may_have_block_var(text, &analysis) => {
                    Syntax::Parsed(self.arena.alloc(self.with_hoisted_vars(analysis, text, grammar, span)))
                }
                Ok(analysis) => Syntax::Parsed(self.arena.alloc(analysis)),
                // It is parsed again once its filters have become calls.
                Err(_) if self.has_keyword_as_filter(text, span) => Syntax::Unparsed,
                Err(cause) => {
                    self.diagnostics.push(ErrorCode::invalid_expression(&cause, Span::at(span.start)));
                    Syntax::Invalid
                }
            },
        };
        self.arena.alloc(Expression { syntax, ..Expression::code(text, span) })
    }

    #[cold]
    fn with_hoisted_vars(
        &self,
        analysis: Analysis<'a>,
        text: &'a str,
        grammar: Grammar,
        span: Span,
    ) -> Analysis<'a> {
        let hoisted = analyze_hoisting_vars(self.arena, text, grammar, self.options.jsx).unwrap_or(analysis);
        let differs = hoisted.identifiers != analysis.identifiers;
        if differs && self.options.target.fixes(Fix::VAR_OUTSIDE_BLOCK, span) { hoisted } else { analysis }
    }

    #[cold]
    fn has_keyword_as_filter(&self, text: &str, span: Span) -> bool {
        let has_keyword = |filter: &Filter<'_>| filter.name.split('-').any(is_reserved_word);
        self.options.has(CompatFeature::Filters)
            && split_filters(text).is_some_and(|(_, filters)| filters.iter().any(has_keyword))
            && self.options.target.fixes(Fix::FILTER_NAMED_BY_KEYWORD, span)
    }

    fn check_unique(&mut self, name: Span) {
        if !self.prop_names.insert(name.slice(self.source)) {
            self.error(ErrorCode::DuplicateAttribute, name.start as usize);
        }
    }

    pub fn attribute_name(&mut self, name: Span) -> PropName<'a> {
        self.check_unique(name);
        PropName::Attribute(name)
    }

    /// Starts a directive from its `v-name` or its shorthand, unless that counts as an attribute here.
    pub fn start_directive(&mut self, prefix: Range<usize>) -> Option<&'a mut Directive<'a>> {
        if self.is_in_v_pre() {
            return None;
        }
        let span = Span::of(prefix.clone());
        let directive = match self.source.as_bytes()[prefix.clone()] {
            [b':' | b'.'] => Directive::of_kind(DirectiveKind::Bind, "bind", span),
            [b'@'] => Directive::of_kind(DirectiveKind::On, "on", span),
            [b'#'] => Directive::of_kind(DirectiveKind::Slot, "slot", span),
            [b'v', b'-'] => {
                self.error(ErrorCode::MissingDirectiveName, prefix.start);
                return None;
            }
            _ => Directive::new(&self.source[prefix.start + 2..prefix.end], span),
        };
        if directive.kind == DirectiveKind::Pre {
            self.tag_has_v_pre = true;
            for prop in self.props.iter_mut() {
                if let Prop::Directive(earlier) = *prop {
                    *prop = Prop::Attribute(as_attribute(self.arena, earlier));
                }
            }
        }
        Some(self.arena.alloc(directive))
    }

    pub fn argument(&mut self, range: Range<usize>) -> Option<&'a Expression<'a>> {
        let (text, span) = (&self.source[range.clone()], Span::of(range));
        match text.strip_prefix('[') {
            Some(rest) => {
                let mut inside = rest.chars();
                inside.next_back();
                Some(self.expression(inside.as_str(), span, Some(Grammar::Expression)))
            }
            None if text.is_empty() => None,
            None => Some(self.arena.alloc(Expression::string(text, span))),
        }
    }

    pub fn end_directive_name(
        &mut self,
        directive: Option<&'a mut Directive<'a>>,
        name: Span,
        modifiers_start: usize,
    ) -> PropName<'a> {
        let Some(directive) = directive else { return self.attribute_name(name) };
        // `v-pre` leaves no prop behind for a later one to repeat.
        if directive.kind != DirectiveKind::Pre {
            self.check_unique(name);
        }
        (directive.raw_name, directive.span) = (name.slice(self.source), name);
        let modifiers = &self.source[modifiers_start..name.end as usize];
        let is_prop_shorthand = directive.raw_name.starts_with('.');
        if modifiers.is_empty() && !is_prop_shorthand {
            return PropName::Directive(directive);
        }
        if directive.kind == DirectiveKind::Slot {
            // A slot's name may hold dots.
            directive.argument = directive.argument.map(|argument| {
                let (text, span) =
                    (self.arena.concat([argument.text, modifiers]), Span::new(argument.span.start, name.end));
                &*self.arena.alloc(Expression { text, span, ..*argument })
            });
        } else {
            let mut end = modifiers_start;
            let written = modifiers.split('.').skip(1).map(|modifier| {
                end += 1 + modifier.len();
                Expression::string(modifier, Span::of(end - modifier.len()..end))
            });
            let implied = is_prop_shorthand.then(|| Expression::code("prop", Span::default()));
            directive.modifiers = self.arena.collect(implied.into_iter().chain(written));
        }
        PropName::Directive(directive)
    }

    /// Adds a prop to the start tag. Returns whether it makes the tag a template in another language.
    pub fn prop(&mut self, name: PropName<'a>, value: Option<PropValue>) -> bool {
        let value = value.map(|value| {
            let text = value.text.slice(self.source);
            let text =
                if value.has_entity { self.arena.intern(htmlize::unescape_attribute(text)) } else { text };
            let quote = u32::from(value.is_quoted);
            (text, value.text, Span::new(value.text.start - quote, value.text.end + quote))
        });
        match name {
            PropName::Attribute(name) => self.attribute(name, value.map(|(text, _, quoted)| (text, quoted))),
            PropName::Directive(directive) => {
                if let Some((text, inner, quoted)) = value {
                    directive.span.end = quoted.end;
                    self.directive_value(directive, text, inner);
                    if self.options.compat.is_some() {
                        self.expand_sync(directive);
                    }
                }
                if directive.kind != DirectiveKind::Pre {
                    self.props.push(Prop::Directive(directive));
                }
                false
            }
        }
    }

    fn attribute(&mut self, name_span: Span, value: Option<(&'a str, Span)>) -> bool {
        let name = name_span.slice(self.source);
        let value = value.map(|(text, span)| {
            if span.start == span.end {
                self.error(ErrorCode::MissingAttributeValue, span.end as usize);
            }
            let text = if name == "class" { text::trim(condense(self.arena, text)) } else { text };
            &*self.arena.alloc(Expression::string(text, span))
        });
        let span = Span::new(name_span.start, value.map_or(name_span, |value| value.span).end);
        self.props.push(Prop::Attribute(Attribute::new(
            self.arena.alloc(Expression::string(name, name_span)),
            value,
            span,
        )));
        self.is_at_sfc_root()
            && self.tag == "template"
            && name == "lang"
            && value.is_some_and(|lang| !matches!(lang.text, "" | "html"))
    }

    fn directive_value(&mut self, directive: &mut Directive<'a>, text: &'a str, span: Span) {
        let grammar = match directive.kind {
            DirectiveKind::For => None,
            DirectiveKind::Slot => Some(Grammar::Parameters),
            DirectiveKind::On if text.contains(';') => Some(Grammar::Statements),
            _ => Some(Grammar::Expression),
        };
        directive.value = Some(self.expression(text, span, grammar));
        if directive.kind == DirectiveKind::For {
            directive.loop_head = self.loop_head(text, span.start);
        }
    }
}

/// A directive that turned out to be on an element with `v-pre`.
fn as_attribute<'a>(arena: &'a crate::arena::Arena, directive: &Directive<'a>) -> Attribute<'a> {
    let Directive { raw_name, span, .. } = *directive;
    let name = Expression::string(raw_name, Span::new(span.start, span.start + raw_name.len() as u32));
    let value = directive.value.map(|value| {
        let quote = span.end - value.span.end;
        &*arena.alloc(Expression::string(value.text, Span::new(value.span.start - quote, span.end)))
    });
    Attribute::new(arena.alloc(name), value, span)
}
