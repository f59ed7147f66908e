//! Runs JavaScript callbacks against the native tree.
//!
//! The host is told of each node with one number. It calls back into [`read`] for what a callback looks at, and
//! into [`access`] only if one has changed something. Both find the compilation through a scoped thread-local.

use std::cell::{Cell, OnceCell, RefCell};

use olivine::LineIndex;
use olivine::template::ast::{Directive, Element, Node, Prop};
use olivine::template::{
    Context, DirectiveOutput, DirectiveTransform, Import, NodeTransform, Runtime, TagQuestion, TagRules,
};
use olivine_template::internal::{helper_counts, set_helper_counts};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::node_reply::{NodeReply, entry_of};
use super::options::flag;
use super::read_tree::{ExpressionRecord, NodeRecord, TreeReader};
use super::sent_props::SentProps;
use super::to_json;
use super::write_tree::{as_upstream, node_type};
use crate::bindings;
use crate::reply::Reply;
use crate::request::Request;

/// The JavaScript function behind a compilation's callbacks. It catches what they throw.
pub trait Host {
    /// Calls it with a number: [`LEAVE`], or a node that is entered. It answers 1 if it wants to leave it.
    fn signal(&self, event: u32) -> u32;
    /// Calls it with text: a digit and a tag, or a `v`, an element and one of its directives.
    fn ask(&self, request: &str) -> String;
}

/// No node's reference: its type would be 15.
const LEAVE: u32 = 15;
/// Between a reference's type and its handle. What it says depends on the message.
const FREE_BIT: u32 = 16;
const HANDLE_SHIFT: u32 = 5;

const QUESTIONS: [TagQuestion; 5] = [
    TagQuestion::IsCustomElement,
    TagQuestion::IsNative,
    TagQuestion::IsVoid,
    TagQuestion::IsPre,
    TagQuestion::DropsFirstNewline,
];

/// The host's predicates for tags. Each is asked about a tag once.
pub struct HostTags<'h> {
    host: &'h dyn Host,
    /// The bits of the questions that it answers. The sixth is the first, asked after parsing.
    bits: u32,
    first: usize,
    answers: RefCell<[FxHashMap<String, bool>; QUESTIONS.len()]>,
}

impl<'h> HostTags<'h> {
    /// The predicates that the `flags` of `EncodedOptions` announce for the parser.
    pub fn new(host: &'h dyn Host, flags: u32) -> Self {
        Self {
            host,
            bits: flags >> flag::TAG_QUESTIONS.trailing_zeros(),
            first: 0,
            answers: RefCell::default(),
        }
    }

    /// A tree may have been parsed with other options than it is compiled with.
    pub(super) fn after_parsing(host: &'h dyn Host, flags: u32) -> Self {
        Self {
            bits: u32::from(flags & flag::CUSTOM_ELEMENTS_AFTER_PARSING != 0),
            first: QUESTIONS.len(),
            ..Self::new(host, 0)
        }
    }
}

impl TagRules for HostTags<'_> {
    fn answer(&self, question: TagQuestion, tag: &str) -> Option<bool> {
        let index = QUESTIONS
            .iter()
            .position(|&known| known == question)
            .filter(|index| self.bits >> index & 1 == 1)?;
        let known = self.answers.borrow()[index].get(tag).copied();
        known.or_else(|| {
            let answer = !self.host.ask(&format!("{}{tag}", self.first + index)).is_empty();
            self.answers.borrow_mut()[index].insert(tag.to_owned(), answer);
            Some(answer)
        })
    }
}

