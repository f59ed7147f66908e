//! Whole Vue 3 components: blocks, scripts, types, templates, styles and source maps.
#![no_main]

use olivine_fuzz::{check_diagnostic, split};
use olivine_sfc::component::{Options, compile};
use olivine_sfc::types::{FileSystem, TypeCache};
use olivine_template::Arena;

/// A project in which every component can import types from `./a`, and there is nothing else.
struct Project;

impl FileSystem for Project {
    fn is_file(&self, path: &str) -> bool {
        path == "/app/a.ts"
    }

    fn read(&self, path: &str) -> Option<String> {
        let types = "export interface A extends B { a?: string }\nexport type B = Partial<A>\nexport * from './a'";
        self.is_file(path).then(|| types.to_owned())
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((switches, source)) = split(input) else { return };
    let mut options = Options::default();
    options.is_prod = switches.on(0);
    options.ssr = switches.on(1);
    options.source_map = switches.on(2);
    options.strip_types = switches.on(3);
    options.custom_element = switches.on(4);
    options.optimize = switches.on(5);
    let output = compile(&Arena::new(), source, "/app/App.vue", &options, &TypeCache::new(Project));
    output.errors.iter().chain(&output.warnings).for_each(|diagnostic| check_diagnostic(source, diagnostic));
    assert_eq!(output.code.is_empty(), !output.errors.is_empty());
});
