//! The variables and the properties that the expressions of an effect read.
//! Official: `analyzeExpressions`.

use std::cell::Cell;

use olivine_base::Span;
use olivine_js::constant::Value as Constant;
use olivine_js::expression::Access;
use olivine_js::is_allowed_global;
use olivine_js::tree::ast::{Expression as Js, LogicalOperator};
use olivine_js::tree::{self, Node, is_in_chain, object_of};
use rustc_hash::FxHashSet;

use crate::arena::{ArenaExt, ArenaVec};
use crate::bindings::BindingType;
use crate::names::NameSet;
use crate::vapor::value::{Form, Value, Values};

/// How many reads may be compared for one effect. After that every repeated variable is copied, which is as right.
const MOST_COMPARISONS: usize = 1 << 20;

/// A variable, or a property that is one step from a variable.
pub(super) struct Path<'a> {
    pub text: &'a str,
    pub count: usize,
    pub is_variable: bool,
    /// It is neither written to nor a global.
    pub can_be_copied: bool,
    /// Each read of it is after a test of its object, which a copy would come before.
    pub is_guarded: bool,
    /// Each read of it is behind some condition, and throws if its object is missing.
    pub is_conditional: bool,
    /// The indices of the expressions that read it.
    pub readers: ArenaVec<'a, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Read {
    pub path: usize,
    pub span: Span,
}

pub(super) struct Reads<'a> {
    pub paths: ArenaVec<'a, Path<'a>>,
    texts: NameSet<'a>,
    all: ArenaVec<'a, Read>,
    /// Where the reads of each expression start.
    starts: ArenaVec<'a, usize>,
    comparisons: Cell<usize>,
}

struct Finder<'f, 'a, 'o> {
    maker: Values<'a, 'o>,
    reads: &'f mut Reads<'a>,
    value: &'a Value<'a>,
    /// The property that is being read, in a standard spelling.
    spelling: &'f mut String,
    /// Whether that can be worked out before the expression.
    is_movable: bool,
}

impl<'a> Reads<'a> {
    pub fn of(maker: Values<'a, '_>, values: &[&'a Value<'a>]) -> Self {
        let (arena, count) = (maker.arena, values.len());
        let mut reads = Self {
            paths: arena.vec(count * 2),
            texts: NameSet::default(),
            all: arena.vec(count * 2),
            starts: arena.vec(count),
            comparisons: Cell::new(0),
        };
        let mut spelling = String::new();
        for &value in values {
            reads.starts.push(reads.all.len());
            let mut finder =
                Finder { maker, reads: &mut reads, value, spelling: &mut spelling, is_movable: true };
            if let Form::Name = value.form {
                finder.add(value.text, Span::default(), true, 1);
            } else if let Some(code) = maker.tree(value) {
                tree::walk(arena, code, &mut |node, ancestors| finder.visit(node, ancestors));
            }
        }
        for written in
            values.iter().flat_map(|value| value.identifiers()).filter(|it| it.access != Access::Read)
        {
            reads
                .texts
                .position(written.name)
                .into_iter()
                .for_each(|index| reads.paths[index].can_be_copied = false);
        }
        reads
    }

    /// The reads of one expression.
    pub fn by(&self, index: usize) -> &[Read] {
        &self.all[self.starts[index]..self.starts.get(index + 1).copied().unwrap_or(self.all.len())]
    }

    /// A variable is not worth a copy if its readers seem to be one expression, which gets a copy as a whole.
    pub fn deserves_copy(&self, variable: usize) -> bool {
        let readers = &self.paths[variable].readers;
        let (first, mut lists) = (self.by(readers[0]), readers.iter().map(|&index| self.by(index)));
        self.comparisons.set(
            self.comparisons.get() + lists.clone().map(|list| list.len().max(first.len())).sum::<usize>(),
        );
        if self.comparisons.get() > MOST_COMPARISONS
            || lists.clone().all(|list| list.len() == 1)
            || lists.clone().any(|list| list.iter().filter(|read| read.path == variable).nth(1).is_some())
        {
            return true;
        }
        if lists.clone().all(|list| list.len() == first.len()) {
            return lists.any(|list| list.iter().zip(first).any(|(a, b)| a.path != b.path));
        }
        !lists.filter(|list| list.len() != first.len()).any(|list| {
            let (longer, shorter) = if list.len() > first.len() { (list, first) } else { (first, list) };
            if shorter.len() <= 8 {
                return longer.iter().all(|read| shorter.iter().any(|it| it.path == read.path));
            }
            let paths: FxHashSet<_> = shorter.iter().map(|read| read.path).collect();
            longer.iter().all(|read| paths.contains(&read.path))
        })
    }
}

