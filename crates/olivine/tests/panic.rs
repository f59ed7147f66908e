//! A panic is an error for one file. A file system that panics stands in for a bug.
#![cfg(feature = "parallel")]

use olivine::sfc::{Compiler, FileSystem, Options};

struct Faulty;

impl FileSystem for Faulty {
    fn is_file(&self, path: &str) -> bool {
        path.ends_with(".ts")
    }

    fn read(&self, path: &str) -> Option<String> {
        assert!(path != "/bad.ts", "a bug");
        Some("export type Props = { a: Date }".to_owned())
    }
}

#[test]
fn the_rest_of_a_batch_and_the_compiler_outlive_a_panic() {
    let component =
        |types| format!("<script setup lang=ts>defineProps<import('./{types}').Props>()</script>");
    let files = ["good", "bad", "good", "bad"].map(|types| ("/A.vue".to_owned(), component(types)));
    let compiler = Compiler::with_file_system(Faulty);
    for _ in 0..2 {
        for pair in compiler.compile_batch(&files, &Options::default()).chunks(2) {
            assert!(pair[0].code.contains("a: { type: Date"));
            assert_eq!(pair[1].errors[0].message, "Olivine failed on this file, which is a bug: a bug");
        }
    }
}
