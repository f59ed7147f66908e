//! The module of a whole component: its scripts, its render function, and the export that joins them.

use olivine_base::editor::Code;
use olivine_base::source_map::Mapping;
use olivine_base::text::push_quoted;
use olivine_template::Output as Template;

use super::script::{with_room_for, write_from_slot, write_up_to_slot};
use crate::script::CompiledScript;
use crate::syntax::{Global, HiddenGlobals};

/// A script or a template.
#[derive(Clone, Copy)]
pub(crate) enum Part<'p, T> {
    Absent,
    /// It is imported from the file that its `src` names.
    External(&'p str),
    Compiled(&'p T),
}

impl<'p, T> Part<'p, T> {
    pub fn new(compiled: Option<&'p T>, src: Option<&'p str>) -> Self {
        compiled.map(Self::Compiled).or(src.map(Self::External)).unwrap_or(Self::Absent)
    }

    fn compiled(&self) -> Option<&'p T> {
        if let Self::Compiled(compiled) = self { Some(compiled) } else { None }
    }
}

/// The variables that the module adds to those of the scripts.
pub(crate) struct Variables {
    /// What each starts with.
    prefix: String,
    /// The one that holds the component.
    pub main: String,
}

impl Variables {
    /// Names that the file `source` does not use.
    pub fn free_in(source: &str) -> Self {
        let prefix = match memchr::memmem::find(source.as_bytes(), b"_sfc_") {
            None => "_sfc_".to_owned(),
            // No text holds its own hash.
            Some(_) => format!("_sfc_{:x}_", xxhash_rust::xxh3::xxh3_64(source.as_bytes())),
        };
        Self { main: [&prefix, "main"].concat(), prefix }
    }
}

/// All that goes into the module of a component.
pub(crate) struct Parts<'p> {
    /// It assigns the component to [`Variables::main`].
    pub script: Part<'p, CompiledScript<'p>>,
    /// It is inlined if the script has a slot.
    pub template: Part<'p, Template>,
    pub variables: &'p Variables,
    pub ssr: bool,
    /// What the export has to add for Vapor mode.
    pub is_vapor: bool,
    pub has_several_roots: bool,
    /// The attribute that scopes the styles, if any are scoped.
    pub scope_id: Option<&'p str>,
    /// The name that Vue's tools show.
    pub file: Option<&'p str>,
}

impl Parts<'_> {
    pub fn assemble(&self, is_mapped: bool) -> Code {
        let (script, template) = (self.script.compiled(), self.template.compiled());
        let is_inlined = script.is_some_and(|script| script.slot.is_some());
        let mut code = with_room_for(script, template, is_mapped);
        self.write_script(template.filter(|_| is_inlined), &mut code);
        let has_render = !is_inlined && self.write_render(&mut code);
        self.write_export(has_render, &mut code);
        code
    }

    fn render_name(&self) -> &'static str {
        if self.ssr { "ssrRender" } else { "render" }
    }

    fn write_script(&self, inlined: Option<&Template>, code: &mut Code) {
        let main = &*self.variables.main;
        match self.script {
            Part::Compiled(script) => {
                write_up_to_slot(script, inlined, code);
                write_from_slot(script, inlined, code);
            }
            Part::External(src) => {
                code.push(["import ", main, " from "]);
                push_quoted(&mut code.text, src);
                code.push(["\nexport * from "]);
                push_quoted(&mut code.text, src);
            }
            Part::Absent => code.push(["const ", main, " = {}"]),
        }
    }

    /// Declares the render function under a name that the scripts do not use. Returns whether there is one.
    fn write_render(&self, code: &mut Code) -> bool {
        let (prefix, name) = (&*self.variables.prefix, self.render_name());
        match self.template {
            Part::Compiled(Template { code: text, mappings, parts, .. }) => {
                let (before, after) =
                    mappings.split_at(mappings.partition_point(|it| it.generated < parts.head.end));
                let moved = |it: &Mapping| Mapping { generated: it.generated - parts.head.end, ..*it };
                code.push(["\n"]);
                code.append(&text[..parts.head.start as usize], before);
                code.push(["function ", prefix, name]);
                code.append(&text[parts.head.end as usize..], &after.iter().map(moved).collect::<Vec<_>>());
            }
            Part::External(src) => {
                code.push(["\nimport { ", name, " as ", prefix, name, " } from "]);
                push_quoted(&mut code.text, src);
            }
            Part::Absent => return false,
        }
        true
    }

    /// Exports the component with what the compiler adds to it, in a form that bundlers can drop if unused.
    fn write_export(&self, has_render: bool, code: &mut Code) {
        let Variables { prefix, main } = self.variables;
        if !has_render && !self.is_vapor && self.scope_id.is_none() && self.file.is_none() {
            return code.push(["\nexport default ", main, "\n"]);
        }
        let (hidden, is_options) = match self.script {
            Part::Compiled(script) => (script.hidden_globals, script.is_options_object),
            Part::External(_) => (HiddenGlobals::default(), false),
            Part::Absent => (HiddenGlobals::default(), true),
        };
        code.push(["\nexport default /*@__PURE__*/", &hidden.reach(Global::Object), ".assign(", main]);
        if !is_options {
            // Vue takes the options of a class from there.
            code.push([".__vccOpts || ", main]);
        }
        let mut separator = ", { ";
        if has_render {
            let name = self.render_name();
            code.push([std::mem::replace(&mut separator, ", "), name, ": ", prefix, name]);
        }
        for (_, mark) in [(self.is_vapor, "__vapor: true"), (self.has_several_roots, "__multiRoot: true")]
            .into_iter()
            .filter(|it| it.0)
        {
            code.push([std::mem::replace(&mut separator, ", "), mark]);
        }
        for (key, value) in [("__scopeId: ", self.scope_id), ("__file: ", self.file)] {
            if let Some(value) = value {
                code.push([std::mem::replace(&mut separator, ", "), key]);
                push_quoted(&mut code.text, value);
            }
        }
        code.push([" })\n"]);
    }
}
