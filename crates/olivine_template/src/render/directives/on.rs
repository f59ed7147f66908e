//! `v-on` with an argument.
//! Official: `transformOn`.

use olivine_base::text::{camelize, capitalize, trim_start};
use olivine_base::{Diagnostic, Span};
use olivine_js::expression::{Grammar, Shape, shape_of};

use crate::analysis::modifiers::*;
use crate::arena::ArenaExt;
use crate::ast::*;
use crate::compat::CompatFeature;
use crate::errors::ErrorCode;
use crate::helpers::Helper;
use crate::output::buffer::{Buffer, Write};
use crate::render::Builder;
use crate::render::ir::{CacheKind, Js, Property};

impl<'a> Builder<'a, '_> {
    pub(super) fn compile_on(
        &mut self,
        directive: &mut &'a Directive<'a>,
        element: &Element<'a>,
    ) -> Option<Property<'a>> {
        let argument = directive.argument?;
        let written = directive.required_value(&mut self.report);
        let mut key = self.listener_name(argument, element);
        let may_cache = self.options.caches_handlers() && !self.is_in_once;
        let (mut value, is_cached) = match written.filter(|value| !trim_start(value.text).is_empty()) {
            Some(written) => self.handler(directive, written, element, may_cache && self.options.prefixes()),
            None => (self.code("() => {}", Constancy::Dynamic, directive.span).into(), may_cache),
        };
        if !directive.modifiers.is_empty() && !self.renders_html {
            (key, value) = self.apply_modifiers(directive, key, value);
        }
        if is_cached {
            value = self.cache(value, CacheKind::Value);
        }
        Some(Property { key, value, is_handler: true })
    }

    fn listener_name(&mut self, argument: &'a Expression<'a>, element: &Element<'a>) -> Js<'a> {
        let Some(event) = argument.as_static() else {
            self.helper(Helper::ToHandlerKey);
            return self.concat(&[Js::Raw("_toHandlerKey("), argument.into(), Js::Raw(")")]);
        };
        if event.starts_with("vnode")
            && !self.options.production
            && self.options.target.drops_deprecated_directives()
        {
            self.error(ErrorCode::VnodeHookName, argument.span);
        }
        let event = without_vue_prefix(self.arena, event);
        // A custom element's own events may have capitals, which the runtime must not hyphenate.
        let keeps_case = element.is(ElementKind::Plain)
            && !event.starts_with("vnode")
            && event.bytes().any(|byte| byte.is_ascii_uppercase());
        let name = if keeps_case {
            self.arena.concat(["on:", event])
        } else {
            self.arena.concat(["on", &capitalize(&camelize(event))])
        };
        self.string(name, argument.span).into()
    }

    pub(super) fn shape(&self, expression: &Expression<'a>) -> Shape {
        let text = expression.written().text;
        expression
            .analysis()
            .map_or_else(|| shape_of(self.arena, text, self.options.jsx), |analysis| analysis.shape)
    }

    /// The handler as a function, and whether to cache it.
    fn handler(
        &mut self,
        directive: &mut &'a Directive<'a>,
        written: &'a Expression<'a>,
        element: &Element<'a>,
        may_cache: bool,
    ) -> (Js<'a>, bool) {
        let shape = self.shape(written);
        let has_statements = written.text.contains(';');
        let outer_scope = self.scope.names().len();
        if shape == Shape::Other && self.options.prefixes() {
            self.scope.push("$event");
        }
        let handler =
            self.prefix(written, if has_statements { Grammar::Statements } else { Grammar::Expression });
        self.scope.truncate(outer_scope);
        *directive = self.arena.alloc(Directive { value: Some(handler), ..**directive });

        let is_cached = may_cache
            && (handler.is_compound() || handler.constancy == Constancy::Dynamic)
            // A component may look at how many parameters a method takes, as `<Transition>` does.
            && !(shape == Shape::Place && element.is(ElementKind::Component))
            && !self.scope.is_used_by(handler);
        let code = self.self_contained(handler);
        let (open, close) = if has_statements { (" => {", "}") } else { (" => (", ")") };
        let typescript = self.options.typescript;
        let (parameters, body) = match shape {
            Shape::Other => (if typescript { "($event: any)" } else { "$event" }, code),
            // The cached function calls whatever the method is by then.
            Shape::Place if is_cached => {
                let call = if handler.is_compound() {
                    self.concat(&[code, Js::Raw(" && "), code, Js::Raw("(...args)")])
                } else {
                    let text = self.arena.concat([handler.text, " && ", handler.text, "(...args)"]);
                    Js::Expression(self.arena.alloc(Expression { text, ..*handler }))
                };
                (if typescript { "\n//@ts-ignore\n(...args)" } else { "(...args)" }, call)
            }
            Shape::Place | Shape::Function => return (code, is_cached),
        };
        (self.concat(&[Js::Raw(parameters), Js::Raw(open), body, Js::Raw(close)]), is_cached)
    }

    /// The handler without what would break the code after it: a `;` after a function, or a `//` comment.
    fn self_contained(&self, handler: &'a Expression<'a>) -> Js<'a> {
        let written = handler.written().text;
        let Some(analysis) = handler.analysis() else { return handler.into() };
        let text = match analysis.stray_semicolon {
            Some(at) => &handler.text[..handler.text.len() - (written.len() - at as usize)],
            None if analysis.ends_in_comment => self.arena.concat([handler.text, "\n"]),
            None => return handler.into(),
        };
        Js::Expression(self.arena.alloc(Expression { text, ..*handler }))
    }

    fn apply_modifiers(
        &mut self,
        directive: &Directive<'a>,
        mut key: Js<'a>,
        mut handler: Js<'a>,
    ) -> (Js<'a>, Js<'a>) {
        let modifiers = self.sort_modifiers(directive, key.as_static());
        key = modifiers.click_replacements().fold(key, |key, event| self.replace_click(key, event));
        for (helper, names) in [(Helper::WithModifiers, modifiers.guards), (Helper::WithKeys, modifiers.keys)]
        {
            if !names.is_empty() {
                handler = self
                    .call(helper, &[handler, Js::Raw(Buffer::text(self.arena, |out| out.strings(names)))]);
            }
        }
        let suffix: String = modifiers.options.iter().copied().map(capitalize).collect();
        if !suffix.is_empty() {
            key = match key.as_static() {
                Some(name) => self.string(self.arena.concat([name, &suffix]), Span::default()).into(),
                None => {
                    self.concat(&[Js::Raw("("), key, Js::Raw(self.arena.concat([") + \"", &suffix, "\""]))])
                }
            };
        }
        (key, handler)
    }

    fn sort_modifiers(&mut self, directive: &Directive<'a>, listener: Option<&str>) -> Modifiers<'a> {
        let is_native = self.options.has(CompatFeature::NativeModifier);
        let is_for_vapor =
            |modifier: &Expression<'a>| modifier.text == "delegate" && self.options.target.has_vapor();
        for modifier in directive.modifiers {
            if is_for_vapor(modifier) {
                let message = "`.delegate` only has an effect in Vapor mode.";
                self.report.diagnostics.push(Diagnostic::warning(message, modifier.span));
            } else if is_native && modifier.text == "native" {
                self.report
                    .diagnostics
                    .extend(self.options.deprecation(CompatFeature::NativeModifier, directive.span));
            }
        }
        let names = directive.modifiers.iter().filter(|it| !is_for_vapor(it)).map(|it| it.text);
        Modifiers::sort(self.arena, names, listener.map(|name| &name["on".len()..]), is_native)
    }

    fn replace_click(&self, key: Js<'a>, event: &str) -> Js<'a> {
        let event = self.arena.concat(["on", &capitalize(event)]);
        match key.as_static() {
            Some(name) if name.eq_ignore_ascii_case("onclick") => self.string(event, Span::default()).into(),
            Some(_) => key,
            None => self.concat(&[
                Js::Raw("("),
                key,
                Js::Raw(") === \"onClick\" ? "),
                Js::Raw(self.arena.concat(["\"", event, "\" : ("])),
                key,
                Js::Raw(")"),
            ]),
        }
    }
}
