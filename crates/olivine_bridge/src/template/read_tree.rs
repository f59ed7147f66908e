//! Builds nodes from the records that JavaScript makes of them.
//!
//! Records are flat, with each node after its children, so that no depth of nesting troubles the JSON
//! parser. A child is the handle of a node that exists, or `-1 - n` for record `n` of the same request.

use olivine::template::Arena;
use olivine::template::ast::*;
use olivine::{LineIndex, Span};
use olivine_base::{limits, stack};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::options::namespace;

/// Start and end, in UTF-16 units.
type Place = Option<[u32; 2]>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ExpressionRecord {
    text: String,
    place: Place,
    #[serde(default)]
    is_static: bool,
    const_type: u8,
    /// For a compound expression: the start and the end of each identifier in `text`.
    pieces: Option<Vec<[u32; 2]>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PropRecord {
    /// A directive has modifiers, if only none. An attribute has not.
    modifiers: Option<Vec<ExpressionRecord>>,
    name: String,
    raw_name: Option<String>,
    place: Place,
    name_place: Place,
    argument: Option<ExpressionRecord>,
    value: Option<ExpressionRecord>,
    loop_head: Option<(ExpressionRecord, [Option<ExpressionRecord>; 3])>,
}

/// A new node, or the fields to change in one that exists.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NodeRecord {
    pub handle: Option<u32>,
    r#type: u32,
    place: Place,
    tag: Option<String>,
    tag_type: Option<u8>,
    ns: Option<u8>,
    text: Option<String>,
    value: Option<ExpressionRecord>,
    pub props: Option<Vec<PropRecord>>,
    children: Option<Vec<i64>>,
}

pub(super) struct TreeReader<'a, 'l> {
    arena: &'a Arena,
    lines: &'l LineIndex<'l>,
    /// The expressions that the node being edited has, by place. Those that come back unchanged keep all
    /// that is known about them.
    known: FxHashMap<Span, Vec<&'a Expression<'a>>>,
    has_changed_expression: bool,
}

impl<'a, 'l> TreeReader<'a, 'l> {
    pub fn new(arena: &'a Arena, lines: &'l LineIndex<'l>) -> Self {
        Self { arena, lines, known: FxHashMap::default(), has_changed_expression: false }
    }

    /// A whole tree, whose root is the last record.
    pub fn root(&mut self, source: &'a str, records: &[NodeRecord]) -> Result<&'a Root<'a>, String> {
        let root = &*self.arena.alloc(Root::new(source, List::default()));
        self.apply(records, |_| Some(Node::Root(root)))?;
        // The parser does the same for its own trees. The walk refuses what is past the limit on any stack.
        let (mut level, mut depth) = (vec![Node::Root(root)], 0);
        while !level.is_empty() && depth < limits::MARKUP_DEPTH {
            if !stack::has_room_for_elements(depth) {
                return Err(stack::too_deep("Elements", depth, Span::at(0)).message);
            }
            level = level.iter().filter_map(|node| node.children()).flat_map(|list| list.iter()).collect();
            depth += 1;
        }
        Ok(root)
    }

