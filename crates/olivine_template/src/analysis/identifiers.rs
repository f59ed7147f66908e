//! Rewrites the identifiers of expressions to reach the component's state.

use olivine_base::text::{quoted, trim_start};
use olivine_base::{Span, limits};
use olivine_js::expression::{Access, Grammar, Identifier, Role, analyze};
use olivine_js::{Dialect, is_allowed_global, is_simple_identifier};
use oxc_allocator::StringBuilder;

use super::scope::Scope;
use crate::arena::{Arena, ArenaExt, ArenaVec};
use crate::ast::*;
use crate::bindings::BindingType;
use crate::fault::{Fault, Report};
use crate::helpers::{Helper, Helpers};
use crate::options::Options;

/// Each assignment to a `let` repeats its right side, so a chain of them doubles the code at each link.
const MOST_NESTED_ASSIGNMENTS: u32 = limits::OUTPUT_BYTES.ilog2();

/// An expression being rewritten.
struct Rewrite<'a> {
    source: &'a Expression<'a>,
    code: StringBuilder<'a>,
    nested_assignments: u32,
}

/// Prefixes expressions at one place in a template.
pub(crate) struct Prefixer<'p, 'a> {
    pub arena: &'a Arena,
    pub options: &'p Options<'p>,
    pub scope: &'p Scope<'a>,
    pub helpers: &'p mut Helpers<'a>,
    pub report: &'p mut Report,
}

