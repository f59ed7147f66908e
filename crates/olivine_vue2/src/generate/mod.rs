//! The third stage: writes the render function.
//!
//! An element with several structural directives passes through [`Generator::element`] once for each of
//! them, outermost first; its `*_PROCESSED` flags say which have been written.

mod data;
mod directives;
mod events;
mod server;
mod slots;

use olivine_base::text::{camelize, capitalize, push_number, push_quoted};
use olivine_base::{Span, limits};

use crate::hooks::Hooks;
use crate::message::excerpt;
use crate::options::Options;
use crate::tree::Tree;
use crate::tree::{Element, ElementId, Flags, Node, Text};

/// The bodies of a template's functions.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// The body of `render`.
    pub render: String,
    /// The bodies of the functions that `_m(index)` calls.
    pub static_render_fns: Vec<String>,
    /// Which code each node became, if [`Options::regions`] asks. Inner regions come before outer ones.
    /// The server variant has none for what it writes as strings.
    pub regions: Vec<Region>,
}

/// The code that one node became.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// The index of the static function that holds the code, or `None` for `render`.
    pub function: Option<usize>,
    /// The place in that function's body.
    pub generated: Span,
    /// The place in the source.
    pub source: Span,
}

const BODY_START: &str = "with(this){return ";

/// Writes the code for an optimised tree. It also compiles the directives, which changes the tree, so a
/// tree can be generated once.
pub fn generate<'a>(tree: &mut Tree<'a>, options: &Options, hooks: &mut dyn Hooks<'a>) -> Code {
    let root = tree.usable_root();
    let capacity = root.map_or(0, |root| tree[root].origin.span.range().len() * 5 / 4);
    let code = Generator::new(tree, options, hooks, capacity).functions(root, options.ssr);
    if tree.is_abandoned() { Generator::new(tree, options, hooks, 0).functions(None, false) } else { code }
}

struct Generator<'g, 'a> {
    tree: &'g mut Tree<'a>,
    options: &'g Options,
    hooks: &'g mut dyn Hooks<'a>,
    out: String,
    static_render_fns: Vec<String>,
    static_bytes: usize,
    regions: Vec<Region>,
    once_count: u32,
    in_v_pre: bool,
    /// How many components have been given stable slots with no hash.
    unhashed_slots: usize,
    /// An earlier branch of a `v-if` around this place has such a component.
    follows_unhashed_slots: bool,
}

/// A way to write an element.
type Writer<'g, 'a> = fn(&mut Generator<'g, 'a>, ElementId);

/// A place in the output to come back to.
#[derive(Clone, Copy)]
struct Mark {
    out: usize,
    regions: usize,
}

impl<'g, 'a> Generator<'g, 'a> {
    fn new(
        tree: &'g mut Tree<'a>,
        options: &'g Options,
        hooks: &'g mut dyn Hooks<'a>,
        capacity: usize,
    ) -> Self {
        Self {
            tree,
            options,
            hooks,
            out: String::with_capacity(capacity + 64),
            static_render_fns: Vec::new(),
            static_bytes: 0,
            regions: Vec::new(),
            once_count: 0,
            in_v_pre: false,
            unhashed_slots: 0,
            follows_unhashed_slots: false,
        }
    }

    fn functions(mut self, root: Option<ElementId>, for_server: bool) -> Code {
        self.out.push_str(BODY_START);
        match root {
            None => self.out.push_str("_c(\"div\")"),
            Some(root) if for_server => self.server_element(root),
            Some(root) if self.tree[root].tag == "script" => self.out.push_str("null"),
            Some(root) => self.element(root),
        }
        self.out.push('}');
        root.inspect(|&root| _ = self.must_stop(root));
        Code { render: self.out, static_render_fns: self.static_render_fns, regions: self.regions }
    }

    /// Enforces the limit on output, which a key that many `v-once` elements repeat can reach.
    fn must_stop(&mut self, id: ElementId) -> bool {
        if self.out.len() + self.static_bytes > limits::OUTPUT_BYTES {
            self.tree.abandon(limits::output_too_large(self.tree[id].origin.span));
        }
        self.tree.is_abandoned()
    }

    fn mark(&self) -> Mark {
        Mark { out: self.out.len(), regions: self.regions.len() }
    }

    fn record_region(&mut self, start: usize, source: Span) {
        if self.options.regions {
            self.regions.push(Region { function: None, generated: Span::of(start..self.out.len()), source });
        }
    }

    /// Follows code that has moved from `from` to `to`, where `regions` are the ones inside it.
    fn move_regions(regions: &mut [Region], from: usize, to: usize, function: Option<usize>) {
        for region in regions.iter_mut().filter(|region| region.function.is_none()) {
            let range = region.generated.range();
            *region = Region {
                function,
                generated: Span::of(range.start - from + to..range.end - from + to),
                ..*region
            };
        }
    }

