//! The errors that a template can have, under the official compiler's error codes.

use olivine_base::{Diagnostic, Span, Target};

macro_rules! error_codes {
    ($($name:ident = $code:literal: $message:literal,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum ErrorCode {
            $($name = $code,)+
        }

        impl ErrorCode {
            fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)+
                }
            }
        }
    };
}

error_codes! {
    CdataInHtml = 1: "CDATA can only stand inside SVG or MathML.",
    DuplicateAttribute = 2: "This element already has this attribute.",
    EndBeforeTagName = 5: "The source ends where a tag name should be.",
    EndInCdata = 6: "The source ends inside CDATA: `]]>` is missing.",
    EndInComment = 7: "The source ends inside a comment: `-->` is missing.",
    EndInTag = 9: "The source ends inside a tag: a quote or `>` is missing.",
    MissingAttributeValue = 13: "A value should follow `=`.",
    MissingEndTagName = 14: "This end tag has no name.",
    BadCharacterInAttributeName = 17: "Quotes and `<` cannot be part of an attribute's name.",
    BadCharacterInUnquotedValue = 18: "A value that holds a quote, a backtick, `<` or `=` needs quotes around it.",
    EqualsBeforeAttributeName = 19: "An attribute's name should come before `=`.",
    ProcessingInstructionInHtml = 21: "`<?` can only stand inside SVG or MathML.",
    StraySlashInTag = 22: "In a tag, `/` can only stand right before `>`.",
    UnmatchedEndTag = 23: "This end tag matches no open element.",
    MissingEndTag = 24: "This element is never closed.",
    UnclosedInterpolation = 25: "This interpolation is never closed.",
    MissingDirectiveName = 26: "A directive's name should follow `v-`.",
    UnclosedDynamicArgument = 27: "This dynamic argument has no `]`. It cannot hold spaces, `/`, `=` or `>`.",
    IfWithoutCondition = 28: "`v-if` and `v-else-if` need a condition.",
    SameKeyInBranches = 29: "An earlier branch has the same key.",
    ElseWithoutIf = 30: "`v-else` and `v-else-if` must come right after `v-if` or `v-else-if`.",
    ForWithoutExpression = 31: "`v-for` needs a value such as `item in items`.",
    MalformedFor = 32: "The value of `v-for` should have the form `item in items`.",
    KeyInsideTemplateFor = 33: "Move this key to the `<template>` that has the `v-for`.",
    BindWithoutExpression = 34: "`v-bind` needs a value.",
    OnWithoutExpression = 35: "`v-on` needs a handler or a modifier.",
    DirectiveOnSlotOutlet = 36: "`<slot>` renders no element, so it cannot take this directive.",
    MixedSlotSyntax = 37: "The component has a `v-slot` of its own. With several slots, give each one a `<template>`.",
    DuplicateSlot = 38: "Another `<template>` already fills this slot.",
    ContentBesideDefaultSlot = 39: "This content belongs to no slot, since a `<template>` fills the default one.",
    MisplacedSlot = 40: "`v-slot` belongs on a component, or on a `<template>` directly inside one.",
    ModelWithoutExpression = 41: "`v-model` needs a value.",
    ModelNotAssignable = 42: "The value of `v-model` must be a variable or a property.",
    ModelOnScopeVariable = 43: "`v-model` cannot write to a variable of `v-for` or `v-slot`.",
    ModelOnProp = 44: "`v-model` cannot write to a prop. Use `defineModel()`, or bind the value and emit an update.",
    ModelOnConstant = 45: "`v-model` cannot write to a constant.",
    InvalidExpression = 46: "This is not valid JavaScript",
    KeepAliveChildren = 47: "`<KeepAlive>` takes a single child.",
    CacheHandlersWithoutPrefix = 50: "The option `cacheHandlers` needs `prefixIdentifiers`.",
    ScopeIdWithoutModule = 51: "The option `scopeId` needs module mode.",
    VnodeHookName = 52: "Write vnode hooks with `vue:`, as in `@vue:mounted`.",
    SameNameWithDynamicArgument = 53: "`v-bind` with a dynamic argument needs a value.",
    HtmlWithoutExpression = 54: "`v-html` needs a value.",
    HtmlWithChildren = 55: "`v-html` replaces the content of its element, which should be empty.",
    TextWithoutExpression = 56: "`v-text` needs a value.",
    TextWithChildren = 57: "`v-text` replaces the content of its element, which should be empty.",
    ModelOnOtherElement = 58: "`v-model` works on components and on `<input>`, `<textarea>` and `<select>`.",
    ModelArgumentOnElement = 59: "`v-model` takes an argument only on a component.",
    ModelOnFileInput = 60: "`v-model` cannot write to a file input. Listen to its `change` event.",
    ModelWithValue = 61: "`v-model` sets the value itself, so this one conflicts with it.",
    ShowWithoutExpression = 62: "`v-show` needs a condition.",
    TransitionChildren = 63: "`<Transition>` takes a single element or component.",
    SideEffectTag = 64: "A template for the client cannot hold `<script>` or `<style>`.",
    UnsafeAttributeName = 65: "This name cannot be written as an HTML attribute.",
    TeleportWithoutTarget = 66: "`<Teleport>` needs a `to`.",
    NodeNotTransformed = 67: "A transform added this element after its siblings were compiled. Add it when entering the parent.",
}

impl ErrorCode {
    #[cold]
    pub(crate) fn at(self, span: impl Into<Option<Span>>) -> Diagnostic {
        Diagnostic::error(self.message(), span).with_code(self as u16)
    }

    #[cold]
    pub(crate) fn invalid_expression(cause: &Diagnostic, span: Span) -> Diagnostic {
        let mut error = Self::InvalidExpression.at(span);
        error.message = format!("{}: {cause}", error.message);
        error
    }
}

/// Gives errors the codes that they have in `target`.
pub(crate) fn renumber(diagnostics: &mut [Diagnostic], target: Target) {
    if !target.refuses_model_on_constant() {
        let moved = ErrorCode::InvalidExpression as u16..=ErrorCode::SideEffectTag as u16;
        let codes = diagnostics.iter_mut().filter_map(|error| error.code.as_mut());
        codes.filter(|code| moved.contains(code)).for_each(|code| *code -= 1);
    }
}

/// The errors that a transformation has found.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// A limit has been passed, and the rest of the tree is skipped.
    pub has_stopped: bool,
}

impl Report {
    #[cold]
    pub fn error(&mut self, code: ErrorCode, span: Span) {
        self.diagnostics.push(code.at(span));
    }

    /// Reports a passed limit, once, and ends the walk.
    #[cold]
    pub fn stop(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.has_stopped, true) {
            self.diagnostics.push(error);
        }
    }
}
