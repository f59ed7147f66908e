//! Vue 3 templates, client and server.
#![no_main]

use olivine_fuzz::{check_diagnostic, check_mappings, split};
use olivine_template::{Arena, AssetUrls, Hooks, Options, Whitespace, compile};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((switches, source)) = split(input) else { return };
    let asset_urls = AssetUrls::default();
    let mut options = if switches.on(0) { Options::module() } else { Options::default() };
    options.ssr = switches.on(1);
    options.production = switches.on(2);
    options.hoist_static = switches.on(3);
    options.source_map = switches.on(4);
    options.exact_mappings = switches.on(5);
    options.typescript = switches.on(6);
    options.inline = switches.on(7);
    options.whitespace = if switches.on(8) { Whitespace::Preserve } else { Whitespace::Condense };
    options.scope_id = (switches.on(0) && switches.on(9)).then_some("data-v-7ba5bd90");
    options.asset_urls = switches.on(10).then_some(&asset_urls);
    options.ssr_css_vars = switches.on(11).then_some("{ a }");
    options.optimize = switches.on(12) && !switches.on(13);
    if switches.on(12) && switches.on(13) {
        options.delimiters = ("«", "]]");
    }
    let output = compile(&Arena::new(), source, &options, &Hooks::default());
    output.diagnostics.iter().for_each(|diagnostic| check_diagnostic(source, diagnostic));
    check_mappings(source, &output.code, &output.mappings);
});