    /// Runs `second` before `first`, and leaves their code in the order of their names. The order of
    /// running decides the numbers of static functions.
    fn in_reverse(&mut self, first: impl FnOnce(&mut Self), second: impl FnOnce(&mut Self)) {
        let start = self.mark();
        second(self);
        let (code, regions_end) = (self.out.split_off(start.out), self.regions.len());
        first(self);
        Self::move_regions(&mut self.regions[start.regions..regions_end], start.out, self.out.len(), None);
        self.out.push_str(&code);
    }

    /// Puts a hook's code in the place of all that was written since `start`.
    fn replace_since(&mut self, start: Mark, code: Option<String>) {
        if let Some(code) = code {
            self.out.replace_range(start.out.., &code);
            self.regions.truncate(start.regions);
        }
    }

    fn element(&mut self, id: ElementId) {
        if self.must_stop(id) {
            return;
        }
        if self.tree[id].parent.is_some_and(|parent| self.tree[parent].is(Flags::PRE)) {
            self.tree[id].flags |= Flags::PRE;
        }
        let (element, start) = (&self.tree[id], self.mark());
        if element.is(Flags::STATIC_ROOT) && !element.is(Flags::STATIC_PROCESSED) {
            self.static_tree(id);
        } else if element.is(Flags::ONCE) && !element.is(Flags::ONCE_PROCESSED) {
            self.once(id);
        } else if has_pending_loop(element) {
            self.for_loop(id, "_l", Self::element);
        } else if has_pending_condition(element) {
            self.branches(id, "_e()", Self::client_branch);
        } else if element.tag == "template" && element.slot_target.is_none() && !self.in_v_pre {
            self.children_or(id, "void 0", Self::element);
        } else if element.tag == "slot" {
            self.slot_outlet(id);
        } else {
            self.create_element(id);
            let code = self.hooks.transform_code(self.tree, id, &self.out[start.out..]);
            self.replace_since(start, code);
        }
        self.record_region(start.out, self.tree[id].origin.span);
    }

    /// `_c(tag, data, children, normalization)`
    fn create_element(&mut self, id: ElementId) {
        let children = |this: &mut Self| {
            if !this.tree[id].is(Flags::INLINE_TEMPLATE) {
                this.children_arguments(id, Self::element);
            }
        };
        let element = &self.tree[id];
        if let Some(component) = element.component {
            push!(self.out, "_c(", component, ",");
            self.in_reverse(|this| this.data(id), children);
        } else {
            let has_data =
                !element.is(Flags::PLAIN) || (element.is(Flags::PRE) && element.may_be_component());
            match self.setup_binding(element) {
                Some(name) => push!(self.out, "_c(", name),
                None => push!(self.out, "_c('", element.tag, "'"),
            }
            if has_data {
                self.out.push(',');
                self.data(id);
            }
            children(self);
        }
        self.out.push(')');
    }

