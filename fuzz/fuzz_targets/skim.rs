//! The reader that skims scripts, against the parser.
#![no_main]

use olivine_fuzz::split;
use olivine_js::skim::{self, Wanted};
use olivine_js::{Allocator, Dialect, parse_program};

const WANTED: Wanted =
    Wanted { macros: &["defineProps"], lists: &["props", "methods"], factories: &["data"] };

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((switches, source)) = split(input) else { return };
    let dialect = Dialect { typescript: switches.on(0), jsx: switches.on(1), ..Dialect::JS };
    let allocator = Allocator::new();
    if let Some(skimmed) = skim::parse(&allocator, source, dialect, &WANTED) {
        let whole = parse_program(&allocator, source, dialect).expect("a script that skims is valid");
        assert_eq!(skimmed.outline().body.len(), whole.body.len());
    }
});
