//! The splitting of a Vue 3 component into blocks.
#![no_main]

use olivine_fuzz::{check_diagnostic, split};
use olivine_sfc::descriptor::{Descriptor, ParseOptions};
use olivine_template::{Arena, Hooks};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((switches, source)) = split(input) else { return };
    let (arena, mut options) = (Arena::new(), ParseOptions::default());
    options.keep_empty = switches.on(0);
    options.template.prefix_identifiers = switches.on(1);
    options.template.production = switches.on(2);
    let descriptor = Descriptor::parse(&arena, source, &options, &Hooks::default());
    descriptor.errors.iter().for_each(|error| check_diagnostic(source, error));
    let single = [&descriptor.template, &descriptor.script, &descriptor.script_setup].into_iter().flatten();
    for block in single.chain(&descriptor.styles).chain(&descriptor.custom_blocks) {
        assert!(source.get(block.span.range()).is_some());
        assert!(block.attributes().all(|(name, _)| block.has(name)));
    }
});
