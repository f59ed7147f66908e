//! The code around the root block: imports, templates and the render function.

use olivine_base::Span;

use super::Generator;
use super::block::Roots;
use crate::analysis::tags::push_asset_variable;
use crate::ast::Namespace;
use crate::output::Output;
use crate::vapor::helpers::Helper;
use crate::vapor::ir::Block;

const HEAD: &str = "export function render";
pub(super) const REF_SETTER: &str = "_setTemplateRef";

impl<'a> Generator<'a, '_> {
    /// Leaves the code in the buffer, and puts the rest in `output`.
    pub(super) fn module(&mut self, root: &Block<'a>, output: &mut Output) {
        let start = self.mark();
        self.render_function(root);
        let end = self.mark();
        self.preamble(output);
        let length = self.code.len() - end.offset;
        let base = end.offset as u32;
        output.parts.specifiers.iter_mut().for_each(|it| *it = Span::new(it.start - base, it.end - base));
        if self.options.inline {
            output.preamble = self.code.split_off(end.offset);
        } else {
            self.move_back(end, start);
            output.parts.head = Span::of(length + 1..length + 1 + HEAD.len());
        }
    }

    fn render_function(&mut self, root: &Block<'a>) {
        let options = self.options;
        if !options.inline {
            let parameters = ["_ctx", "$props", "$emit", "$attrs", "$slots"];
            let count = if options.bindings.is_some() { parameters.len() } else { 1 };
            self.push_all(["\n", HEAD, "("]);
            self.commas(&parameters[..count], |out, name| {
                out.push_all([name, if options.typescript { ": any" } else { "" }])
            });
            self.push(") {");
        }
        self.level = 1;
        let start = self.mark();
        if self.declarations.has_ref {
            self.alias(Helper::CreateTemplateRefSetter);
        }
        self.look_ups();
        self.statements(root, Roots::Ordinary, None);
        if self.needs_ref_setter {
            let end = self.mark();
            self.newline();
            self.push_all(["const ", REF_SETTER, " = "]);
            self.call(Helper::CreateTemplateRefSetter);
            self.push(")");
            self.names.imports.rotate_right(1);
            self.move_back(end, start);
        }
        self.close(if options.inline { "" } else { "}" });
    }

    fn look_ups(&mut self) {
        let declarations = self.declarations;
        for (name, _) in
            declarations.components.as_slice().iter().zip(&declarations.resolves_in_place).filter(|it| !it.1)
        {
            self.look_up("_component_", name, name.strip_suffix("__self"), Helper::ResolveComponent);
        }
        for name in declarations.directives.as_slice() {
            self.look_up("_directive_", name, None, Helper::ResolveDirective);
        }
    }

    /// `own_name` is for a component that may be the one that is being compiled.
    fn look_up(&mut self, prefix: &str, name: &str, own_name: Option<&str>, resolve: Helper) {
        self.newline();
        self.push("const ");
        push_asset_variable(&mut self.code, prefix, name);
        self.push(" = ");
        self.call(resolve);
        self.quoted(own_name.unwrap_or(name));
        self.push(if own_name.is_some() { ", true)" } else { ")" });
    }

    fn preamble(&mut self, output: &mut Output) {
        let (declarations, events) = (self.declarations, std::mem::take(&mut self.delegated_events));
        if !events.as_slice().is_empty() {
            self.uses(Helper::DelegateEvents);
        }
        if !declarations.templates.is_empty() {
            self.uses(Helper::Template);
        }
        if !self.names.imports.is_empty() {
            self.push("import { ");
            self.commas(0..self.names.imports.len(), |out, index| {
                let helper = out.names.imports[index];
                let alias = out.alias(helper);
                out.push_all([helper.name(), " as ", alias]);
            });
            self.push_all([
                " } from '",
                &crate::analysis::assets::escape_single_quoted(self.options.runtime_module_name),
                "';\n",
            ]);
        }
        for import in &declarations.imports {
            self.push_all(["import ", import.binding, " from "]);
            let start = self.code.len();
            self.push_all(["'", import.path, "'"]);
            output.parts.specifiers.push(Span::of(start..self.code.len()));
            self.push(";\n");
        }
        for (index, template) in (0..).zip(&declarations.templates) {
            self.push("const t");
            self.number(self.names.template(index));
            self.push(" = ");
            self.callee(Helper::Template);
            self.push_all(["\"", template.html, "\""]);
            let flags = u32::from(template.is_root) + 2 * u32::from(template.is_static);
            if flags != 0 || template.namespace != Namespace::Html {
                self.push(", ");
                self.number(flags);
            }
            if template.namespace != Namespace::Html {
                self.push(", ");
                self.number(template.namespace as u32);
            }
            self.push(")\n");
        }
        if !events.as_slice().is_empty() {
            self.callee(Helper::DelegateEvents);
            self.commas(events.as_slice(), |out, event| out.quoted(event));
            self.push(")\n");
        }
    }
}