type Responder<'r> = dyn FnMut(Call) -> Result<String, String> + 'r;
scoped_tls_hkt::scoped_thread_local!(static mut RESPONDER: for<'r> &'r mut Responder<'r>);

/// What can be read. `Part` in `js/compiler-dom/callbacks/node-reply.ts` has the same order.
#[derive(Clone, Copy)]
enum Part {
    Head,
    Props,
    Children,
    /// The expression of an interpolation.
    Value,
    IsFinished,
    Position,
    /// The components, directives and imports that the host has not seen.
    NewAssets,
    Helpers,
    Bindings,
}

/// What can be changed, with the fields of its request. `Change` in `js/compiler-dom/callbacks/compiler.ts` has the
/// same order.
#[derive(Clone, Copy)]
enum Change {
    /// The JSON of some [`NodeRecord`]s.
    Write,
    /// A handle.
    Remove,
    /// A handle.
    Replace,
    /// The lists of components and of directives.
    SetNames,
    /// An index, and the binding and the path of each import from there on.
    SetImports,
    /// The name and the count of each.
    SetHelpers,
    /// A name, without its length.
    UseHelper,
    ReleaseHelper,
    /// The JSON of an [`ExpressionRecord`].
    Hoist,
    Prefix,
}

enum Call<'r> {
    Read(Part, u32),
    Change(Change, Request<'r>),
}

fn respond(call: Call) -> Result<String, String> {
    if !RESPONDER.is_set() {
        return Err("No transform is running.".to_owned());
    }
    RESPONDER.with(|respond| respond(call))
}

/// Gives the running callback a part of a node, or of the context. `what` is a handle, then four bits of part.
pub fn read(what: u32) -> Result<String, String> {
    use Part::*;
    let parts = [Head, Props, Children, Value, IsFinished, Position, NewAssets, Helpers, Bindings];
    respond(Call::Read(*parts.get(what as usize & 15).ok_or("There is no such part.")?, what >> 4))
}

/// Makes a change for the running callback. `request` has its number, and then its fields.
pub fn access(request: &str) -> Result<String, String> {
    use Change::*;
    let changes =
        [Write, Remove, Replace, SetNames, SetImports, SetHelpers, UseHelper, ReleaseHelper, Hoist, Prefix];
    let mut request = Request(request);
    respond(Call::Change(*changes.get(request.number() as usize).ok_or("There is no such change.")?, request))
}

fn read_records<T: DeserializeOwned>(request: Request) -> Result<T, String> {
    serde_json::from_str(request.0).map_err(|error| format!("A node has a field of the wrong type: {error}."))
}

/// What a directive transform returned.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct DirectiveRecord {
    props: Vec<(ExpressionRecord, ExpressionRecord)>,
    /// The helper to import, or an empty string to look the directive up by its name.
    runtime: Option<String>,
    tag_parts: Vec<ExpressionRecord>,
}

pub(super) struct Callbacks<'h> {
    host: &'h dyn Host,
    source: &'h str,
    /// With directive transforms alone, the host is only told of roots.
    sees_every_node: bool,
    lines: OnceCell<LineIndex<'h>>,
    /// For each node that has been entered, whether the host wants to leave it.
    exits: RefCell<Vec<bool>>,
    /// For each handle, whether the host has been sent that node's head.
    has_head: RefCell<Vec<bool>>,
    sent_props: RefCell<SentProps>,
    /// How many of the imports the host has.
    known_imports: Cell<usize>,
}

/// A node's handle, a free bit and its type, in one number.
fn reference<'a>(node: Node<'a>, context: &mut Context<'a, '_>) -> u32 {
    let node = as_upstream(node);
    context.handle(node) << HANDLE_SHIFT | node_type(node)
}

fn find<'a>(handle: u32, context: &Context<'a, '_>) -> Result<Node<'a>, &'static str> {
    context.node(handle).ok_or("This node belongs to another template.")
}

impl<'h> Callbacks<'h> {
    pub fn new(host: &'h dyn Host, source: &'h str, sees_every_node: bool) -> Self {
        Self {
            host,
            source,
            sees_every_node,
            lines: OnceCell::new(),
            exits: RefCell::new(Vec::with_capacity(32)),
            has_head: RefCell::default(),
            sent_props: RefCell::default(),
            known_imports: Cell::new(0),
        }
    }