    /// The name from `<script setup>` that a tag refers to.
    fn setup_binding(&self, element: &Element) -> Option<&'g str> {
        let bindings = &self.options.bindings;
        if bindings.is_empty() || !element.may_be_component() {
            return None;
        }
        let camel = camelize(element.tag);
        let found = [element.tag, &camel, &capitalize(&camel)].map(|name| bindings.get_key_value(name));
        found.into_iter().flatten().min_by_key(|&(_, kind)| kind).map(|(name, _)| name.as_str())
    }

    /// Moves an element into a function of its own, whose result the runtime keeps.
    fn static_tree(&mut self, id: ElementId) {
        self.tree[id].flags |= Flags::STATIC_PROCESSED;
        let (start, was_in_v_pre) = (self.mark(), self.in_v_pre);
        self.in_v_pre |= self.tree[id].is(Flags::PRE);
        self.element(id);
        self.in_v_pre = was_in_v_pre;

        let (body, index) =
            ([BODY_START, &self.out[start.out..], "}"].concat(), self.static_render_fns.len());
        Self::move_regions(&mut self.regions[start.regions..], start.out, BODY_START.len(), Some(index));
        self.static_bytes += body.len();
        self.static_render_fns.push(body);
        self.out.truncate(start.out);
        self.out.push_str("_m(");
        push_number(&mut self.out, index);
        self.out.push_str(if self.tree[id].is(Flags::STATIC_IN_FOR) { ",true)" } else { ")" });
    }

    fn once(&mut self, id: ElementId) {
        self.tree[id].flags |= Flags::ONCE_PROCESSED;
        if has_pending_condition(&self.tree[id]) {
            return self.branches(id, "_e()", Self::client_branch);
        }
        if !self.tree[id].is(Flags::STATIC_IN_FOR) {
            return self.static_tree(id);
        }
        // Inside a loop there is one copy for each item, told apart by the item's key.
        let item = self.tree.ancestors(id).find(|parent| parent.active_loop().is_some());
        let Some(key) = item.and_then(|item| item.key) else {
            self.tree
                .error("v-once needs a key on the v-for around it.", self.tree[id].origin_of(&["v-once"]));
            return self.element(id);
        };
        self.out.push_str("_o(");
        self.element(id);
        self.out.push(',');
        push_number(&mut self.out, self.once_count);
        self.once_count += 1;
        push!(self.out, ",", key, ")");
    }

    fn client_branch(&mut self, id: ElementId) {
        if self.tree[id].is(Flags::ONCE) { self.once(id) } else { self.element(id) }
    }

    /// `(a)?first:(b)?second:otherwise`
    fn branches(&mut self, id: ElementId, otherwise: &str, write: Writer<'g, 'a>) {
        self.tree[id].flags |= Flags::IF_PROCESSED;
        let (unhashed_before, followed) = (self.unhashed_slots, self.follows_unhashed_slots);
        for branch in self.tree[id].links.branches.clone() {
            if let Some(condition) = branch.condition {
                push!(self.out, "(", condition, ")?");
            }
            let start = self.out.len();
            self.follows_unhashed_slots |= self.unhashed_slots > unhashed_before;
            write(self, branch.block);
            self.follows_unhashed_slots = followed;
            // The server variant writes nothing for an empty `<template>`, and `?:` needs an operand.
            if self.out.len() == start {
                self.out.push_str("void 0");
            }
            if branch.condition.is_none() {
                return;
            }
            self.out.push(':');
        }
        self.out.push_str(otherwise);
    }

    /// `_l((source),function(alias){return item})`
    fn for_loop(&mut self, id: ElementId, helper: &str, write: Writer<'g, 'a>) {
        let element = &mut self.tree[id];
        element.flags |= Flags::FOR_PROCESSED;
        let Some(for_loop) = element.active_loop().copied() else { return };
        if element.may_be_component() && element.key.is_none() && !matches!(element.tag, "slot" | "template")
        {
            let (tag, origin) = (excerpt(element.tag), element.origin_of(&["v-for"]));
            self.tree.tip(format!("Give <{tag}> a key, so that v-for can tell its instances apart."), origin);
        }
        push!(self.out, helper, "((", for_loop.source, "),function(", for_loop.alias);
        for name in for_loop.iterators.into_iter().flatten().filter(|name| !name.is_empty()) {
            push!(self.out, ",", name);
        }
        self.out.push_str("){return ");
        write(self, id);
        self.out.push_str("})");
    }

    /// The child, if it is the only one and a `v-for`: the list that it gives needs no array around it.
    fn lone_loop(&self, id: ElementId) -> Option<ElementId> {
        let [Node::Element(child)] = self.tree[id].links.children[..] else { return None };
        let element = &self.tree[child];
        (element.active_loop().is_some() && !matches!(element.tag, "template" | "slot")).then_some(child)
    }

    /// The list of an element's children, or `none`.
    fn children_or(&mut self, id: ElementId, none: &str, write: Writer<'g, 'a>) {
        if self.tree[id].links.children.is_empty() {
            return self.out.push_str(none);
        }
        if let Some(child) = self.lone_loop(id) {
            return write(self, child);
        }
        self.out.push('[');
        // A hook may add or remove children on the way.
        let mut index = 0;
        while let Some(&child) = self.tree[id].links.children.get(index) {
            if index > 0 {
                self.out.push(',');
            }
            match child {
                Node::Element(child) => write(self, child),
                Node::Text(text) => self.text(text),
            }
            index += 1;
        }
        self.out.push(']');
    }

    /// The last arguments of `_c`: the children, and how much flattening the runtime has to do on them.
    fn children_arguments(&mut self, id: ElementId, write: Writer<'g, 'a>) {
        let (tree, children) = (&*self.tree, &self.tree[id].links.children);
        if children.is_empty() {
            return;
        }
        let level = |id: ElementId| match &tree[id] {
            element if element.for_loop.is_some() || matches!(element.tag, "template" | "slot") => 2,
            element => usize::from(element.may_be_component()),
        };
        let chain_level = |id: ElementId| {
            tree[id].links.branches.iter().map(|branch| level(branch.block)).fold(level(id), usize::max)
        };
        let normalization = match self.lone_loop(id) {
            Some(child) => [",0", ",1"][usize::from(tree[child].may_be_component())],
            None => ["", ",1", ",2"]
                [children.iter().filter_map(Node::element).map(chain_level).max().unwrap_or(0)],
        };
        self.out.push(',');
        self.children_or(id, "", write);
        self.out.push_str(normalization);
    }

    fn text(&mut self, text: Text) {
        let start = self.out.len();
        self.out.push_str(if text.is_comment { "_e(" } else { "_v(" });
        match text.expression {
            Some(code) => self.out.push_str(code),
            None if text.is_comment || text.text.is_ascii() => push_quoted(&mut self.out, text.text),
            None => push_code(&mut self.out, self.tree.quoted(text.text)),
        }
        self.out.push(')');
        self.record_region(start, text.origin.span);
    }
}

fn has_pending_loop(element: &Element) -> bool {
    element.active_loop().is_some() && !element.is(Flags::FOR_PROCESSED)
}

fn has_pending_condition(element: &Element) -> bool {
    element.condition.is_some() && !element.is(Flags::IF_PROCESSED)
}

/// Appends code, escaping the two line breaks that old engines refuse inside a string.
fn push_code(out: &mut String, code: &str) {
    if code.is_ascii() {
        out.push_str(code);
    } else {
        out.push_str(&code.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029"));
    }
}
