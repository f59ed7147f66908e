use olivine_sfc::script::{PropsDestructure, Report, ScriptLang, ScriptOptions};

use crate::support::{Files, compile, inline};

fn run(source: &str, lang: ScriptLang, options: ScriptOptions) -> Result<String, (String, String)> {
    compile(source, lang, options, &Files::default().cache(), &mut Report::default())
}

/// Checks a module in JavaScript: the code above the component, its options, its parameters and its body.
#[track_caller]
fn check(source: &str, [top, options, parameters, body]: [&str; 4]) {
    let expected = format!(
        "{top}\nexport default {{\n  __name: 'App',{options}\n  setup({parameters}) {{\n{body}\nreturn () => {{}}\n}}\n\n}}"
    );
    assert_eq!(run(source, ScriptLang::Js, inline()).unwrap(), expected);
}

/// The value of the option `name` of a component in TypeScript.
fn option(name: &str, source: &str, options: ScriptOptions) -> String {
    let code = run(source, ScriptLang::Ts, options).unwrap();
    let value = code.split_once(&format!("\n  {name}: ")).unwrap().1;
    value[..value.find(",\n  emits: ").or(value.find(",\n  setup(")).unwrap()].to_owned()
}

#[test]
fn define_props() {
    check("const p = defineProps(['a'])", ["", "\n  props: ['a'],", "__props", "const p = __props"]);
    check("defineProps({ a: Number })", ["", "\n  props: { a: Number },", "__props", ""]);
}

#[test]
fn destructured_props() {
    check(
        "const { a = [], 'b-c': b, ...rest } = defineProps(['a', 'b-c'])\nuse({ a }, b, a => a)",
        [
            "import { createPropsRestProxy as _createPropsRestProxy, mergeDefaults as _mergeDefaults } from 'vue'\n",
            "\n  props: /*@__PURE__*/_mergeDefaults(['a', 'b-c'], {\n  a: () => ([])\n}),",
            "__props",
            "const rest = _createPropsRestProxy(__props, [\"a\",\"b-c\"])\nuse({ a: __props.a }, __props[\"b-c\"], a => a)",
        ],
    );
    let plain = ScriptOptions { props_destructure: PropsDestructure::Plain, ..inline() };
    assert!(
        run("const { a } = defineProps(['a'])", ScriptLang::Js, plain)
            .unwrap()
            .contains("const { a } = __props")
    );
}

#[test]
fn with_defaults() {
    let source =
        "withDefaults(defineProps<{ a?: number, b?: () => 1, c: boolean }>(), { a: 1, async b(x, ...y) {} })";
    assert_eq!(
        option("props", source, inline()),
        "{\n    a: { type: Number, required: false, default: 1 },\n    \
         b: { type: Function, required: false, async default(x, ...y) {} },\n    c: { type: Boolean, required: true }\n  }"
    );
    assert_eq!(
        option("props", source, ScriptOptions { is_prod: true, ..inline() }),
        "{\n    a: { default: 1 },\n    b: { type: Function, async default(x, ...y) {} },\n    c: { type: Boolean }\n  }"
    );
    assert_eq!(
        option(
            "props",
            "withDefaults(defineProps<{ a: 1 }>(), all)",
            ScriptOptions { is_prod: true, custom_element: true, ..inline() }
        ),
        "/*@__PURE__*/_mergeDefaults({\n    a: {type: Number}\n  }, all)"
    );
}