    fn lines(&self) -> &LineIndex<'h> {
        self.lines.get_or_init(|| LineIndex::new(self.source))
    }

    fn with_access<R>(&self, context: &mut Context<'_, '_>, call: impl FnOnce() -> R) -> R {
        let mut respond = |call: Call| match call {
            Call::Read(part, handle) => self.read(part, handle, context),
            Call::Change(change, request) => self.change(change, request, context),
        };
        RESPONDER.set(&mut respond, call)
    }

    /// `event`, with the free bit set if there are [new assets](Part::NewAssets).
    fn with_news(&self, event: u32, context: &mut Context<'_, '_>) -> u32 {
        let has_news = !context.components().is_empty()
            || !context.directives().is_empty()
            || context.imports().len() > self.known_imports.get();
        if has_news { event | FREE_BIT } else { event }
    }

    fn signal(&self, event: u32, context: &mut Context<'_, '_>) -> u32 {
        let event = self.with_news(event, context);
        self.with_access(context, || self.host.signal(event))
    }

    /// Whether the head of a node is still to be sent. From now on it is not.
    fn introduce(&self, handle: u32) -> bool {
        !std::mem::replace(entry_of(&mut self.has_head.borrow_mut(), handle), true)
    }

    /// Whoever reads a list of children goes on to read their tags, so a new element brings its head, and says
    /// so with the free bit.
    fn write_children<'a>(
        &self,
        children: impl ExactSizeIterator<Item = Node<'a>>,
        reply: &mut NodeReply<'_>,
        context: &mut Context<'a, '_>,
    ) {
        reply.fields.number(children.len());
        for child in children {
            let reference = reference(child, context);
            let brings_head = child.as_element().is_some() && self.introduce(reference >> HANDLE_SHIFT);
            reply.fields.number((reference | if brings_head { FREE_BIT } else { 0 }) as usize);
            if brings_head {
                reply.head(child);
            }
        }
    }

    /// The host keeps the components and directives that it has read, and gives them back as it leaves the root.
    /// So its edits to them need not cross one by one.
    fn hand_over_assets(&self, reply: &mut Reply, context: &mut Context<'_, '_>) {
        reply.texts(context.components());
        reply.texts(context.directives());
        context.set_components([]);
        context.set_directives([]);
        let imports = context.imports();
        let new = imports.get(self.known_imports.replace(imports.len())..).unwrap_or_default();
        reply.number(new.len());
        new.iter().flat_map(|import| [import.binding, import.path]).for_each(|text| reply.text(text));
    }

    fn read(&self, part: Part, handle: u32, context: &mut Context<'_, '_>) -> Result<String, String> {
        let (node, mut reply) = (find(handle, context)?, NodeReply::new(self.lines()));
        match (part, node) {
            (Part::Head, _) => {
                self.introduce(handle);
                reply.head(node);
            }
            (Part::Props, Node::Element(element)) => {
                self.sent_props.borrow_mut().write(handle, element, &mut reply)
            }
            (Part::Value, Node::Interpolation(interpolation)) => {
                reply.expression(Some(interpolation.value.get()))
            }
            (Part::Props | Part::Value, _) => return Err("This node has no such field.".to_owned()),
            (Part::Children, _) => match node.children() {
                Some(children) => self.write_children(children.iter(), &mut reply, context),
                None => {
                    let children = match node {
                        Node::If(conditional) => conditional.branches().map(Node::Branch).collect(),
                        Node::TextRun(run) => run.parts.to_vec(),
                        _ => Vec::new(),
                    };
                    self.write_children(children.into_iter(), &mut reply, context);
                }
            },
            (Part::IsFinished, _) => {
                reply.fields.number(node.as_element().is_some_and(Element::is_finished).into())
            }
            (Part::Position, _) => {
                let ancestors: Vec<_> = context.ancestors().take(2).collect();
                reply.fields.number(ancestors.first().map_or(0, |ancestor| ancestor.1));
                self.write_children(ancestors.into_iter().map(|(node, _)| node), &mut reply, context);
                reply.fields.texts(context.variables());
            }
            (Part::NewAssets, _) => self.hand_over_assets(&mut reply.fields, context),
            (Part::Bindings, _) => {
                bindings::write(context.options().bindings.unwrap_or(&Default::default()), &mut reply.fields)
            }
            (Part::Helpers, _) => {
                reply.fields.number(helper_counts(context).len());
                for (name, count) in helper_counts(context) {
                    reply.fields.text(name);
                    reply.fields.number(count as usize);
                }
            }
        }
        Ok(reply.finish())
    }

    fn change(
        &self,
        change: Change,
        mut request: Request,
        context: &mut Context<'_, '_>,
    ) -> Result<String, String> {
        let arena = context.arena();
        let reader = || TreeReader::new(arena, self.lines());
        let copy = |text| arena.alloc_str(text);
        let reply_with = |expression| {
            let mut reply = NodeReply::new(self.lines());
            reply.expression(Some(expression));
            Ok(reply.finish())
        };
        match change {
            Change::Write => {
                let records: Vec<NodeRecord> = read_records(request)?;
                let edited = records.iter().filter(|record| record.props.is_some());
                edited
                    .filter_map(|record| record.handle)
                    .for_each(|it| self.sent_props.borrow_mut().forget(it));
                let nodes = reader().apply(&records, |handle| context.node(handle))?;
                return Ok(to_json(&nodes.into_iter().map(|node| context.handle(node)).collect::<Vec<_>>()));
            }
            Change::Remove => return Ok(context.remove_node(find(request.number(), context)?).to_string()),
            Change::Replace => return Ok(context.replace_node(find(request.number(), context)?).to_string()),
            Change::Hoist => return reply_with(context.hoist(reader().expression(&read_records(request)?))),
            Change::Prefix => {
                return reply_with(context.prefix_identifiers(reader().expression(&read_records(request)?)));
            }
            Change::SetNames => {
                context.set_components((0..request.number()).map(|_| copy(request.text())));
                context.set_directives((0..request.number()).map(|_| copy(request.text())));
            }
            Change::SetImports => {
                let imports = context.imports();
                imports.truncate(request.number() as usize);
                imports.extend(request.until_end(|it| Import::new(copy(it.text()), copy(it.text()))));
                self.known_imports.set(imports.len());
            }
            Change::SetHelpers => {
                set_helper_counts(context, request.until_end(|it| (copy(it.text()), it.number())))
            }
            Change::UseHelper => context.use_helper(copy(request.0)),
            Change::ReleaseHelper => context.release_helper(request.0),
        }
        Ok(String::new())
    }
}

