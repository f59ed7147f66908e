use crate::tags;
use crate::tags::TagFacts;
use crate::tree::ElementId;
use crate::tree::Tree;

/// Which of an element's two wrappers a hook is asked to apply to its data object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrapped {
    /// The place of `v-bind="object"`.
    Data,
    /// The place of `v-on="object"`.
    Listeners,
}

/// Extends the compiler, as vue-template-compiler's `modules` and `directives` do. Each method runs after
/// the built-in step of the same kind, and by default changes nothing.
#[allow(unused_variables)]
pub trait Hooks<'a> {
    /// Runs at a start tag, before any directive is read. Returns the element to go on with.
    fn pre_transform(&mut self, tree: &mut Tree<'a>, element: ElementId) -> ElementId {
        element
    }

    /// Runs at an end tag, before the attributes left in `attrs_list` are read. Returns the element to go
    /// on with.
    fn transform(&mut self, tree: &mut Tree<'a>, element: ElementId) -> ElementId {
        element
    }

    /// Runs once an element is complete.
    fn post_transform(&mut self, tree: &mut Tree<'a>, element: ElementId) {}

    /// Compiles the element's directive at `index`, and says whether it is needed at run time as well.
    /// `None` leaves it to the compiler.
    fn directive(&mut self, tree: &mut Tree<'a>, element: ElementId, index: usize) -> Option<bool> {
        None
    }

    /// More entries for the element's data object, each followed by a comma.
    fn data(&mut self, tree: &mut Tree<'a>, element: ElementId) -> Option<String> {
        None
    }

    /// Replaces the code of a data object whose wrapper is [`Wrapper::Hook`](crate::tree::Wrapper::Hook).
    fn wrap(
        &mut self,
        tree: &mut Tree<'a>,
        element: ElementId,
        which: Wrapped,
        code: &str,
    ) -> Option<String> {
        None
    }

    /// Replaces the code of an element.
    fn transform_code(&mut self, tree: &mut Tree<'a>, element: ElementId, code: &str) -> Option<String> {
        None
    }

    /// Describes a tag, for a platform other than the web.
    fn tag_facts(&mut self, tag: &str) -> TagFacts<'a> {
        TagFacts::of(tag)
    }

    /// Whether a bound attribute is set as a DOM property.
    fn must_use_prop(&mut self, tag: &str, input_type: Option<&str>, attribute: &str) -> bool {
        tags::must_use_prop(tag, input_type, attribute)
    }
}

/// The compiler as it comes.
#[derive(Debug, Clone, Copy, Default)]
pub struct NoHooks;

impl Hooks<'_> for NoHooks {}
