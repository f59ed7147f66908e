//! The module of a component's scripts, with the template that is inlined in them.

use olivine_base::editor::Code;
use olivine_base::source_map::Mapping;
use olivine_base::text::push_quoted;
use olivine_template::Output as Template;

use crate::script::CompiledScript;

/// Bytes for the code around the parts, and for what a caller appends.
const ROOM: usize = 1024;

/// The module that `compileScript` returns. `inlined` goes in the script's slot.
pub fn script_module(script: &CompiledScript, inlined: Option<&Template>) -> Code {
    let mut code = with_room_for(Some(script), inlined, script.code.is_mapped());
    write_up_to_slot(script, inlined, &mut code);
    // Hosts chain this map onto others, which would take an unmapped line for more of the last statement.
    code.append("", script.slot.map(|_| Mapping::new(0, 0)).as_slice());
    write_from_slot(script, inlined, &mut code);
    code
}

pub(super) fn with_room_for(
    script: Option<&CompiledScript>,
    template: Option<&Template>,
    is_mapped: bool,
) -> Code {
    let script = script.map_or(0, |script| script.code.text.len());
    Code::new(script + template.map_or(0, |it| it.code.len() + it.preamble.len()) + ROOM, is_mapped)
}

pub(super) fn write_up_to_slot(script: &CompiledScript, inlined: Option<&Template>, code: &mut Code) {
    let has_unref = inlined.is_some_and(|template| template.imports_unref);
    let mut is_first = true;
    for name in script.helpers.iter().filter(|&name| !(has_unref && name == "unref")) {
        code.push([if std::mem::take(&mut is_first) { "import { " } else { ", " }, name, " as _", name]);
    }
    if !is_first {
        code.push([" } from "]);
        match script.runtime_module {
            Some(module) => push_quoted(&mut code.text, module),
            None => code.push(["'vue'"]),
        }
        code.push(["\n"]);
    }
    if let Some(template) = inlined {
        code.append(&template.preamble, &template.preamble_mappings);
    }
    code.append_code(&script.code);
}

pub(super) fn write_from_slot(script: &CompiledScript, inlined: Option<&Template>, code: &mut Code) {
    if let (Some(slot), Some(template)) = (script.slot, inlined) {
        code.push([slot.opening]);
        code.append(&template.code, &template.mappings);
        code.push([slot.closing]);
    }
}
