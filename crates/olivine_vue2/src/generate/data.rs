//! The data object: the second argument of `_c`.

use olivine_base::text::push_quoted;

use super::{Generator, events, push_code};
use crate::hooks::Wrapped;
use crate::tree::{Directive, ElementId, Flags, Node, Property, Wrapper};

/// Drops the comma after the last item of a list, if there is one, and closes the list.
pub(super) fn close_list(out: &mut String, close: &str) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push_str(close);
}

/// An object of the items whose keys are known, inside `_d(object, [key, value, ...])` if some are computed.
pub(super) fn push_keyed<'k, T>(
    out: &mut String,
    items: impl Iterator<Item = T> + Clone,
    key: impl Fn(&T) -> (&'k str, bool),
    push_value: impl Fn(&mut String, T),
) {
    let has_computed = items.clone().any(|item| key(&item).1);
    out.push_str(if has_computed { "_d({" } else { "{" });
    for item in items.clone().filter(|item| !key(item).1) {
        push_quoted(out, key(&item).0);
        out.push(':');
        push_value(out, item);
        out.push(',');
    }
    close_list(out, "}");
    if has_computed {
        out.push_str(",[");
        for item in items.filter(|item| key(item).1) {
            push!(out, key(&item).0, ",");
            push_value(out, item);
            out.push(',');
        }
        close_list(out, "])");
    }
}

pub(super) fn push_properties(out: &mut String, properties: &[Property]) {
    push_keyed(
        out,
        properties.iter(),
        |property| (property.name, property.is_dynamic == Some(true)),
        |out, property| push_code(out, property.value),
    );
}

fn push_directive(out: &mut String, directive: &Directive) {
    out.push_str("{name:");
    push_quoted(out, directive.name);
    out.push_str(",rawName:");
    push_quoted(out, directive.raw_name);
    if !directive.value.is_empty() {
        push!(out, ",value:(", directive.value, "),expression:");
        push_quoted(out, directive.value);
    }
    if let Some(argument) = directive.argument.filter(|argument| !argument.is_empty()) {
        out.push_str(",arg:");
        if directive.is_dynamic_argument { out.push_str(argument) } else { push_quoted(out, argument) }
    }
    if let Some(modifiers) = &directive.modifiers {
        out.push_str(",modifiers:{");
        for modifier in modifiers {
            push_quoted(out, modifier);
            out.push_str(":true,");
        }
        close_list(out, "}");
    }
    out.push_str("},");
}

fn push_entry(out: &mut String, key: &str, code: Option<&str>, end: &str) {
    if let Some(code) = code {
        push!(out, key, code, end);
    }
}

impl<'a> Generator<'_, 'a> {
    pub(super) fn data(&mut self, id: ElementId) {
        let at_run_time = self.compile_directives(id);
        let element = &self.tree[id];
        let wrappers = [element.wrap_listeners.as_deref().copied(), element.wrap_data.as_deref().copied()];
        self.wrapped(id, Wrapped::Listeners, wrappers[0], |this| {
            this.wrapped(id, Wrapped::Data, wrappers[1], |this| {
                let Some(dynamic_attrs) = this.tree[id].dynamic_attrs.clone() else {
                    return this.data_object(id, &at_run_time);
                };
                this.out.push_str("_b(");
                this.data_object(id, &at_run_time);
                push!(this.out, ",\"", this.tree[id].tag, "\",");
                push_properties(&mut this.out, &dynamic_attrs);
                this.out.push(')');
            });
        });
    }

    fn wrapped(
        &mut self,
        id: ElementId,
        which: Wrapped,
        wrapper: Option<Wrapper>,
        inner: impl FnOnce(&mut Self),
    ) {
        let start = self.mark();
        if let Some(Wrapper::Arguments(_)) = wrapper {
            self.out.push_str(if which == Wrapped::Data { "_b(" } else { "_g(" });
        }
        inner(self);
        match wrapper {
            Some(Wrapper::Arguments(arguments)) => push!(self.out, ",", arguments, ")"),
            Some(Wrapper::Hook) => {
                let code = self.hooks.wrap(self.tree, id, which, &self.out[start.out..]);
                self.replace_since(start, code);
            }
            None => {}
        }
    }

    fn data_object(&mut self, id: ElementId, directives: &[Directive]) {
        let (out, element) = (&mut self.out, &self.tree[id]);
        out.push('{');
        if !directives.is_empty() {
            out.push_str("directives:[");
            directives.iter().for_each(|directive| push_directive(out, directive));
            close_list(out, "],");
        }
        push_entry(out, "key:", element.key, ",");
        push_entry(out, "ref:", element.template_ref, ",");
        push_entry(out, "refInFor:", element.is(Flags::REF_IN_FOR).then_some("true"), ",");
        push_entry(out, "pre:", element.is(Flags::PRE).then_some("true"), ",");
        push_entry(out, "tag:\"", element.component.map(|_| element.tag), "\",");
        push_entry(out, "staticClass:", element.static_class, ",");
        push_entry(out, "class:", element.class_binding, ",");
        push_entry(out, "staticStyle:", element.static_style, ",");
        push_entry(out, "style:(", element.style_binding, "),");
        out.extend(self.hooks.data(self.tree, id));

        let element = &self.tree[id];
        for (key, properties) in [("attrs:", &element.attrs), ("domProps:", &element.props)] {
            if let Some(properties) = properties {
                out.push_str(key);
                push_properties(out, properties);
                out.push(',');
            }
        }
        for (key, handlers) in [("on:", &element.events), ("nativeOn:", &element.native_events)] {
            if let Some(handlers) = handlers {
                out.push_str(key);
                events::push_handlers(out, handlers, self.options.target);
                out.push(',');
            }
        }
        push_entry(out, "slot:", element.slot_target.filter(|_| element.slot_scope.is_none()), ",");
        self.scoped_slots(id);
        if let Some(model) = &self.tree[id].model {
            push!(
                self.out,
                "model:{value:",
                model.value,
                ",callback:",
                model.callback,
                ",expression:",
                model.expression,
                "},"
            );
        }
        if self.tree[id].is(Flags::INLINE_TEMPLATE) {
            self.inline_template(id);
        }
        close_list(&mut self.out, "}");
    }

    /// The content of a component with `inline-template` is a template in its own right.
    fn inline_template(&mut self, id: ElementId) {
        let children = &self.tree[id].links.children;
        let root = children.first().and_then(Node::element);
        if children.len() != 1 || root.is_none() {
            self.tree
                .error("An inline template needs exactly one child element.", self.tree[id].origin.start());
        }
        if root.is_some() {
            let mut inner = Generator::new(self.tree, self.options, self.hooks, 0);
            inner.static_bytes = self.static_bytes + self.out.len();
            let code = inner.functions(root, false);
            push!(self.out, "inlineTemplate:{render:function(){", &code.render, "},staticRenderFns:[");
            for body in &code.static_render_fns {
                push!(self.out, "function(){", body, "},");
            }
            close_list(&mut self.out, "]},");
        }
    }
}
