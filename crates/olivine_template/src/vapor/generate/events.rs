//! Listeners and their handlers.

use olivine_base::Span;
use olivine_js::expression::{Role, Shape};

use olivine_js::tree::{self, Node};

use super::Generator;
use crate::bindings::BindingType;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::*;
use crate::vapor::value::{Form, Value};

/// What a handler is given to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Receiver {
    Element,
    /// The element's own property, which the document's listener calls as it is.
    Delegate,
    Component,
}

impl<'a> Generator<'a, '_> {
    pub(super) fn listener(
        &mut self,
        node: Id,
        &Listener { event, handler, modifiers, delegation }: &Listener<'a>,
    ) {
        if delegation != Delegation::None {
            self.delegated_events.insert(event.text);
        }
        if delegation == Delegation::Sole {
            self.node(node);
            self.push_all([".$evt", event.text, " = "]);
            if !modifiers.keys.is_empty() || !modifiers.guards.is_empty() {
                return self.guarded_handler(handler, &modifiers, Receiver::Delegate);
            }
            self.call(Helper::CreateInvoker);
            self.handler(handler, Receiver::Element);
            return self.push(")");
        }
        let helper = match delegation {
            _ if !event.is_string() => Helper::OnBinding,
            Delegation::None => Helper::On,
            _ => Helper::Delegate,
        };
        self.callee(helper);
        self.node(node);
        self.push(", ");
        if let Some(replacement) = modifiers.click_replacement().filter(|_| !event.is_string()) {
            self.push("(");
            self.value(event);
            self.push_all([") === \"click\" ? \"", replacement, "\" : ("]);
            self.value(event);
            self.push(")");
        } else {
            self.value(event);
        }
        self.uses(helper);
        self.push(", ");
        self.guarded_handler(handler, &modifiers, Receiver::Element);
        if !modifiers.options.is_empty() {
            self.open(", {");
            self.lines(modifiers.options, |out, option| out.push_all([option, ": true"]));
            self.close("}");
        }
        self.push(")");
    }

    pub(super) fn guarded_handler(
        &mut self,
        handler: Option<&Value<'a>>,
        modifiers: &Modifiers<'a>,
        receiver: Receiver,
    ) {
        // Only the outermost wrapper of a delegated handler has to report errors.
        let is_delegate = receiver == Receiver::Delegate;
        let with_keys = if is_delegate { Helper::WithVaporKeys } else { Helper::WithKeys };
        let with_guards = if is_delegate && modifiers.keys.is_empty() {
            Helper::WithVaporModifiers
        } else {
            Helper::WithModifiers
        };
        let wrappers = [(with_guards, modifiers.guards), (with_keys, modifiers.keys)]
            .into_iter()
            .filter(|it| !it.1.is_empty());
        wrappers.clone().rev().for_each(|(helper, _)| self.callee(helper));
        self.handler(handler, receiver);
        for (helper, names) in wrappers {
            self.push(", ");
            self.strings(names);
            self.end_call(helper);
        }
    }

    pub(super) fn handler(&mut self, handler: Option<&Value<'a>>, receiver: Receiver) {
        let Some(handler) = handler.filter(|handler| !handler.is_blank()) else {
            return self.push("() => {}");
        };
        let analysis = if let Form::Code(analysis) = handler.form { Some(analysis) } else { None };
        match handler.shape() {
            Shape::Place => self.method(handler, receiver),
            Shape::Function => match analysis.and_then(|analysis| analysis.stray_semicolon) {
                Some(end) => self.part_of(handler, Span::new(0, end)),
                None => self.value(handler),
            },
            Shape::Other => {
                let (outer, has_statements) = (self.scope.len(), handler.text.contains(';'));
                let takes_event = handler.text.contains('$') && handler.text.contains("$event");
                if takes_event {
                    self.scope.declare("$event");
                }
                self.push_all([
                    if takes_event { "$event => " } else { "() => " },
                    if has_statements { "{" } else { "(" },
                ]);
                self.value(handler);
                if analysis.is_some_and(|analysis| analysis.ends_in_comment) {
                    self.newline();
                }
                self.push(if has_statements { "}" } else { ")" });
                self.scope.truncate(outer);
            }
        }
    }

    /// A handler that names a function. An element looks that up at each event, since it may have changed.
    fn method(&mut self, method: &Value<'a>, receiver: Receiver) {
        let is_name = matches!(method.form, Form::Name);
        if receiver == Receiver::Component
            || (is_name && self.options.binding(method.text) == Some(BindingType::SetupConst))
        {
            return self.value(method);
        }
        let mut free = method
            .identifiers()
            .iter()
            .filter(|it| it.role == Role::Free)
            .map(|it| it.name)
            .chain([method.text]);
        let hides_variable = free.any(|name| name == "e") && self.is_written_as_it_is("e");
        let event = if hides_variable { "$e" } else { "e" };
        let may_have_type = !is_name && method.text.contains([' ', '!', '<']);
        let has_type = may_have_type
            && self.values.tree(method).is_some_and(|it| {
                !std::ptr::eq(it, it.get_inner_expression())
                    || matches!(tree::node(it), Node::TSNonNullExpression(_))
            });
        self.push_all([event, if has_type { " => (" } else { " => " }]);
        self.value(method);
        self.push_all([if has_type { ")(" } else { "(" }, event, ")"]);
    }

    fn is_written_as_it_is(&self, name: &str) -> bool {
        match self.scope.find(name, true) {
            Some(index) => self.scope.variables[index].base == name,
            None => {
                self.options.inline
                    && !matches!(
                        self.options.binding(name),
                        Some(BindingType::Props | BindingType::PropsAliased)
                    )
            }
        }
    }
}
