//! The way from a destructured value to each variable of its pattern.

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::expression::template_dialect;
use crate::{parse_expression, with_stack_for};

/// Deeper patterns are refused: each variable holds its whole way.
const MOST_STEPS: usize = 64;

/// The key of a property.
#[derive(Debug, Clone, Copy)]
pub enum Key<'a> {
    /// `{ name: a }`
    Name(&'a str),
    /// The value of a string.
    String(&'a str),
    /// The code of a number, or of a key in brackets.
    Code(&'a str),
}

/// One step into a value.
#[derive(Debug, Clone, Copy)]
pub enum Step<'a> {
    /// A property.
    Property(Key<'a>),
    /// An item of an array.
    Item(usize),
    /// The items from this one on.
    ItemsFrom(usize),
    /// The properties but for these.
    PropertiesBut(&'a [Key<'a>]),
    /// The value of this code, in place of `undefined`.
    Default(&'a str),
}

/// Calls `found` with each variable of the parameters `text`, and the steps to it. Returns `None` if they are not
/// valid, or nest too deep.
pub fn variables<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    jsx: bool,
    found: &mut dyn FnMut(&'a str, &[Step<'a>]),
) -> Option<()> {
    let wrapped = allocator.alloc_concat_strs_array(["(", text, ")=>{}"]);
    let Ok(Expression::ArrowFunctionExpression(function)) =
        parse_expression(allocator, wrapped, template_dialect(jsx))
    else {
        return None;
    };
    let mut walk = Walk { allocator, text: wrapped, steps: Vec::new(), found };
    with_stack_for(text, || {
        for parameter in &function.params.items {
            // Upstream leaves out the default of a whole pattern, which slot props never need: `v-slot="{ a } = {}"`
            // gives `_slotProps0.a`.
            match parameter.initializer.as_ref().filter(|_| parameter.pattern.is_binding_identifier()) {
                Some(default) => {
                    walk.step(Step::Default(default.span().source_text(wrapped)), &parameter.pattern)?
                }
                None => walk.pattern(&parameter.pattern)?,
            }
        }
        function.params.rest.iter().try_for_each(|rest| walk.pattern(&rest.rest.argument))
    })
    .ok()?
}

struct Walk<'a, 'f> {
    allocator: &'a Allocator,
    text: &'a str,
    steps: Vec<Step<'a>>,
    found: &'f mut dyn FnMut(&'a str, &[Step<'a>]),
}

impl<'a> Walk<'a, '_> {
    fn step(&mut self, step: Step<'a>, pattern: &BindingPattern<'a>) -> Option<()> {
        self.steps.push(step);
        (self.steps.len() <= MOST_STEPS).then(|| self.pattern(pattern))??;
        self.steps.pop().map(drop)
    }

    fn key(&self, property: &BindingProperty<'a>) -> Key<'a> {
        match &property.key {
            PropertyKey::StaticIdentifier(name) => Key::Name(name.name.as_str()),
            PropertyKey::StringLiteral(name) if !name.lone_surrogates => Key::String(name.value.as_str()),
            key => Key::Code(key.span().source_text(self.text)),
        }
    }

    fn pattern(&mut self, pattern: &BindingPattern<'a>) -> Option<()> {
        match pattern {
            BindingPattern::BindingIdentifier(name) => (self.found)(name.name.as_str(), &self.steps),
            BindingPattern::AssignmentPattern(it) => {
                self.step(Step::Default(it.right.span().source_text(self.text)), &it.left)?
            }
            BindingPattern::ArrayPattern(array) => {
                for (index, item) in array.elements.iter().enumerate() {
                    item.iter().try_for_each(|item| self.step(Step::Item(index), item))?;
                }
                array
                    .rest
                    .iter()
                    .try_for_each(|rest| self.step(Step::ItemsFrom(array.elements.len()), &rest.argument))?
            }
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    self.step(Step::Property(self.key(property)), &property.value)?;
                }
                if let Some(rest) = &object.rest {
                    let keys: Vec<_> = object.properties.iter().map(|property| self.key(property)).collect();
                    self.step(Step::PropertiesBut(self.allocator.alloc_slice_copy(&keys)), &rest.argument)?;
                }
            }
        }
        Some(())
    }
}
