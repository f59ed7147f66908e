//! What the compiler knows about tags, and how users override it.

use crate::html;

/// What the parser needs to know about a tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TagQuestion {
    /// Is it a custom element, which is rendered as it is and not resolved as a component?
    IsCustomElement,
    /// Does the platform define it?
    IsNative,
    /// Does it go without content and end tag?
    IsVoid,
    /// Does its content keep its white space?
    IsPre,
    /// Is a line break at the start of its content dropped?
    DropsFirstNewline,
}

/// Overrides the compiler's knowledge of tags. A closure with the signature of `answer` will do.
pub trait TagRules {
    /// The answer for `tag`, or `None` for the browser's answer.
    fn answer(&self, question: TagQuestion, tag: &str) -> Option<bool>;
}

impl<F: Fn(TagQuestion, &str) -> Option<bool>> TagRules for F {
    fn answer(&self, question: TagQuestion, tag: &str) -> Option<bool> {
        self(question, tag)
    }
}

/// The user's rules, if there are any, before the browser's.
#[derive(Clone, Copy)]
pub(crate) struct Tags<'h>(pub Option<&'h dyn TagRules>);

impl Tags<'_> {
    #[inline]
    pub fn is_custom_element(self, tag: &str) -> bool {
        self.ask(TagQuestion::IsCustomElement, tag)
    }

    #[inline]
    pub fn ask(self, question: TagQuestion, tag: &str) -> bool {
        self.0.and_then(|rules| rules.answer(question, tag)).unwrap_or_else(|| match question {
            TagQuestion::IsCustomElement => false,
            TagQuestion::IsNative => html::is_native_tag(tag),
            TagQuestion::IsVoid => html::is_void_tag(tag),
            TagQuestion::IsPre => tag == "pre",
            TagQuestion::DropsFirstNewline => tag == "pre" || tag == "textarea",
        })
    }
}