    /// Makes or edits the node of each record.
    pub fn apply(
        &mut self,
        records: &[NodeRecord],
        existing: impl Fn(u32) -> Option<Node<'a>>,
    ) -> Result<Vec<Node<'a>>, String> {
        let mut nodes: Vec<Node<'a>> = Vec::with_capacity(records.len());
        for record in records {
            let node = record
                .handle
                .map_or_else(|| self.create(record), &existing)
                .ok_or("A node of this type cannot be added to a template.")?;
            self.edit(node, record)?;
            if let Some((children, list)) = record.children.as_ref().zip(node.children()) {
                let find = |&child: &i64| {
                    u32::try_from(child).map_or_else(|_| nodes.get(!child as usize).copied(), &existing)
                };
                let children: Option<Vec<_>> = children.iter().map(find).collect();
                list.set(List::new(self.arena, &children.ok_or("A child is not a node of this template.")?));
            }
            nodes.push(node);
        }
        Ok(nodes)
    }

    fn span(&self, place: Place) -> Span {
        place.map_or(Span::default(), |[start, end]| {
            Span::new(self.lines.byte_offset(start), self.lines.byte_offset(end))
        })
    }

    fn create(&self, record: &NodeRecord) -> Option<Node<'a>> {
        let (arena, span) = (self.arena, self.span(record.place));
        Some(match record.r#type {
            1 => Node::Element(arena.alloc(Element::new(
                "",
                ElementKind::Plain,
                namespace(record.ns.unwrap_or(0)),
                span,
            ))),
            2 => Node::Text(arena.alloc(Text::new("", span))),
            3 => Node::Comment(arena.alloc(Text::new("", span))),
            5 => Node::Interpolation(
                arena.alloc(Interpolation::new(arena.alloc(Expression::code("", span)), span)),
            ),
            _ => return None,
        })
    }

    fn edit(&mut self, node: Node<'a>, record: &NodeRecord) -> Result<(), String> {
        self.known.clear();
        match (node, &record.text, &record.value) {
            (Node::Text(text) | Node::Comment(text), Some(content), _) => {
                text.content.set(self.arena.alloc_str(content))
            }
            (Node::Interpolation(interpolation), _, Some(value)) => {
                interpolation.value.set(self.expression(value))
            }
            (Node::Element(element), ..) => return self.edit_element(element, record),
            _ => {}
        }
        Ok(())
    }

    fn edit_element(&mut self, element: &Element<'a>, record: &NodeRecord) -> Result<(), String> {
        if let Some(tag) = &record.tag {
            element.tag.set(self.arena.alloc_str(tag));
        }
        if let Some(number) = record.tag_type {
            let kinds =
                [ElementKind::Plain, ElementKind::Component, ElementKind::Outlet, ElementKind::Template];
            element.kind.set(*kinds.get(usize::from(number)).ok_or("An element has an unknown `tagType`.")?);
        }
        let Some(props) = &record.props else { return Ok(()) };
        self.remember(element);
        element.props.set(List::collect(self.arena, props.iter().map(|prop| self.prop(prop))));
        // Upstream's finished code shares its expressions with the directives, so this edit would show there.
        if self.has_changed_expression && element.is_finished() {
            return Err(format!(
                "An expression of <{}> was edited after that element had been compiled.",
                element.tag.get()
            ));
        }
        Ok(())
    }

    pub fn remember(&mut self, element: &Element<'a>) {
        self.has_changed_expression = false;
        for directive in element.directives() {
            let of_loop = directive
                .loop_head
                .into_iter()
                .flat_map(|head| head.aliases.into_iter().chain([Some(head.source)]));
            for expression in [directive.argument, directive.value].into_iter().chain(of_loop).flatten() {
                self.known.entry(expression.span).or_default().push(expression);
            }
        }
    }

    fn prop(&mut self, record: &PropRecord) -> Prop<'a> {
        let (arena, span) = (self.arena, self.span(record.place));
        let name = arena.alloc_str(&record.name);
        let Some(modifiers) = &record.modifiers else {
            let value = record.value.as_ref().map(|value| self.new_expression(value));
            return Prop::Attribute(Attribute::new(
                arena.alloc(Expression::string(name, self.span(record.name_place))),
                value,
                span,
            ));
        };
        let mut directive = Directive::new(name, span);
        directive.raw_name = arena.alloc_str(record.raw_name.as_deref().unwrap_or_default());
        directive.argument = record.argument.as_ref().map(|argument| self.expression(argument));
        directive.value = record.value.as_ref().map(|value| self.expression(value));
        directive.modifiers = arena.alloc_slice_copy(
            &modifiers.iter().map(|modifier| *self.new_expression(modifier)).collect::<Vec<_>>(),
        );
        directive.loop_head = record.loop_head.as_ref().map(|(source, aliases)| {
            let aliases = aliases.each_ref().map(|alias| alias.as_ref().map(|alias| self.expression(alias)));
            &*arena.alloc(LoopHead { source: self.expression(source), aliases })
        });
        Prop::Directive(arena.alloc(directive))
    }

    pub fn expression(&mut self, record: &ExpressionRecord) -> &'a Expression<'a> {
        let new = self.new_expression(record);
        let candidates = self.known.get(&new.span).filter(|_| new.span != Span::default());
        let facts = |it: &Expression<'a>| (it.text, it.is_static, it.constancy, it.is_compound());
        let same = candidates.and_then(|known| known.iter().find(|known| facts(known) == facts(new)));
        self.has_changed_expression |= candidates.is_some() && same.is_none();
        same.copied().unwrap_or(new)
    }

    fn new_expression(&self, record: &ExpressionRecord) -> &'a Expression<'a> {
        use Constancy::*;
        let (text, span) = (self.arena.alloc_str(&record.text), self.span(record.place));
        let constancy =
            [Dynamic, SkipsPatch, Cacheable, Stringifiable][usize::from(record.const_type.min(3))];
        let simple =
            if record.is_static { Expression::string(text, span) } else { Expression::code(text, span) };
        let simple = &*self.arena.alloc(simple.with_constancy(constancy));
        let Some(pieces) = &record.pieces else { return simple };
        let units = LineIndex::new(text);
        let piece = |&[start, end]: &[u32; 2]| {
            Piece::new(
                Span::new(units.byte_offset(start), units.byte_offset(end.max(start))),
                Span::default(),
                constancy > Dynamic,
            )
        };
        // An expression with no identifiers still has to count as compound.
        let pieces: Vec<_> =
            if pieces.is_empty() { vec![piece(&[0, 0])] } else { pieces.iter().map(piece).collect() };
        self.arena.alloc(simple.with_pieces(self.arena.alloc_slice_copy(&pieces)))
    }
}