impl NodeTransform for Callbacks<'_> {
    fn enter<'a>(&self, node: Node<'a>, context: &mut Context<'a, '_>) {
        let is_seen = self.sees_every_node || matches!(node, Node::Root(_));
        let wants_exit = is_seen && self.signal(reference(node, context), context) == 1;
        if context.current_node().is_some() {
            self.exits.borrow_mut().push(wants_exit);
        }
    }

    fn exit<'a>(&self, _: Node<'a>, context: &mut Context<'a, '_>) {
        let wants_exit = self.exits.borrow_mut().pop();
        if wants_exit == Some(true) {
            self.signal(LEAVE, context);
        }
    }
}

impl DirectiveTransform for Callbacks<'_> {
    fn transform<'a>(
        &self,
        directive: &'a Directive<'a>,
        element: &'a Element<'a>,
        context: &mut Context<'a, '_>,
    ) -> DirectiveOutput<'a> {
        let mut request = NodeReply::new(self.lines());
        request.fields.number(self.with_news(reference(Node::Element(element), context), context) as usize);
        request.prop(Prop::Directive(directive));
        let request = ["v", &request.finish()].concat();
        // Once a callback has thrown, the host answers nothing, and the output is discarded.
        let record: DirectiveRecord =
            serde_json::from_str(&self.with_access(context, || self.host.ask(&request))).unwrap_or_default();
        let mut reader = TreeReader::new(context.arena(), self.lines());
        reader.remember(element);
        let mut output = DirectiveOutput::default();
        output.props = record
            .props
            .iter()
            .map(|(key, value)| (reader.expression(key), reader.expression(value)))
            .collect();
        output.server_tag_parts = record.tag_parts.iter().map(|part| reader.expression(part)).collect();
        output.runtime = match record.runtime.as_deref() {
            None => Runtime::None,
            Some("") => Runtime::Resolved,
            Some(name) => Runtime::Imported(context.arena().alloc_str(name)),
        };
        output
    }
}
