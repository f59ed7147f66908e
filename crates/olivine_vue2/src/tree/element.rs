use std::borrow::Cow;

use super::ElementId;
use crate::message::Origin;
use crate::tags::TagFacts;

/// The `slot_scope` of a `v-slot` that declares no parameter.
pub const EMPTY_SLOT_SCOPE: &str = "_empty_";

/// A child of an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Node<'a> {
    /// An element.
    Element(ElementId),
    /// Text or a comment.
    Text(Text<'a>),
}

impl Node<'_> {
    /// The id, if this is an element.
    pub fn element(&self) -> Option<ElementId> {
        match self {
            Self::Element(id) => Some(*id),
            Self::Text(_) => None,
        }
    }
}

/// Text, or a comment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Text<'a> {
    /// The text, with its entities decoded.
    pub text: &'a str,
    /// The code that computes the text, if it holds an interpolation.
    pub expression: Option<&'a str>,
    /// Whether this is a comment.
    pub is_comment: bool,
    /// Where it was written.
    pub origin: Origin,
}

/// An attribute as it was written, with its entities decoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Attribute<'a> {
    /// The whole name, such as `v-on:click.stop`.
    pub name: &'a str,
    /// The value; empty if there is none.
    pub value: &'a str,
    /// Where it was written.
    pub origin: Origin,
}

/// An attribute or a DOM property, ready to be written as code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Property<'a> {
    /// The name, or the code that computes it.
    pub name: &'a str,
    /// The code of the value.
    pub value: &'a str,
    /// For a `v-bind`, whether `name` is code.
    pub is_dynamic: Option<bool>,
    /// Where it was written.
    pub origin: Origin,
}

/// A listener for an event.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Handler<'a> {
    /// The event's name with the runtime's marks (`!`, `~`, `&`), or the code that computes it.
    pub event: &'a str,
    /// The code of the handler.
    pub value: &'a str,
    /// The modifiers that the event's name does not stand for. `None` if none was written.
    pub modifiers: Option<Vec<&'a str>>,
    /// Whether `event` is code.
    pub is_dynamic: bool,
    /// Whether it goes before the earlier listeners of its event, as that of `v-model` does.
    pub runs_first: bool,
    /// Where it was written.
    pub origin: Origin,
}

/// `handlers` with those of one event side by side, in the order in which they are written out.
pub fn in_output_order<'h, 'a>(handlers: &'h [Handler<'a>]) -> Vec<&'h Handler<'a>> {
    let mut ordered: Vec<_> = handlers.iter().collect();
    crate::key_order::sort(&mut ordered, |handler| handler.event);
    for group in ordered.chunk_by_mut(|a, b| a.event == b.event) {
        group.sort_by_key(|handler| !handler.runs_first);
        let first = group.partition_point(|handler| handler.runs_first);
        group[..first].reverse();
    }
    ordered
}

/// A directive that the parser has no rule for: `v-name:argument.modifier="value"`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Directive<'a> {
    /// The name, without `v-`.
    pub name: &'a str,
    /// The name of the attribute.
    pub raw_name: &'a str,
    /// The code of the value; empty if there is none.
    pub value: &'a str,
    /// The argument, or the code that computes it.
    pub argument: Option<&'a str>,
    /// Whether `argument` is code.
    pub is_dynamic_argument: bool,
    /// The modifiers. `None` if none was written.
    pub modifiers: Option<Vec<&'a str>>,
    /// Where it was written.
    pub origin: Origin,
}

impl Directive<'_> {
    /// Whether `modifier` was written.
    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.as_ref().is_some_and(|modifiers| modifiers.contains(&modifier))
    }
}

/// `v-for="(alias, first, second) in source"`
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Loop<'a> {
    /// The code of what is iterated.
    pub source: &'a str,
    /// The pattern for an item.
    pub alias: &'a str,
    /// The names for the key and the index.
    pub iterators: [Option<&'a str>; 2],
}

/// One branch of a `v-if` chain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Branch<'a> {
    /// The code of the condition. `v-else` has none.
    pub condition: Option<&'a str>,
    /// What the branch renders.
    pub block: ElementId,
}

