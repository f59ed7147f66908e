//! Vue 2 templates, client and server, and the splitting of Vue 2 components.
#![no_main]

use olivine_fuzz::{check_diagnostic, split};
use olivine_vue2::blocks::{self, BlockOptions, Padding};
use olivine_vue2::{Allocator, NoHooks, Options, Whitespace, compile};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((switches, source)) = split(input) else { return };
    let (arena, mut options) = (Allocator::new(), Options::default());
    options.ssr = switches.on(0);
    options.checks = switches.on(1);
    options.comments = switches.on(2);
    options.whitespace = if switches.on(3) { Whitespace::Condense } else { Whitespace::Preserve };
    options.delimiters = switches.on(4).then(|| ("«".to_owned(), "]]".to_owned()));
    options.allow_side_effect_tags = switches.on(5);
    options.regions = true;
    let (tree, code) = compile(&arena, source, &options, &mut NoHooks);
    tree.messages.iter().for_each(|message| check_diagnostic(source, &message.diagnostic));
    for region in &code.regions {
        let body = region.function.map_or(&code.render, |index| &code.static_render_fns[index]);
        assert!(body.get(region.generated.range()).is_some() && source.get(region.source.range()).is_some());
    }

    let mut options = BlockOptions::default();
    options.padding = Some(if switches.on(6) { Padding::Spaces } else { Padding::Lines });
    let found = blocks::split(&arena, source, options).expect("inputs are far below the limits");
    found.errors.iter().for_each(|message| check_diagnostic(source, &message.diagnostic));
});