impl<'a> Prefixer<'_, 'a> {
    /// Prefixes the values and the dynamic arguments of an element's directives.
    pub fn prefix_props(&mut self, element: &Element<'a>) {
        let leaves_key = self.options.target.leaves_memo_key_unprefixed()
            && element.directive_value(DirectiveKind::Memo).is_some();
        for cell in element.props.cells() {
            let Prop::Directive(directive) = cell.get() else { continue };
            let value = match (directive.kind, directive.argument) {
                (DirectiveKind::For, _) => continue,
                // A handler's scope depends on its shape, so it is prefixed when it is compiled.
                (DirectiveKind::On, Some(argument)) if argument.is_static => continue,
                (DirectiveKind::On, Some(_)) => directive.value,
                (DirectiveKind::Bind, _) if leaves_key && directive.bound_name() == Some("key") => continue,
                (DirectiveKind::Slot, _) => {
                    directive.value.map(|value| self.prefix(value, Grammar::Parameters))
                }
                _ => directive.value.map(|value| self.prefix(value, Grammar::Expression)),
            };
            let argument = directive.argument.map(|argument| self.prefix(argument, Grammar::Expression));
            cell.set(Prop::Directive(self.arena.alloc(Directive { value, argument, ..*directive })));
        }
    }

    pub fn prefix_loop_head(&mut self, head: &'a LoopHead<'a>) -> &'a LoopHead<'a> {
        let source = self.prefix(head.source, Grammar::Expression);
        let [value, key, index] = head.aliases;
        let [key, index, value] =
            [key, index, value].map(|alias| Some(self.prefix(alias?, Grammar::Parameters)));
        self.arena.alloc(LoopHead { source, aliases: [value, key, index] })
    }

    /// The expression with its free identifiers prefixed and its constancy worked out.
    pub fn prefix(&mut self, expression: &'a Expression<'a>, grammar: Grammar) -> &'a Expression<'a> {
        if expression.is_static || !self.options.prefixes() {
            return expression;
        }
        match expression.syntax {
            Syntax::Identifier => self.prefix_identifier(expression, grammar),
            Syntax::Parsed(analysis) => self.prefix_parsed(expression, analysis.identifiers),
            Syntax::Invalid | Syntax::Prefixed { .. } => expression,
            Syntax::Unparsed if trim_start(expression.text).is_empty() => expression,
            Syntax::Unparsed if is_simple_identifier(expression.text) => {
                self.prefix_identifier(expression, grammar)
            }
            Syntax::Unparsed => match analyze(self.arena, expression.text, grammar, self.options.jsx) {
                Ok(analysis) => {
                    let parsed =
                        Expression { syntax: Syntax::Parsed(self.arena.alloc(analysis)), ..*expression };
                    self.prefix_parsed(self.arena.alloc(parsed), analysis.identifiers)
                }
                Err(cause) => {
                    self.report.diagnostics.push(Fault::invalid_expression(&cause, expression.span));
                    expression
                }
            },
        }
    }

    #[inline]
    fn is_global(&self, name: &str) -> bool {
        is_allowed_global(name)
            && match name {
                "console" => self.options.target.allows_console(),
                "Error" => self.options.target.allows_error(),
                "Symbol" => self.options.target.allows_symbol(),
                _ => true,
            }
    }

    /// The part of a type assertion from its first name to its last, if that is an expression still.
    #[cold]
    fn trimmed_assertion(&self, text: &'a str, identifiers: &[Identifier<'a>]) -> Option<Span> {
        let dialect = Dialect { module: false, jsx: self.options.jsx, ..Dialect::TS };
        let parse = |text| olivine_js::parse_expression(self.arena, text, dialect).ok();
        let names = Span::new(identifiers.first()?.span.start, identifiers.last()?.span.end);
        (parse(text)?.is_typescript_syntax() && parse(names.slice(text)).is_some()).then_some(names)
    }

    fn prefix_identifier(&mut self, written: &'a Expression<'a>, grammar: Grammar) -> &'a Expression<'a> {
        let name = written.text;
        let (mut text, mut constancy) = (name, written.constancy);
        if self.scope.contains(name) {
            // A variable of the template stays as it is.
        } else if matches!(name, "true" | "false" | "null" | "this") {
            constancy = Constancy::Stringifiable;
        } else {
            let binding = self.options.binding(name);
            if grammar == Grammar::Parameters || (binding.is_none() && self.is_global(name)) {
                constancy = Constancy::Cacheable;
            } else {
                if binding.is_some_and(BindingType::is_const) {
                    constancy = Constancy::SkipsPatch;
                }
                text = self.arena.concat(self.access_path(name, binding, true, false));
            }
        }
        self.arena.alloc(Expression {
            text,
            constancy,
            syntax: Syntax::Prefixed { written, pieces: &[] },
            ..*written
        })
    }

    fn prefix_parsed(
        &mut self,
        written: &'a Expression<'a>,
        identifiers: &[Identifier<'a>],
    ) -> &'a Expression<'a> {
        let code = StringBuilder::with_capacity_in(written.text.len() + identifiers.len() * 8, self.arena);
        let mut rewrite = Rewrite { source: written, code, nested_assignments: 0 };
        let mut pieces = self.arena.vec(identifiers.len());
        let trims = self.options.target.trims_type_assertions();
        let trimmed = trims.then(|| self.trimmed_assertion(written.text, identifiers)).flatten();
        let range = trimmed.unwrap_or(Span::of(0..written.text.len()));
        self.rewrite_range(&mut rewrite, range, identifiers, Some(&mut pieces));
        let constancy = if pieces.iter().all(|piece| piece.is_constant) {
            Constancy::Stringifiable
        } else {
            Constancy::Dynamic
        };
        let syntax = Syntax::Prefixed { written, pieces: pieces.into_arena_slice() };
        self.arena.alloc(Expression { text: rewrite.code.into_str(), constancy, syntax, ..*written })
    }

    /// Appends the rewritten `range` of the expression, in which `identifiers` lie.
    fn rewrite_range(
        &mut self,
        rewrite: &mut Rewrite<'a>,
        range: Span,
        identifiers: &[Identifier<'a>],
        mut pieces: Option<&mut ArenaVec<'a, Piece>>,
    ) {
        let text = rewrite.source.text;
        let mut copied = range.start;
        for (index, identifier) in identifiers.iter().enumerate() {
            let name = identifier.name;
            let is_variable = matches!(identifier.role, Role::Free | Role::Local)
                && !self.is_global(name)
                && name != "require";
            let is_state = is_variable && identifier.role == Role::Free && !self.scope.contains(name);
            let is_constant = !is_variable && !identifier.is_operand;
            let span = identifier.span;
            if !is_state && (span.end - span.start) as usize == name.len() && span.start >= copied {
                // It stays as it is, and is copied with the text around it.
                let start = rewrite.code.len() + (span.start - copied) as usize;
                if let Some(pieces) = &mut pieces {
                    pieces.push(Piece::new(Span::of(start..start + name.len()), span, is_constant));
                }
                continue;
            }
            let binding = if is_state { self.options.binding(name) } else { None };
            let writes_let = self.options.inline && binding == Some(BindingType::SetupLet);
            let written = match identifier.access {
                Access::Update { whole, .. } if writes_let => whole,
                _ => identifier.span,
            };
            if copied < written.start {
                rewrite.code.push_str(text.get(copied as usize..written.start as usize).unwrap_or_default());
            }
            copied = written.end;
            if is_state && identifier.is_shorthand {
                rewrite.code.push_str(name);
                rewrite.code.push_str(": ");
            }
            let start = rewrite.code.len();
            let mut uncopied = 0;
            match identifier.access {
                _ if !is_state => rewrite.code.push_str(name),
                // The commonest case by far. The name is copied with the text after it.
                _ if binding.is_none() && (span.end - span.start) as usize == name.len() => {
                    rewrite.code.push_str("_ctx.");
                    (copied, uncopied) = (span.start, name.len());
                }
                Access::Assign { .. } | Access::Update { .. } if writes_let => {
                    self.write_to_let(rewrite, &identifiers[index..])
                }
                access => {
                    let path = self.access_path(name, binding, access == Access::Read, identifier.is_in_new);
                    path.into_iter()
                        .filter(|part| !part.is_empty())
                        .for_each(|part| rewrite.code.push_str(part));
                }
            }
            if let Some(pieces) = &mut pieces {
                pieces.push(Piece::new(Span::of(start..rewrite.code.len() + uncopied), written, is_constant));
            }
        }
        rewrite.code.push_str(text.get(copied as usize..range.end as usize).unwrap_or_default());
    }

    /// The code that reaches `name`, in three parts.
    #[inline]
    fn access_path(
        &mut self,
        name: &'a str,
        binding: Option<BindingType>,
        is_read: bool,
        is_in_new: bool,
    ) -> [&'a str; 3] {
        use BindingType::*;
        let Some(binding) = binding else { return ["_ctx.", name, ""] };
        let prop = || {
            self.arena
                .alloc_str(self.options.bindings.and_then(|bindings| bindings.alias(name)).unwrap_or(name))
        };
        match (self.options.inline, binding) {
            (false, Data) => ["$data.", name, ""],
            (false, BindingType::Options) => ["$options.", name, ""],
            (false, Props) => ["$props.", name, ""],
            (false, PropsAliased) => {
                ["$props['", self.arena.intern(super::assets::escape_single_quoted(prop())), "']"]
            }
            (false, _) => ["$setup.", name, ""],
            (true, Data | BindingType::Options) => ["_ctx.", name, ""],
            (true, Props) => ["__props.", name, ""],
            (true, PropsAliased) => match prop() {
                key if is_simple_identifier(key) => ["__props.", key, ""],
                key => ["__props[", self.arena.alloc_str(&quoted(key)), "]"],
            },
            (true, SetupLet | SetupMaybeRef) if is_read => {
                self.helpers.add(Helper::Unref);
                if is_in_new { ["(_unref(", name, "))"] } else { ["_unref(", name, ")"] }
            }
            // A constant can only be written to if it is a ref.
            (true, SetupRef | SetupMaybeRef) => ["", name, ".value"],
            (true, SetupLet | SetupConst | SetupReactiveConst | LiteralConst) => ["", name, ""],
        }
    }

    /// A `let` may hold a ref or not, so a write to it is spelled out both ways. `identifiers` starts at it.
    fn write_to_let(&mut self, rewrite: &mut Rewrite<'a>, identifiers: &[Identifier<'a>]) {
        let Identifier { name, access, .. } = identifiers[0];
        if rewrite.nested_assignments > MOST_NESTED_ASSIGNMENTS
            || rewrite.code.len() > limits::OUTPUT_BYTES
            || self.report.has_stopped
        {
            return self.report.stop(limits::output_too_large(rewrite.source.span));
        }
        let push = |rewrite: &mut Rewrite<'a>, parts: &[&str]| {
            parts.iter().for_each(|part| rewrite.code.push_str(part))
        };
        push(
            rewrite,
            &["_isRef(", name, if self.options.typescript { ") //@ts-ignore\n ? " } else { ") ? " }],
        );
        match access {
            Access::Assign { operator, value, .. } => {
                push(rewrite, &[name, ".value ", operator.as_str(), " "]);
                let count = identifiers[1..].iter().take_while(|inner| inner.span.start < value.end).count();
                rewrite.nested_assignments += 1;
                self.rewrite_range(rewrite, value, &identifiers[1..=count], None);
                rewrite.nested_assignments -= 1;
                push(rewrite, &[" : ", name]);
            }
            Access::Update { operator, is_prefix, .. } => {
                let (before, after) =
                    if is_prefix { (operator.as_str(), "") } else { ("", operator.as_str()) };
                push(rewrite, &[before, name, ".value", after, " : ", before, name, after]);
            }
            Access::Read | Access::Destructure => {}
        }
        self.helpers.add(Helper::IsRef);
    }
}
