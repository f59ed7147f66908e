//! Runs JavaScript callbacks against the native tree.
//!
//! The host is told of each node with one number. If a callback reads or edits anything, the host calls
//! back into [`access`], which finds the compilation through a scoped thread-local.

use std::cell::{OnceCell, RefCell};

use olivine::LineIndex;
use olivine::template::ast::{Directive, Element, Node};
use olivine::template::{
    Context, DirectiveOutput, DirectiveTransform, Import, NodeTransform, Runtime, TagQuestion, TagRules,
};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::json;

use super::options::flag;
use super::read_tree::{ExpressionRecord, NodeRecord, TreeReader};
use super::to_json;
use super::write_tree::{TreeWriter, as_upstream, node_type};

/// The JavaScript function behind a compilation's callbacks. It catches what they throw.
pub trait Host {
    /// Calls it with a number: [`LEAVE`], or a node that is entered. It answers 1 if it wants to leave it.
    fn signal(&self, event: u32) -> u32;
    /// Calls it with text: a digit and a tag, or the JSON of a directive.
    fn ask(&self, request: &str) -> String;
}

/// No node's reference: its type would be 15.
const LEAVE: u32 = 15;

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

type Responder<'r> = dyn FnMut(Request) -> Result<String, String> + 'r;
scoped_tls_hkt::scoped_thread_local!(static mut RESPONDER: for<'r> &'r mut Responder<'r>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Head(u32),
    Props(u32),
    Children(u32),
    IsFinished(u32),
    Write(Vec<NodeRecord>),
    Remove(u32),
    Replace(u32),
    Position,
    Assets,
    SetComponents(Vec<String>),
    SetDirectives(Vec<String>),
    SetImports(Vec<(String, String)>),
    UseHelper(String),
    ReleaseHelper(String),
    Hoist(ExpressionRecord),
    Prefix(ExpressionRecord),
}

/// Answers a request of the callback that is running, as JSON.
pub fn access(request: &str) -> Result<String, String> {
    if !RESPONDER.is_set() {
        return Err("No transform is running.".to_owned());
    }
    let request = serde_json::from_str(request)
        .map_err(|error| format!("A node has a field of the wrong type: {error}."))?;
    RESPONDER.with(|respond| respond(request))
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
    lines: OnceCell<LineIndex<'h>>,
    /// For each node that has been entered, whether the host wants to leave it.
    exits: RefCell<Vec<bool>>,
}

/// A node's handle and its type in one number.
fn reference<'a>(node: Node<'a>, context: &mut Context<'a, '_>) -> u32 {
    let node = as_upstream(node);
    context.handle(node) << 4 | node_type(node)
}

impl<'h> Callbacks<'h> {
    pub fn new(host: &'h dyn Host, source: &'h str) -> Self {
        Self { host, source, lines: OnceCell::new(), exits: RefCell::default() }
    }

    fn lines(&self) -> &LineIndex<'h> {
        self.lines.get_or_init(|| LineIndex::new(self.source))
    }

    fn with_access<R>(&self, context: &mut Context<'_, '_>, call: impl FnOnce() -> R) -> R {
        RESPONDER.set(&mut |request| self.respond(request, context), call)
    }

    fn respond<'a>(&self, request: Request, context: &mut Context<'a, '_>) -> Result<String, String> {
        let arena = context.arena();
        let find = |handle| context.node(handle).ok_or("This node belongs to another template.");
        let (writer, mut reader) = (TreeWriter::new(self.lines()), TreeReader::new(arena, self.lines()));
        let copy = |text: &String| arena.alloc_str(text);
        let done = "null".to_owned();
        Ok(match request {
            Request::Head(handle) => writer.head(find(handle)?),
            Request::Props(handle) => {
                find(handle)?.as_element().map_or(done, |element| writer.props_of(element))
            }
            Request::Children(handle) => {
                let children: Vec<_> = match find(handle)? {
                    Node::If(conditional) => conditional.branches().map(Node::Branch).collect(),
                    Node::TextRun(run) => run.parts.to_vec(),
                    node => node.children().into_iter().flat_map(|children| children.iter()).collect(),
                };
                to_json(&children.into_iter().map(|child| reference(child, context)).collect::<Vec<_>>())
            }
            Request::IsFinished(handle) => {
                find(handle)?.as_element().is_some_and(Element::is_finished).to_string()
            }
            Request::Write(records) => {
                let nodes = reader.apply(&records, |handle| context.node(handle))?;
                to_json(&nodes.into_iter().map(|node| context.handle(node)).collect::<Vec<_>>())
            }
            Request::Remove(handle) => context.remove_node(find(handle)?).to_string(),
            Request::Replace(handle) => context.replace_node(find(handle)?).to_string(),
            Request::Position => {
                let ancestors: Vec<_> = context.ancestors().take(2).collect();
                let index = ancestors.first().map_or(0, |ancestor| ancestor.1);
                let ancestors: Vec<_> =
                    ancestors.into_iter().map(|(node, _)| reference(node, context)).collect();
                json!({ "ancestors": ancestors, "index": index, "variables": context.variables() })
                    .to_string()
            }
            Request::Assets => {
                let imports: Vec<_> =
                    context.imports().iter().map(|import| (import.binding, import.path)).collect();
                json!({ "components": context.components(), "directives": context.directives(), "imports": imports }).to_string()
            }
            Request::Hoist(value) => writer.expression_alone(context.hoist(reader.expression(&value))),
            Request::Prefix(value) => {
                writer.expression_alone(context.prefix_identifiers(reader.expression(&value)))
            }
            change => {
                match change {
                    Request::SetComponents(names) => context.set_components(names.iter().map(copy)),
                    Request::SetDirectives(names) => context.set_directives(names.iter().map(copy)),
                    Request::SetImports(imports) => {
                        *context.imports() = imports
                            .iter()
                            .map(|(binding, path)| Import::new(copy(binding), copy(path)))
                            .collect()
                    }
                    Request::UseHelper(name) => context.use_helper(copy(&name)),
                    Request::ReleaseHelper(name) => context.release_helper(&name),
                    _ => {}
                }
                done
            }
        })
    }
}

impl NodeTransform for Callbacks<'_> {
    fn enter<'a>(&self, node: Node<'a>, context: &mut Context<'a, '_>) {
        let event = reference(node, context);
        let wants_exit = self.with_access(context, || self.host.signal(event)) == 1;
        if context.current_node().is_some() {
            self.exits.borrow_mut().push(wants_exit);
        }
    }

    fn exit<'a>(&self, _: Node<'a>, context: &mut Context<'a, '_>) {
        let wants_exit = self.exits.borrow_mut().pop();
        if wants_exit == Some(true) {
            self.with_access(context, || self.host.signal(LEAVE));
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
        let (owner, root) =
            (reference(Node::Element(element), context), reference(Node::Root(context.root()), context));
        let request =
            format!("[{},{owner},{root}]", TreeWriter::new(self.lines()).directive_alone(directive));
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
