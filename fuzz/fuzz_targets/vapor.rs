//! Vue 3 templates in Vapor mode.
#![no_main]

use olivine_base::Target;
use olivine_fuzz::{check_diagnostic, check_mappings, split};
use olivine_template::BindingType::*;
use olivine_template::{Arena, AssetUrls, Bindings, Hooks, Options, TagQuestion, Whitespace, compile};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((switches, source)) = split(input) else { return };
    let (asset_urls, mut bindings) = (AssetUrls::default(), Bindings::default());
    // The last three are names that the code would declare itself.
    let names = ["a", "b", "c", "d", "e", "n0", "t0", "_on"];
    let types = [SetupRef, SetupLet, SetupMaybeRef, Props, LiteralConst].into_iter().cycle();
    names.into_iter().zip(types).for_each(|(name, binding)| bindings.insert(name, binding));

    let mut options = Options::module();
    (options.vapor, options.target) = (true, Target::parse("3.6").expect("a supported release"));
    options.bindings = switches.on(0).then_some(&bindings);
    options.inline = switches.on(1);
    options.source_map = switches.on(2);
    options.typescript = switches.on(3);
    options.whitespace = if switches.on(4) { Whitespace::Preserve } else { Whitespace::Condense };
    options.scope_id = switches.on(5).then_some("data-v-7ba5bd90");
    options.asset_urls = switches.on(6).then_some(&asset_urls);
    let rules = |question, tag: &str| (question == TagQuestion::IsCustomElement).then(|| tag.contains('-'));
    let mut hooks = Hooks::default();
    hooks.tags = switches.on(7).then_some(&rules);

    let output = compile(&Arena::new(), source, &options, &hooks);
    output.diagnostics.iter().for_each(|diagnostic| check_diagnostic(source, diagnostic));
    check_mappings(source, &output.code, &output.mappings);
});