#[test]
fn define_emits() {
    check(
        "const e = defineEmits(['a'])",
        ["", "\n  emits: ['a'],", "__props, { emit: __emit }", "const e = __emit"],
    );
    let calls = "type E = 'b' | 'c'; defineEmits<{ (e: 'a'): void; (e: E | 'a', n: 1): void }>()";
    assert_eq!(option("emits", calls, inline()), r#"["a", "b", "c"]"#);
    assert_eq!(option("emits", "defineEmits<{ a: []; 'b:c': [1] }>()", inline()), r#"["a", "b:c"]"#);
}

#[test]
fn define_model() {
    check(
        "const m = defineModel('n', { default: 1, set: v => v })",
        [
            "import { useModel as _useModel } from 'vue'\n",
            "\n  props: {\n    \"n\": { default: 1, },\n    \"nModifiers\": {},\n  },\n  emits: [\"update:n\"],",
            "__props",
            "const m = _useModel(__props, 'n', { set: v => v })",
        ],
    );
    assert_eq!(
        option("props", "defineProps(['a']); defineModel<string>({ required: true })", inline()),
        "/*@__PURE__*/_mergeModels(['a'], {\n    \"modelValue\": { type: String, ...{ required: true } },\n    \"modelModifiers\": {},\n  })"
    );
}

#[test]
fn define_expose_and_slots() {
    check("defineExpose({ a })", ["", "", "__props, { expose: __expose }", "__expose({ a })"]);
    check(
        "const s = defineSlots()",
        ["import { useSlots as _useSlots } from 'vue'\n", "", "__props", "const s = _useSlots()"],
    );
}

#[test]
fn define_options() {
    assert_eq!(
        run("defineOptions({ name: 'A' })", ScriptLang::Js, inline()).unwrap(),
        "\nexport default /*@__PURE__*/Object.assign({ name: 'A' }, {\n  __name: 'App',\n  setup(__props) {\n\nreturn () => {}\n}\n\n})"
    );
}

#[test]
fn hoists_imports_and_literals() {
    check(
        "use()\nconst a = 1 // one\nimport b from 'b'\n",
        ["import b from 'b'\nconst a = 1 // one\n", "", "__props", "use()\n"],
    );
}

#[test]
fn restores_the_component_after_await() {
    let code = run("const a = await b", ScriptLang::Js, inline()).unwrap();
    assert_eq!(
        code.split_once("async setup(__props) {\n").unwrap().1,
        "\nlet __temp, __restore\nconst a = (\n  ([__temp,__restore] = _withAsyncContext(() => b)),\n  \
         __temp = await __temp,\n  __restore(),\n  __temp\n)\nreturn () => {}\n}\n\n}"
    );
}

#[test]
fn returns_bindings_to_a_separate_template() {
    let code = run(
        "import a from 'a'\nimport { ref } from 'vue'\nlet v\nconst c = ref()",
        ScriptLang::Js,
        ScriptOptions::default(),
    );
    let returned =
        "const __returned__ = { get v() { return v }, set v(_v) { v = _v }, c, get a() { return a }, ref }\n";
    assert!(code.unwrap().contains(returned));
}

#[test]
fn places_each_error() {
    for (source, place) in [
        ("defineProps(); defineProps([])", "defineProps([])"),
        ("defineEmits<{}>([])", "defineEmits<{}>([])"),
        ("defineEmits<{ a: []; (e: 'b'): void }>()", "{ a: []; (e: 'b'): void }"),
        ("defineModel('a'); defineModel(`a`)", "defineModel(`a`)"),
        ("defineOptions({ props: [] })", "props: []"),
        ("const a = defineOptions({})", "const a = defineOptions({})"),
        ("defineSlots(1)", "defineSlots(1)"),
        ("withDefaults(defineProps([]), {})", "withDefaults(defineProps([]), {})"),
        ("let local; defineProps({ a: { default: () => local } })", "local"),
        ("const { a: { b } } = defineProps(['a'])", "{ b }"),
        ("const { a = 'x' } = defineProps<{ a: number }>()", "'x'"),
        ("const { size } = defineProps(['size']); size++", "size"),
        ("const { size } = defineProps(['size']); watch(size, f)", "size"),
        ("const { size } = defineProps(['size']); defineModel({ default: size })", "size"),
        ("import { defineProps as p } from 'vue'", "defineProps as p"),
        ("let twice; const { a: twice } = b", "twice"),
        ("defineProps<{ a? string }>()", ""),
        ("function <T>(a: T) {}", ""),
        ("import a from 'a' assert { type: 'json' }", "import a from 'a' assert { type: 'json' }"),
        ("export const a = 1", "export const a = 1"),
    ] {
        assert_eq!(run(source, ScriptLang::Ts, inline()).expect_err(source).1, place);
    }
}