/// The code of a component's `v-model`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Model<'a> {
    /// Reads the value.
    pub value: &'a str,
    /// A function that assigns it.
    pub callback: &'a str,
    /// The source of the expression, as a string literal.
    pub expression: &'a str,
}

/// A call around an element's data object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrapper<'a> {
    /// The runtime's own helper, with the code of its arguments after the data object.
    Arguments(&'a str),
    /// Whatever [`Hooks::wrap`](crate::Hooks::wrap) returns.
    Hook,
}

/// How much of an element the server variant writes as a string.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ServerForm {
    /// Nothing: it is compiled as on the client.
    Nodes = 0,
    /// All of it.
    String = 1,
    /// Its own tags, around children of which some are nodes.
    StringAroundNodes = 2,
    /// Its children, inside a node.
    NodeAroundString = 3,
    /// Some of its children, inside a node.
    NodeAroundMixed = 4,
}

bitflags::bitflags! {
    /// The yes-or-no facts about an element.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Needs no data object.
        const PLAIN = 1;
        /// Has `v-pre`; or, once it has been generated, is inside one.
        const PRE = 1 << 1;
        /// Has `v-once`.
        const ONCE = 1 << 2;
        /// Has `v-else`.
        const ELSE = 1 << 3;
        /// Has a directive that is evaluated on each render.
        const HAS_BINDINGS = 1 << 4;
        /// Has a `ref` inside a `v-for`.
        const REF_IN_FOR = 1 << 5;
        /// Fills a slot whose name is computed.
        const SLOT_TARGET_DYNAMIC = 1 << 6;
        /// Has `inline-template`.
        const INLINE_TEMPLATE = 1 << 7;
        /// A `<style>` or a `<script>`, which is left out.
        const FORBIDDEN = 1 << 8;
        /// Its attributes have been read ahead of its end tag.
        const PROCESSED = 1 << 9;
        /// Is not to be marked static, whatever else holds.
        const NEVER_STATIC = 1 << 10;
        /// Renders the same every time.
        const STATIC = 1 << 11;
        /// Is static, and worth a function of its own.
        const STATIC_ROOT = 1 << 12;
        /// Is static or has `v-once`, inside a `v-for`.
        const STATIC_IN_FOR = 1 << 13;
        /// The generator has begun its static function.
        const STATIC_PROCESSED = 1 << 14;
        /// The generator has begun its `v-once`.
        const ONCE_PROCESSED = 1 << 15;
        /// The generator has begun its `v-for`.
        const FOR_PROCESSED = 1 << 16;
        /// The generator has begun its `v-if`.
        const IF_PROCESSED = 1 << 17;
        /// The optimiser has looked at its children.
        const CHILDREN_MARKED = 1 << 18;
    }
}

/// The nodes that an element holds.
#[derive(Debug, Clone, Default)]
pub struct Links<'a> {
    /// The children, other than scoped slots and `v-else` branches.
    pub children: Vec<Node<'a>>,
    /// The chain that a `v-if` starts. The first branch is the element itself.
    pub branches: Vec<Branch<'a>>,
    /// The scoped slots, by the code of their names. A later one replaces an earlier one of its name.
    pub scoped_slots: Option<Vec<(&'a str, ElementId)>>,
}

