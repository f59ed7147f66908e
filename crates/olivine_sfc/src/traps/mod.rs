//! Finds what the official compiler silently compiles to something else. Builds never come here.

mod template;

use olivine_base::trap::Trap;
use olivine_template::{Arena, Hooks};

use crate::component::Options;
use crate::descriptor::{Descriptor, ParseOptions};
use crate::types::TypeCache;

/// The traps of a component, in the order of the file. Styles that need a preprocessor are left to the caller.
pub fn find(arena: &Arena, source: &str, filename: &str, options: &Options, types: &TypeCache) -> Vec<Trap> {
    let _ = (filename, types);
    let mut parse_options = ParseOptions::default();
    parse_options.template.target = options.target;
    let blocks = Descriptor::parse(arena, source, &parse_options, &Hooks::default());
    let mut traps = Vec::new();
    if let Some(block) = blocks.template {
        template::find(arena, &block.element.children, options.ssr, &mut traps);
    }
    for block in &blocks.styles {
        if block.has("scoped") && matches!(block.lang(), None | Some("css" | "postcss" | "pcss")) {
            let found = olivine_css::traps(block.span.slice(source));
            traps.extend(found.into_iter().map(|trap| trap.shifted(block.span.start)));
        }
    }
    traps.sort_by_key(|trap| trap.span.start);
    traps
}