fn is_member(node: &Node<'_>) -> bool {
    object_of(*node).is_some() || matches!(node, Node::TSNonNullExpression(_))
}

fn is_write(node: &Node<'_>) -> bool {
    matches!(node, Node::AssignmentExpression(_) | Node::UpdateExpression(_))
}

impl<'a> Finder<'_, 'a, '_> {
    fn add(&mut self, text: &'a str, span: Span, is_variable: bool, count: usize) -> &mut Path<'a> {
        let reads = &mut *self.reads;
        let index = reads.texts.position(text).unwrap_or_else(|| {
            let (can_be_copied, readers) = (!is_allowed_global(text), self.maker.arena.vec(2));
            reads.texts.insert(text);
            reads.paths.push(Path {
                text,
                count: 0,
                is_variable,
                can_be_copied,
                is_guarded: !is_variable,
                is_conditional: !is_variable,
                readers,
            });
            reads.paths.len() - 1
        });
        reads.all.push(Read { path: index, span });
        let (path, reader) = (&mut reads.paths[index], reads.starts.len() - 1);
        path.count += count;
        if path.readers.last() != Some(&reader) {
            path.readers.push(reader);
        }
        path
    }

    fn visit(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) {
        if !self.value.is_free(node) {
            return;
        }
        let span = tree::span(&node);
        if let (Node::IdentifierReference(it), false) = (node, ancestors.iter().any(is_member)) {
            self.add(it.name.as_str(), span, true, 1).can_be_copied &= !ancestors.iter().any(is_write);
        } else if let Some((&parent, outer)) = ancestors.split_last().filter(|it| is_member(it.0))
            // `a[b]` has been read at its `a`.
            && object_of(parent).is_none_or(|(it, _)| tree::span(it) == span || !self.value.is_free(tree::node(it)))
        {
            self.member(parent, outer);
        }
    }

    fn may_throw(&self, member: Node<'a>) -> bool {
        let Some((Js::Identifier(object), is_optional)) = object_of(member) else { return true };
        let name = object.name.as_str();
        let exists = matches!(name, "$attrs" | "$props" | "$slots")
            || matches!(self.maker.options.binding(name), Some(BindingType::SetupReactiveConst));
        !is_optional && !exists
    }

    fn member(&mut self, member: Node<'a>, ancestors: &[Node<'a>]) {
        let span = tree::span(&member);
        let written = span.slice(self.value.text);
        self.spelling.clear();
        // Comments would hide parentheses from `spell`.
        self.is_movable = !written.contains("/*") && !written.contains("//");
        let is_in_call = matches!(ancestors.last(), Some(Node::CallExpression(_)));
        if !self.spell(member, 0) || !self.is_movable || is_in_call || continues_chain(member, ancestors) {
            return;
        }
        let text = if self.spelling == written { written } else { self.maker.arena.alloc_str(self.spelling) };
        let is_conditional = is_conditional(member, ancestors) && self.may_throw(member);
        let path = self.add(text, span, false, 1);
        path.is_conditional &= is_conditional;
        path.can_be_copied &= !ancestors.iter().any(is_write);
        path.is_guarded &= is_guarded(member, ancestors);
    }

