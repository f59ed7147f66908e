//! Constructors for the code tree, which count the helpers that they use.
//! Official: `createCallExpression`, `createFunctionExpression`, `createForLoopParams`, `transformStyle`.

use std::cell::Cell;

use olivine_base::Span;

use super::Builder;
use crate::arena::{ArenaExt, ArenaVec};
use crate::ast::*;
use crate::helpers::Helper;
use crate::html;
use crate::render::ir::*;

impl<'a> Builder<'a, '_> {
    /// A fixed string.
    #[inline]
    pub(crate) fn string(&self, text: &'a str, span: Span) -> &'a Expression<'a> {
        self.arena.alloc(Expression::string(text, span))
    }

    /// A simple expression that is not to be prefixed.
    #[inline]
    pub(crate) fn code(&self, text: &'a str, constancy: Constancy, span: Span) -> &'a Expression<'a> {
        self.arena.alloc(Expression::code(text, span).with_constancy(constancy))
    }

    /// A simple expression that the compiler made up.
    #[inline]
    pub(crate) fn snippet(&self, text: &'a str) -> Js<'a> {
        self.code(text, Constancy::Dynamic, Span::default()).into()
    }

    #[inline]
    pub(crate) fn property(&self, key: &'a str, value: impl Into<Js<'a>>) -> Property<'a> {
        Property::new(self.string(key, Span::default()), value)
    }

    #[inline]
    pub(crate) fn concat(&self, parts: &[Js<'a>]) -> Js<'a> {
        Js::Concat(self.arena.slice(parts))
    }

    #[inline]
    pub(crate) fn object(&self, properties: &[Property<'a>]) -> Js<'a> {
        Js::Object(self.arena.slice(properties))
    }

    #[inline]
    pub(crate) fn call(&mut self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        self.call_at(helper, arguments, Span::default())
    }

    #[inline]
    pub(crate) fn call_at(&mut self, helper: Helper, arguments: &[Js<'a>], span: Span) -> Js<'a> {
        let callee = self.helper(helper);
        Js::Call(self.arena.alloc(Call {
            callee,
            helper: Some(helper),
            arguments: self.arena.slice(arguments),
            span,
        }))
    }

    /// A call of something that is not a helper.
    pub(crate) fn call_named(&self, callee: &'a str, arguments: &[Js<'a>]) -> Js<'a> {
        Js::Call(self.arena.alloc(Call {
            callee,
            helper: None,
            arguments: self.arena.slice(arguments),
            span: Span::default(),
        }))
    }

    /// `text` as raw code, traced if it has `marks`.
    #[inline]
    pub(crate) fn traced(&self, text: &str, marks: &[(usize, u32)]) -> Js<'a> {
        let text = self.arena.alloc_str(text);
        match marks {
            [] => Js::Raw(text),
            _ => Js::Traced(self.arena.alloc(super::ir::Traced { text, marks: self.arena.slice(marks) })),
        }
    }

    /// The same call with other arguments.
    pub(crate) fn recall(&self, call: &Call<'a>, arguments: impl IntoIterator<Item = Js<'a>>) -> Js<'a> {
        Js::Call(self.arena.alloc(Call { arguments: self.arena.collect(arguments), ..*call }))
    }

    pub(crate) fn function(
        &self,
        parameters: &[Js<'a>],
        body: Body<'a>,
        is_slot: bool,
        span: Span,
    ) -> &'a Function<'a> {
        self.arena.alloc(Function {
            parameters: self.arena.slice(parameters),
            body: Cell::new(body),
            is_slot,
            is_unscoped: Cell::new(false),
            span,
        })
    }

    /// `test ? yes : no`
    pub(crate) fn ternary(&self, test: Js<'a>, yes: Js<'a>, no: Js<'a>, is_multiline: bool) -> Js<'a> {
        Js::Conditional(self.arena.alloc(Chain {
            arms: self.arena.slice(&[(test, yes)]),
            otherwise: Some(no),
            is_multiline,
        }))
    }

    pub(crate) fn cache(&mut self, value: Js<'a>, kind: CacheKind) -> Js<'a> {
        Js::Cache(self.arena.alloc(Cache { slot: self.next_cache_slot(), value, kind }))
    }

    /// The parameters of a loop's function. With `last`, all three aliases have their place before it.
    pub(crate) fn loop_parameters(&self, head: &LoopHead<'a>, last: Option<&'a str>) -> ArenaVec<'a, Js<'a>> {
        let count = if last.is_some() {
            3
        } else {
            head.aliases.iter().rposition(Option::is_some).map_or(0, |at| at + 1)
        };
        let mut parameters = self.arena.vec(4);
        let aliases = head.aliases.into_iter().zip(["_", "__", "___"]).take(count);
        parameters.extend(
            aliases
                .map(|(alias, placeholder)| alias.map_or(Js::Raw(placeholder), Js::from))
                .chain(last.map(Js::Raw)),
        );
        parameters
    }

    /// Turns `style="…"` into a binding of the object that it denotes.
    pub(crate) fn bind_static_style(&mut self, element: &Element<'a>) {
        for cell in element.props.cells() {
            if let Prop::Attribute(Attribute { name, value: Some(value), span }) = cell.get()
                && name.text == "style"
            {
                let object = self.code(self.style_object(value.text, span), Constancy::Stringifiable, span);
                cell.set(Prop::Directive(self.arena.alloc(Directive::bind(
                    Some(self.string("style", span)),
                    object,
                    span,
                ))));
            }
        }
    }

    fn style_object(&self, css: &str, span: Span) -> &'a str {
        self.arena
            .alloc_str(&html::parse_style(css, self.options.target, span).to_json(0).unwrap_or_default())
    }
}
