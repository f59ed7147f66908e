//! What `olivine check` warns of: the traps of a component, and the places of the fixes that are off.

pub mod styles;
mod types;

use olivine_base::trap::Trap;
use olivine_base::{Span, fix};
use olivine_template::{Arena, Hooks};

use crate::component::{self, Options};
use crate::descriptor::{Descriptor, ParseOptions};
use crate::types::TypeCache;

/// Gives the CSS of the style block at a place, which is in the language named, if it can.
pub type Preprocess<'p> = &'p dyn Fn(Span, &str) -> Option<String>;

/// The traps of a component, in the order of the file.
pub fn find(
    arena: &Arena,
    source: &str,
    filename: &str,
    options: &Options,
    cache: &TypeCache,
    preprocess: Preprocess,
) -> Vec<Trap> {
    let mut parse_options = ParseOptions::default();
    parse_options.template.target = options.target;
    let blocks = Descriptor::parse(arena, source, &parse_options, &Hooks::default());
    let mut traps = types::find(arena, (source, filename), &blocks, options, cache).unwrap_or_default();
    for block in blocks.styles.iter().filter(|block| block.has("scoped")) {
        traps.extend(styles::find(source, block, options.target, preprocess));
    }
    let unfixed = fix::unfixed(options.target.fixes_off(), || {
        // What the server renders, the client goes on with.
        let for_client = options.ssr.then(|| Options { ssr: false, ..options.clone() });
        for options in for_client.iter().chain([options]) {
            component::compile(arena, source, filename, options, cache);
        }
    });
    traps.extend(unfixed);
    traps.sort_by_key(|trap| (trap.span.start, trap.name));
    traps.dedup();
    traps
}
