use olivine::sfc::{Compiler, CustomBlock, FileSystem, Options, Output, ScriptLang, Style};
use olivine::{LineIndex, Position, Severity, style};

const CARD: &str = "<script setup lang=\"ts\">import type { P } from './p'; defineProps<P & G>()</script>
<template><h1>{{ title }}</h1></template>
<style scoped>h1 { color: olive }</style>
<docs lang=\"md\">Hi</docs>";

/// It has only the two methods that are required.
struct Files;

impl FileSystem for Files {
    fn is_file(&self, path: &str) -> bool {
        self.read(path).is_some()
    }

    fn read(&self, path: &str) -> Option<String> {
        match path {
            "/app/p.ts" => Some("export interface P { title: string }".to_owned()),
            "/app/g.d.ts" => Some("declare interface G { level: number }".to_owned()),
            _ => None,
        }
    }
}

fn compile(edit: impl FnOnce(&mut Options)) -> Output {
    let mut options = Options::default();
    options.global_type_files = vec!["/app/g.d.ts".to_owned()];
    edit(&mut options);
    let compiler = Compiler::with_file_system(Files);
    compiler.invalidate("/app/p.ts");
    compiler.compile(CARD, "/app/Card.vue", &options)
}

#[test]
fn a_component_with_each_option() {
    let Output { code, map, lang, id, styles, custom_blocks, errors, warnings, dependencies, .. } =
        compile(|_| {});
    assert!(errors.is_empty() && warnings.is_empty() && map.is_none(), "{errors:?}");
    assert!(code.contains("title: { type: String") && code.contains("level: { type: Number"));
    assert!(lang == ScriptLang::Ts && dependencies.contains(&"/app/p.ts".to_owned()));
    let Style { code, map: None, lang: None, scoped: true, module: None, src: None, span, .. } = &styles[0]
    else {
        panic!("{styles:?}")
    };
    assert!(code.contains(&id) && span.slice(CARD).contains("olive"));
    let CustomBlock { tag, content, attrs, .. } = &custom_blocks[0];
    assert_eq!((&**tag, &**content, attrs[0].1.as_deref()), ("docs", "Hi", Some("md")));

    assert!(!compile(|it| it.is_prod = true).code.contains("type: String"));
    assert!(compile(|it| (it.is_prod, it.custom_element) = (true, true)).code.contains("type: String"));
    assert!(compile(|it| it.ssr = true).code.contains("ssrInterpolate"));
    assert!(compile(|it| it.strip_types = true).lang == ScriptLang::Js);
    assert_eq!(compile(|it| it.id = Some("mine".to_owned())).id, "mine");
    let map = compile(|it| (it.source_map, it.root) = (true, Some("/app".to_owned()))).map.unwrap();
    assert_eq!((map.version, &*map.sources[0], &*map.sources_content[0]), (3, "Card.vue", CARD));
}

#[cfg(feature = "parallel")]
#[test]
fn a_batch() {
    let files = [("A.vue", "<template>a</template>"), ("B.vue", "<template><p v-else /></template>")];
    let outputs = Compiler::new().compile_batch(&files, &Options::default());
    assert_eq!(
        outputs[0].code,
        Compiler::default().compile(files[0].1, files[0].0, &Options::default()).code
    );
    assert_eq!(outputs[1].errors[0].code, Some(30));
}

#[test]
fn a_style_with_each_option() {
    let mut options = style::Options::new("a");
    (options.scoped, options.trim, options.is_prod, options.source_map) = (true, false, false, true);
    let style::Output { code, mappings, warnings, .. } =
        style::compile("p { top: v-bind(y) }", &options).unwrap();
    assert_eq!(code, "p[data-v-a] { top: var(--a-y) }");
    assert!(!mappings.is_empty() && warnings.is_empty());
    let error: Box<dyn std::error::Error> = style::compile("p {", &options).unwrap_err().into();
    assert!(!error.to_string().is_empty());
}

#[test]
fn the_place_of_an_error() {
    let source = "<template>é\n<p v-else /></template>";
    let error = Compiler::new().compile(source, "A.vue", &Options::default()).errors.remove(0);
    let Position { line, column, .. } = LineIndex::new(source).position(error.span.unwrap().start);
    assert_eq!((error.severity, line, column), (Severity::Error, 2, 1));
}
