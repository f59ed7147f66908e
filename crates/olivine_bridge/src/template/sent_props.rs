//! The props that the host has been sent, so that it is only sent what has changed since.
//!
//! A transform that looks ahead from the root reads props before their expressions are prefixed. When the walk reaches
//! their element, the host then keeps its objects and gives them new expressions, as the official compiler does.

use std::ops::Range;

use olivine::Span;
use olivine::template::ast::{Element, Prop};

use super::node_reply::{NodeReply, entry_of};

/// A prop, by the addresses of its parts. Those are never changed, and the arena gives no address out twice.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Addresses {
    value: usize,
    argument: usize,
    others: (Span, [usize; 3]),
}

fn address<T>(part: Option<&T>) -> usize {
    part.map_or(0, |part| std::ptr::from_ref(part).addr())
}

impl Addresses {
    fn of(prop: Prop<'_>) -> Self {
        match prop {
            Prop::Attribute(it) => Self {
                value: 0,
                argument: 0,
                others: (it.span, [address(Some(it.name)), address(it.value), 0]),
            },
            Prop::Directive(it) => Self {
                value: address(it.value),
                argument: address(it.argument),
                others: (
                    it.span,
                    [it.name.as_ptr().addr(), address(it.modifiers.first()), address(it.loop_head)],
                ),
            },
        }
    }
}

#[derive(Default)]
pub(super) struct SentProps {
    props: Vec<Addresses>,
    /// Where each element's are in `props`.
    by_handle: Vec<Option<Range<usize>>>,
}

impl SentProps {
    /// The host has edited its list, so that the indices no longer hold.
    pub fn forget(&mut self, handle: u32) {
        *entry_of(&mut self.by_handle, handle) = None;
    }

    /// Writes nothing if the host has these very props. Otherwise it writes a count, and then for each prop 0 and the
    /// prop, or a number for one that the host has: its index plus one, above a bit each for a value and an argument
    /// that follow.
    pub fn write(&mut self, handle: u32, element: &Element<'_>, reply: &mut NodeReply<'_>) {
        let range = entry_of(&mut self.by_handle, handle);
        let start = self.props.len();
        self.props.extend(element.props.iter().map(Addresses::of));
        let (earlier, current) = self.props.split_at(start);
        let known = range.clone().map(|range| &earlier[range]);
        if known == Some(current) {
            return self.props.truncate(start);
        }
        *range = Some(start..self.props.len());

        reply.fields.number(current.len());
        let (known, mut next) = (known.unwrap_or_default(), 0);
        for (prop, new) in element.props.iter().zip(current) {
            let Some(skipped) = known[next..].iter().position(|old| old.others == new.others) else {
                reply.fields.number(0);
                reply.prop(prop);
                continue;
            };
            next += skipped + 1;
            let old = known[next - 1];
            let (has_value, has_argument) = (old.value != new.value, old.argument != new.argument);
            reply.fields.number(next << 2 | usize::from(has_argument) << 1 | usize::from(has_value));
            if let Prop::Directive(directive) = prop {
                has_value.then(|| reply.expression(directive.value));
                has_argument.then(|| reply.expression(directive.argument));
            }
        }
    }
}
