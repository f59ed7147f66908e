//! Writes the code of a `<script setup>`: what was hoisted, the plain script, and the component.

use std::borrow::Cow;

use olivine_base::Span;
use olivine_base::editor::{Code, Edited, Editor};
use olivine_base::text::is_word_byte;
use olivine_template::BindingType;

use super::input::TemplateKind;
use super::output::{CompiledScript, InlineSlot};
use super::semicolons::needs_line_break;
use super::state::Setup;
use super::syntax::single_quoted;
use crate::syntax::{Global, HiddenGlobals};
use crate::usage::INSTANCE_NAMES;

impl<'a> Setup<'a, '_> {
    pub(super) fn write(mut self, props: &str, emits: &str, css_vars: &str) -> CompiledScript<'a> {
        let edited = std::mem::replace(&mut self.editor, Editor::new("")).finish();
        let mut code = Code::new(self.input.source.len() * 2 + props.len() + 256, self.options.source_map);
        self.write_top(&edited, &mut code);
        let is_wrapped = self.write_opening(props, emits, &mut code);
        if self.is_async {
            let variables = if self.input.lang.is_typescript() {
                "__temp: any, __restore: any"
            } else {
                "__temp, __restore"
            };
            code.push(["\nlet ", variables, "\n"]);
        }
        code.push([&*self.macros.first_statements]);
        if !css_vars.is_empty() {
            code.push(["\n", css_vars, "\n"]);
        }
        let Span { mut start, end } = self.script.extent();
        for &(hoisted, _) in &self.hoisted {
            edited.write(Span::new(start, hoisted.start), &mut code);
            start = hoisted.end;
        }
        edited.write(Span::new(start, end), &mut code);

        let closing = if is_wrapped { "\n}\n\n})" } else { "\n}\n\n}" };
        let inline_slot = match self.options.is_vapor() && !self.options.ssr {
            false => InlineSlot { opening: "return ", closing },
            // The nodes have to be made while the component is current, which after an `await` it is not.
            true if self.is_async => InlineSlot {
                opening: "return () => {",
                closing: if is_wrapped { "}\n}\n\n})" } else { "}\n}\n\n}" },
            },
            true => InlineSlot { opening: "", closing },
        };
        let slot = self.write_return(&mut code).then_some(inline_slot);
        if slot.is_none() {
            code.push([closing]);
        }
        // JavaScript's form adds to the plain script's export, and TypeScript's copies from it.
        let is_options_object = self.input.lang.is_typescript()
            || self.default_export.as_ref().is_none_or(|it| it.is_options_object);
        CompiledScript {
            hidden_globals: self.hidden_globals(),
            helpers: self.helpers,
            runtime_module: self.options.runtime_module,
            code,
            slot,
            bindings: self.bindings,
            imports: self.imports,
            is_options_object,
        }
    }

    fn hidden_globals(&self) -> HiddenGlobals {
        self.plain.iter().fold(self.script.hidden_globals, |hidden, plain| hidden.union(plain.hidden_globals))
    }

    /// The expression for the global `Object`.
    fn object(&self) -> Cow<'static, str> {
        let hidden =
            if self.options.reach_hidden_globals { self.hidden_globals() } else { HiddenGlobals::default() };
        hidden.reach(Global::Object)
    }

    fn write_top(&self, edited: &Edited, code: &mut Code) {
        code.push(self.default_export.iter().map(|export| &*export.import));
        let (plain_before, plain_after) = match self.plain.map(|plain| plain.extent()) {
            Some(plain) if plain.start > self.script.offset => (None, Some(plain)),
            plain => (plain, None),
        };
        let hoisted = |imports| self.hoisted.iter().filter(move |it| it.1 == imports).map(|it| it.0);
        let mut is_line_open = false;
        for part in hoisted(true).chain(plain_after).chain(hoisted(false)).chain(plain_before) {
            if is_line_open && !part.slice(self.input.source).starts_with(['\n', '\r', ';']) {
                code.push(["\n"]);
            }
            edited.write(part, code);
            is_line_open = part.end == self.script.extent().end && needs_line_break(self.script);
            if Some(part) == plain_after {
                code.push(["\n"]);
            }
        }
    }

    /// Writes the component up to the body of `setup()`. Returns whether it is the argument of a call.
    fn write_opening(&mut self, props: &str, emits: &str, code: &mut Code) -> bool {
        match self.options.default_as {
            Some(name) => code.push(["\nconst ", name, " = "]),
            None => code.push(["\nexport default "]),
        }
        let defined = self.macros.options.map(|options| self.script.value_text(options));
        let bases = self.default_export.as_ref().map(|_| "__default__").into_iter().chain(defined.as_deref());
        let is_wrapped = self.input.lang.is_typescript() || bases.clone().next().is_some();
        let is_vapor_client = self.options.is_vapor() && !self.options.ssr;
        let defines_vapor = is_vapor_client && self.input.lang.is_typescript();
        if self.input.lang.is_typescript() {
            let define = if defines_vapor { "defineVaporComponent" } else { "defineComponent" };
            self.helpers.add(define);
            code.push(["/*@__PURE__*/_", define, "({"]);
            code.push(bases.flat_map(|base| ["\n  ...", base, ","]));
        } else {
            if is_wrapped {
                code.push(["/*@__PURE__*/", &self.object(), ".assign("]);
            }
            code.push(bases.flat_map(|base| [base, ", "]).chain(["{"]));
        }

        if !self.default_export.as_ref().is_some_and(|export| export.has_name)
            && let Some(name) = component_name(self.input.filename)
        {
            code.push(["\n  __name: ", &single_quoted(name), ","]);
        }
        if self.inlines_template() && self.options.ssr {
            code.push(["\n  __ssrInlineRender: true,"]);
        }
        for (name, value) in
            [("props", props), ("emits", emits)].into_iter().filter(|(_, value)| !value.is_empty())
        {
            code.push(["\n  ", name, ": ", value, ","]);
        }
        if is_vapor_client && self.input.usage.has_several_roots[usize::from(!self.options.drops_comments)] {
            code.push(["\n  __multiRoot: true,"]);
        }
        if self.options.is_vapor() && !defines_vapor {
            code.push(["\n  __vapor: true,"]);
        }

        let has_typed_props = self.macros.props.as_ref().is_some_and(|props| props.declaration.is_type());
        let needs_expose = self.macros.has_expose || !self.options.inline_template;
        let has_emit = self.macros.emits.as_ref().is_some_and(|emits| emits.is_assigned);
        let [props, emit, attrs, slots] = INSTANCE_NAMES.map(|name| self.declare_instance_name(name));
        code.push([
            if self.is_async { "\n  async setup(__props" } else { "\n  setup(__props" },
            if has_typed_props { ": any" } else { "" },
        ]);
        let context = [
            (needs_expose, "expose: __expose"),
            (has_emit, "emit: __emit"),
            (emit && !has_emit, "emit: $emit"),
            (attrs, "attrs: $attrs"),
            (slots, "slots: $slots"),
        ];
        let mut separator = ", { ";
        for (_, member) in context.into_iter().filter(|it| it.0) {
            code.push([std::mem::replace(&mut separator, ", "), member]);
        }
        code.push([if separator == ", " { " }) {\n" } else { ") {\n" }]);
        let lines = [
            (props, "  const $props = __props\n"),
            (emit && has_emit, "  const $emit = __emit\n"),
            (needs_expose && !self.macros.has_expose, "  __expose();\n"),
        ];
        code.push(lines.into_iter().filter(|it| it.0).map(|it| it.1));
        is_wrapped
    }

    /// Binds one of [`INSTANCE_NAMES`] if the inlined template needs it, and tells whether it does.
    fn declare_instance_name(&mut self, name: &'static str) -> bool {
        let is_needed = self.options.target.reads_instance_from_setup()
            && self.inlines_template()
            && self.input.usage.names.as_ref().is_some_and(|names| names.contains(name))
            && self.bindings.get(name).is_none();
        if is_needed {
            let binding =
                if name == "$emit" { BindingType::SetupConst } else { BindingType::SetupReactiveConst };
            self.bindings.insert(name, binding);
        }
        is_needed
    }

    fn inlines_template(&self) -> bool {
        self.options.inline_template && self.input.template == TemplateKind::Written
    }

    /// Writes the `return` of `setup()`, unless the template is to follow in its place. Returns whether it is.
    fn write_return(&self, code: &mut Code) -> bool {
        if !self.options.inline_template {
            code.push(["\nconst __returned__ = "]);
            self.write_returned_names(code);
            let object = self.object();
            code.push([
                if object.starts_with('(') { "\n;" } else { "\n" },
                &object,
                ".defineProperty(__returned__, '__isScriptSetup', { enumerable: false, value: true })",
                "\nreturn __returned__",
            ]);
            return false;
        }
        if self.inlines_template() {
            code.push(["\n"]);
            return true;
        }
        let has_own_render = self.default_export.as_ref().is_some_and(|export| export.has_render);
        if has_own_render && self.input.template == TemplateKind::Absent {
            code.push(["\nreturn "]);
            self.write_returned_names(code);
        } else if self.options.is_vapor() && !self.options.ssr {
            // Upstream leaves out the `return`, and the component renders nothing either way.
            code.push(["\n() => {}"]);
        } else {
            code.push(["\nreturn () => {}"]);
        }
        false
    }

    fn write_returned_names(&self, code: &mut Code) {
        let returned_import =
            |name: &str| self.imports.get(name).filter(|it| !it.is_type && it.is_used_in_template);
        let in_setup = self.setup_names.keys().filter(|&name| !self.plain_names.contains_key(name));
        let imported = self.imports.keys().filter(|&name| {
            returned_import(name).is_some()
                && !self.plain_names.contains_key(name)
                && !self.setup_names.contains_key(name)
        });
        code.push(["{ "]);
        for (index, &name) in self.plain_names.keys().chain(in_setup).chain(imported).enumerate() {
            code.push((index > 0).then_some(", "));
            // Accessors follow what can be assigned again, here or in the module that exports it.
            if returned_import(name)
                .is_some_and(|import| import.source != "vue" && !import.source.ends_with(".vue"))
            {
                code.push(["get ", name, "() { return ", name, " }"]);
            } else if self.bindings.get(name) == Some(BindingType::SetupLet) {
                let value = if name == "v" { "_v" } else { "v" };
                code.push([
                    "get ",
                    name,
                    "() { return ",
                    name,
                    " }, set ",
                    name,
                    "(",
                    value,
                    ") { ",
                    name,
                    " = ",
                    value,
                    " }",
                ]);
            } else {
                code.push([name]);
            }
        }
        code.push([" }"]);
    }
}

/// The name of a file, without its folder and its extension.
fn component_name(filename: &str) -> Option<&str> {
    let (name, extension) = filename.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    let has_both = !name.is_empty() && !extension.is_empty() && extension.bytes().all(is_word_byte);
    (has_both && filename != "anonymous.vue").then_some(name)
}