    /// Adds `node` to the spelling, and counts its variables. Tells whether it is of a form that can be in a path.
    /// `own_parentheses` of the pairs around it belong to a call.
    fn spell(&mut self, node: Node<'a>, own_parentheses: usize) -> bool {
        let (text, span) = (self.value.text, tree::span(&node));
        let mut is_spelled = true;
        let mut part = |this: &mut Self, part: &'a Js<'a>, parentheses, after: &[&str]| {
            is_spelled &= this.spell(tree::node(part), parentheses);
            this.spelling.extend(after.iter().copied());
        };
        match node {
            Node::IdentifierReference(it) => {
                let (name, is_free) = (it.name.as_str(), self.value.is_free(node));
                self.is_movable &= is_free && !is_allowed_global(name);
                self.add(name, span, true, usize::from(is_free));
                self.spelling.push_str(name);
            }
            Node::StringLiteral(_) => self.spelling.push_str(span.slice(text)),
            Node::NumericLiteral(it) => self.spelling.push_str(&Constant::Number(it.value).to_text()),
            Node::TSNonNullExpression(it) => part(self, &it.expression, 0, &[]),
            Node::BinaryExpression(it) => {
                let is_mark = |c: &char| !c.is_whitespace();
                let before = text[..span.start as usize].chars().rev().filter(is_mark);
                let pairs = before.zip(text[span.end as usize..].chars().filter(is_mark));
                let is_wrapped = pairs.take_while(|it| *it == ('(', ')')).nth(own_parentheses).is_some();
                self.spelling.extend(is_wrapped.then_some('('));
                part(self, &it.left, 0, &[" ", it.operator.as_str(), " "]);
                part(self, &it.right, 0, &[if is_wrapped { ")" } else { "" }]);
            }
            Node::CallExpression(it) => {
                part(self, &it.callee, 0, &[if is_in_chain(node) { "?.(" } else { "(" }]);
                for (index, argument) in it.arguments.iter().filter_map(|it| it.as_expression()).enumerate() {
                    self.spelling.push_str(if index > 0 { ", " } else { "" });
                    part(self, argument, usize::from(it.arguments.len() == 1), &[]);
                }
                self.spelling.push(')');
                is_spelled &= !it.arguments.iter().any(|it| it.is_spread());
            }
            Node::StaticMemberExpression(it) => {
                part(self, &it.object, 0, &[if it.optional { "?." } else { "." }, it.property.name.as_str()])
            }
            Node::ComputedMemberExpression(it) => {
                part(self, &it.object, 0, &[if it.optional { "?.[" } else { "[" }]);
                part(self, &it.expression, 0, &["]"]);
            }
            _ => return false,
        }
        is_spelled
    }
}

/// Whether the member is only read once its object has been found to exist, as in `user && user.name`.
fn is_guarded<'a>(member: Node<'a>, ancestors: &[Node<'a>]) -> bool {
    let Some((Js::Identifier(object), false)) = object_of(member) else { return false };
    let mut tests = ancestors.iter().filter_map(|outer| match outer {
        Node::LogicalExpression(it) if it.operator != LogicalOperator::Coalesce => Some(&it.left),
        Node::ConditionalExpression(it) => Some(&it.test),
        _ => None,
    });
    tests.any(|test| tree::span(test).end <= object.span.start && tests_for(test, object.name.as_str()))
}

/// Whether the expression can be evaluated without reading the member.
fn is_conditional<'a>(member: Node<'a>, ancestors: &[Node<'a>]) -> bool {
    let follows = |first: &Js<'a>| tree::span(first).end <= tree::span(&member).start;
    ancestors.iter().any(|&outer| match outer {
        Node::LogicalExpression(it) => follows(&it.left),
        Node::ConditionalExpression(it) => follows(&it.test),
        Node::ArrowFunctionExpression(_) | Node::Function(_) => true,
        Node::CallExpression(it) => is_in_chain(outer) && follows(&it.callee),
        _ => is_in_chain(outer) && object_of(outer).is_some_and(|(object, _)| follows(object)),
    })
}

/// Whether the outcome of `test` tells if `variable` is nullish.
fn tests_for<'a>(test: &'a Js<'a>, variable: &str) -> bool {
    let is_telling =
        |it: &Js<'_>| it.is_null_or_undefined() || it.is_void() || it.is_specific_string_literal("undefined");
    match tree::node(test) {
        Node::IdentifierReference(it) => it.name.as_str() == variable,
        Node::LogicalExpression(it) => tests_for(&it.left, variable) || tests_for(&it.right, variable),
        Node::UnaryExpression(it) => {
            (it.operator.is_not() || it.operator.is_typeof()) && tests_for(&it.argument, variable)
        }
        Node::BinaryExpression(it) if it.operator.is_equality() => {
            (is_telling(&it.left) || is_telling(&it.right))
                && (tests_for(&it.left, variable) || tests_for(&it.right, variable))
        }
        other => is_in_chain(other) && object_of(other).is_some_and(|it| tests_for(it.0, variable)),
    }
}

/// Whether more of an optional chain follows it, which a copy would no longer skip.
fn continues_chain<'a>(member: Node<'a>, ancestors: &[Node<'a>]) -> bool {
    let Some(&outer) = ancestors.iter().rfind(|it| !matches!(it, Node::TSNonNullExpression(_))) else {
        return false;
    };
    let is_object =
        |(object, is_optional): (_, bool)| !is_optional && tree::span(&member).end <= tree::span(object).end;
    is_in_chain(outer) && object_of(outer).is_some_and(is_object)
}
