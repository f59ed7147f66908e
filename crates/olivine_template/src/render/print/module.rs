//! The code around the render function's result: imports, hoisted values and look-ups.
//! Official: `genFunctionPreamble`, `genModulePreamble`, `genAssets`, `genHoists`.

use super::printer::Printer;
use crate::output::buffer::Write;

use crate::analysis::module::Module;
use crate::helpers::Helper;
use crate::options::Mode;
use crate::render::filters::FILTER_PREFIX;
use crate::render::ir::Js;

/// The helpers that hoisted values may call, which a `with` block would hide from them.
const STATIC_HELPERS: [Helper; 5] = [
    Helper::CreateVNode,
    Helper::CreateElementVNode,
    Helper::CreateComment,
    Helper::CreateText,
    Helper::CreateStatic,
];

impl<'a, 'o> Printer<'a, 'o> {
    /// The helpers from the server renderer, or those from Vue itself.
    fn helpers<'m>(
        &self,
        module: &'m Module<'_>,
        of_server: bool,
    ) -> impl Iterator<Item = &'m str> + Clone + use<'m> {
        let is_ssr = self.options.ssr;
        module
            .helpers
            .names()
            .iter()
            .copied()
            .filter(move |name| (is_ssr && name.starts_with("ssr")) == of_server)
    }

    /// The packages that some helper comes from, each after whether it is the server renderer.
    fn runtimes(&self, module: &Module<'_>) -> impl Iterator<Item = (bool, &'o str)> + use<'o> {
        let both = [(false, self.options.runtime_module_name), (true, self.options.ssr_runtime_module_name)];
        both.map(|runtime| self.helpers(module, runtime.0).next().and(Some(runtime))).into_iter().flatten()
    }

    /// `{ a as _a, b as _b }`, with `link` between the two names.
    #[inline]
    fn aliases<'n>(&mut self, keyword: &str, names: impl Iterator<Item = &'n str>, link: &str) {
        self.push_all([keyword, " { "]);
        self.commas(names, |out, name| out.push_all([name, link, name]));
        self.push(" }");
    }

    pub fn preamble(&mut self, module: &Module<'a>, hoists: &[Js<'a>]) {
        let is_module = self.options.mode == Mode::Module;
        if is_module {
            self.imports(module)
        } else {
            self.requires(module, !hoists.is_empty())
        }
        for definition in &module.definitions {
            self.push_all(["\n", definition, "\n"]);
        }
        if !hoists.is_empty() {
            self.is_hoisting = true;
            self.newline();
            for (index, &value) in hoists.iter().enumerate() {
                self.push("const _hoisted_");
                self.number(index + 1);
                self.push(" = ");
                self.js(value);
                self.newline();
            }
            self.is_hoisting = false;
        }
        self.push("\n");
        self.parts.head.start = if self.options.inline { 0 } else { self.buffer.code.len() as u32 };
        self.push(match (is_module, self.options.inline) {
            (false, _) => "return ",
            (true, false) => "export ",
            (true, true) => "",
        });
    }

    fn imports(&mut self, module: &Module<'a>) {
        let options = self.options;
        for (of_server, source) in self.runtimes(module) {
            let names = self.helpers(module, of_server);
            let is_rebound = options.optimize_imports && !of_server;
            if is_rebound {
                self.push("import { ");
                self.commas(names.clone(), Self::push);
                self.push(" }");
            } else {
                self.aliases("import", names.clone(), " as _");
            }
            self.push(" from ");
            self.quoted(source);
            self.push("\n");
            if is_rebound {
                self.push("\n// Binding optimization for webpack code-split\nconst ");
                self.commas(names, |out, name| out.push_all(["_", name, " = ", name]));
                self.push("\n");
            }
        }
        for import in &module.imports {
            let specifier = self.import(import, "\n");
            self.parts.specifiers.push(specifier);
        }
        if !module.imports.is_empty() {
            self.push("\n");
        }
    }

    fn requires(&mut self, module: &Module<'a>, has_hoists: bool) {
        let options = self.options;
        for (of_server, source) in self.runtimes(module) {
            let names = self.helpers(module, of_server);
            if options.prefixes() {
                self.aliases("const", names, ": _")
            } else {
                self.push("const _Vue")
            }
            if options.ssr {
                self.push(" = require(");
                self.quoted(source);
                self.push(")\n");
            } else {
                self.push_all([" = ", options.runtime_global_name, "\n"]);
            }
            if !options.prefixes() && has_hoists {
                let used = STATIC_HELPERS.into_iter().filter(|&helper| module.helpers.contains(helper));
                self.aliases("const", used.map(Helper::name), ": _");
                self.push(" = _Vue\n");
            }
        }
    }

    pub fn render_function(&mut self, module: &Module<'a>, body: Option<Js<'a>>) {
        let options = self.options;
        self.signature();
        self.open("");
        if !options.prefixes() {
            self.open("with (_ctx) {");
            if !module.helpers.names().is_empty() {
                self.aliases("const", self.helpers(module, false), ": _");
                self.push(" = _Vue\n");
                self.newline();
            }
        }
        self.declarations(module);
        if !options.ssr {
            self.push("return ");
        }
        self.js(body.unwrap_or(Js::Raw("null")));
        while self.buffer.level > 0 {
            self.close("}");
        }
    }

    fn signature(&mut self) {
        let options = self.options;
        let own: &[&str] =
            if options.ssr { &["_ctx", "_push", "_parent", "_attrs"] } else { &["_ctx", "_cache"] };
        let bound: &[&str] = if options.bindings.is_some() && !options.inline {
            &["$props", "$setup", "$data", "$options"]
        } else {
            &[]
        };
        self.push(match (options.inline, options.ssr) {
            (true, _) => "",
            (false, true) => "function ssrRender",
            (false, false) => "function render",
        });
        self.parts.head.end = self.buffer.code.len() as u32;
        self.push("(");
        let (separator, annotation) = if options.typescript { (",", ": any") } else { (", ", "") };
        self.join(
            own.iter().chain(bound),
            |out| out.push(separator),
            |out, name| out.push_all([name, annotation]),
        );
        self.push(if options.inline { ") => {" } else { ") {" });
    }

    /// The look-ups of components and directives, and the server's temporary variables.
    fn declarations(&mut self, module: &Module<'a>) {
        let start = self.buffer.code.len();
        let look_up = |out: &mut Self, name: &str, prefix, resolve: Helper| {
            out.look_up(prefix, name.strip_suffix("__self").unwrap_or(name), resolve.local_name(), name);
            out.push(if out.options.typescript { "!" } else { "" });
        };
        let next_line = |out: &mut Self| {
            if out.buffer.code.len() > start {
                out.newline();
            }
        };
        for (names, prefix, resolve) in [
            (&module.components, "_component_", Helper::ResolveComponent),
            (&module.directives, "_directive_", Helper::ResolveDirective),
        ] {
            for name in names.as_slice() {
                next_line(self);
                look_up(self, name, prefix, resolve);
            }
        }
        let has_gap = self.buffer.code.len() > start || module.temporaries > 0;
        for name in module.filters.as_slice() {
            self.newline();
            look_up(self, name, FILTER_PREFIX, Helper::ResolveFilter);
        }
        if module.temporaries > 0 || !module.filters.as_slice().is_empty() {
            next_line(self);
        }
        if module.temporaries > 0 {
            self.push("let _temp");
            self.join(0..module.temporaries, |out| out.push(", _temp"), Self::number);
        }
        if has_gap {
            self.push("\n");
            self.newline();
        }
    }
}
