//! What the first pass leaves for the second.
//! Official: `ssrTransformElement`, `ssrTransformComponent`.

use crate::ast::{Children, Element, Expression, List, NodeTable};
use crate::helpers::Helper;
use crate::render::component::ComponentType;
use crate::render::ir::{Function, Js};

pub(super) type Plans<'a> = NodeTable<'a, Option<&'a ServerPlan<'a>>>;

/// How the server renders one element.
#[derive(Debug)]
pub(super) enum ServerPlan<'a> {
    Element {
        /// The start tag up to its `>`. `Raw` parts are HTML.
        start_tag: List<'a, Js<'a>>,
        /// What is written in place of the children.
        content: Option<Js<'a>>,
    },
    /// A call that still lacks the scope id, if it turns out to be in a slot.
    Component {
        call: Js<'a>,
        slots: &'a [PendingSlot<'a>],
    },
    Outlet {
        helper: Helper,
        arguments: &'a [Js<'a>],
    },
    Teleport,
    Suspense {
        object: Option<Js<'a>>,
        slots: &'a [PendingSlot<'a>],
    },
    Transition {
        appears: bool,
    },
    TransitionGroup(GroupTag<'a>),
    /// A built-in component that renders only its children.
    Transparent,
}

/// The element that a `<TransitionGroup>` renders.
#[derive(Debug, Clone, Copy)]
pub(super) enum GroupTag<'a> {
    None,
    Known {
        tag: &'a Expression<'a>,
        attributes: Option<Js<'a>>,
    },
    /// Code for its start and end tags, or for the markers of a fragment.
    Unknown {
        start: Js<'a>,
        end: Js<'a>,
    },
}

/// A slot whose function gets its body in the second pass.
#[derive(Debug, Clone, Copy)]
pub(super) struct PendingSlot<'a> {
    pub function: &'a Function<'a>,
    pub children: &'a Children<'a>,
    /// The same content as vnodes, for a component that calls its slots from a render function.
    pub vnodes: Option<&'a Children<'a>>,
}

/// What is kept from entering a component until leaving it.
#[derive(Clone, Copy)]
pub(crate) struct EnteredComponent<'a> {
    pub resolved: ComponentType<'a>,
    /// The component with its content as it was written, unless it has none or is built in.
    pub copy: Option<&'a Element<'a>>,
}