/// An element. Its fields are those of vue-template-compiler's `ASTElement`; most strings are code.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Element<'a> {
    /// The tag name.
    pub tag: &'a str,
    /// What the platform says about the tag.
    pub facts: TagFacts<'a>,
    /// The namespace, which children inherit.
    pub namespace: Option<&'a str>,
    /// From the start tag to the end tag.
    pub origin: Origin,
    /// The yes-or-no facts.
    pub flags: Flags,
    /// The element around it.
    pub parent: Option<ElementId>,
    /// The nodes in it.
    pub links: Links<'a>,
    /// The attributes as written.
    pub raw_attrs: &'a [Attribute<'a>],
    /// The attributes to look names up in. The last one of a name counts.
    pub attrs_map: Cow<'a, [Attribute<'a>]>,
    /// The attributes that no rule has taken yet.
    pub attrs_list: Vec<Attribute<'a>>,
    /// The attributes to render.
    pub attrs: Option<Vec<Property<'a>>>,
    /// The attributes whose names are computed.
    pub dynamic_attrs: Option<Vec<Property<'a>>>,
    /// The DOM properties.
    pub props: Option<Vec<Property<'a>>>,
    /// The listeners.
    pub events: Option<Vec<Handler<'a>>>,
    /// The listeners with `.native`.
    pub native_events: Option<Vec<Handler<'a>>>,
    /// The other directives.
    pub directives: Vec<Directive<'a>>,
    /// `v-for`
    pub for_loop: Option<Box<Loop<'a>>>,
    /// `v-if`
    pub condition: Option<&'a str>,
    /// `v-else-if`
    pub else_if: Option<&'a str>,
    /// `key`
    pub key: Option<&'a str>,
    /// `ref`
    pub template_ref: Option<&'a str>,
    /// `is`
    pub component: Option<&'a str>,
    /// The `name` of a `<slot>`.
    pub slot_name: Option<&'a str>,
    /// The slot that this element fills.
    pub slot_target: Option<&'a str>,
    /// The parameters of the scoped slot that this element is.
    pub slot_scope: Option<&'a str>,
    /// `class`
    pub static_class: Option<&'a str>,
    /// `:class`
    pub class_binding: Option<&'a str>,
    /// `style`
    pub static_style: Option<&'a str>,
    /// `:style`
    pub style_binding: Option<&'a str>,
    /// `v-model` on a component.
    pub model: Option<Box<Model<'a>>>,
    /// `v-bind="object"`
    pub wrap_data: Option<Box<Wrapper<'a>>>,
    /// `v-on="object"`
    pub wrap_listeners: Option<Box<Wrapper<'a>>>,
    /// What [`optimize_for_server`](crate::optimize_for_server) decided.
    pub server_form: Option<ServerForm>,
}

impl<'a> Element<'a> {
    /// Whether any of `flags` is set.
    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// The value of an attribute, whether or not a rule has taken it.
    #[inline]
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attrs_map.iter().rfind(|attribute| attribute.name == name).map(|attribute| attribute.value)
    }

    /// Like [`attribute`](Self::attribute), unless the value is empty.
    #[inline]
    pub fn filled_attribute(&self, name: &str) -> Option<&'a str> {
        self.attribute(name).filter(|value| !value.is_empty())
    }

    /// Like [`attribute`](Self::attribute), and takes it off `attrs_list`.
    #[inline]
    pub fn take_attribute(&mut self, name: &str) -> Option<&'a str> {
        let value = self.attribute(name)?;
        if let Some(at) = self.attrs_list.iter().position(|attribute| attribute.name == name) {
            self.attrs_list.remove(at);
        }
        Some(value)
    }

    /// Where the first of `names` that the element has was written.
    pub(crate) fn origin_of(&self, names: &[&str]) -> Origin {
        let find = |name: &&str| self.raw_attrs.iter().rfind(|attribute| attribute.name == *name);
        names.iter().find_map(find).map_or(self.origin.unranged(), |attribute| attribute.origin)
    }

    /// The `v-for`, unless it iterates nothing.
    pub fn active_loop(&self) -> Option<&Loop<'a>> {
        self.for_loop.as_deref().filter(|for_loop| !for_loop.source.is_empty())
    }

    /// Whether it is not known to be an element of the platform.
    pub fn may_be_component(&self) -> bool {
        self.component.is_some() || !self.facts.is_reserved
    }

    /// Adds an attribute to render.
    pub fn add_attr(&mut self, attr: Property<'a>) {
        let list = if attr.is_dynamic == Some(true) { &mut self.dynamic_attrs } else { &mut self.attrs };
        list.get_or_insert_default().push(attr);
        self.flags -= Flags::PLAIN;
    }

    /// Adds a DOM property.
    pub fn add_prop(&mut self, prop: Property<'a>) {
        self.props.get_or_insert_default().push(prop);
        self.flags -= Flags::PLAIN;
    }

    /// Adds a listener.
    pub fn add_handler(&mut self, handler: Handler<'a>, is_native: bool) {
        let list = if is_native { &mut self.native_events } else { &mut self.events };
        list.get_or_insert_default().push(handler);
        self.flags -= Flags::PLAIN;
    }
}
