//! The CSS compiler.
#![no_main]

use olivine_css::{StyleOptions, compile, find_vars};
use olivine_fuzz::{check_diagnostic, check_mappings, split};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((switches, source)) = split(input) else { return };
    let mut options = StyleOptions::new("7ba5bd90");
    options.scoped = switches.on(0);
    options.trim = switches.on(1);
    options.is_prod = switches.on(2);
    options.source_map = switches.on(3);
    find_vars([source]);
    match compile(source, &options) {
        Ok(style) => {
            style.warnings.iter().for_each(|warning| check_diagnostic(source, warning));
            check_mappings(source, &style.code, &style.mappings);
        }
        Err(error) => check_diagnostic(source, &error),
    }
});
