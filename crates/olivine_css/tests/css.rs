//! Exact output, located errors and limits.

use olivine_base::{Diagnostic, limits};
use olivine_css::{StyleOptions, compile, find_vars, var_name};

fn try_scoped(source: &str) -> Result<String, Diagnostic> {
    let mut options = StyleOptions::new("data-v-x");
    options.scoped = true;
    compile(source, &options).map(|style| style.code)
}

fn scoped(source: &str) -> String {
    try_scoped(source).unwrap().replace("data-v-x", "id")
}

#[test]
fn scopes_selectors() {
    for (selector, expected) in [
        (".a > b:hover::after, i", ".a > b[id]:hover::after, i[id]"),
        ("* .a, *", ".a[id],[id]"),
        (".a :deep(.b) c", ".a[id] .b c"),
        (":deep(.b)", "[id] .b"),
        (".a >>> .b", ".a[id] .b"),
        (".a :slotted(.b)", ".a .b[id-s]"),
        (".a :global(.b)", ".b"),
        (":is(.a, .b):hover", ":is(.a[id], .b[id]):hover"),
        (":is(:deep(.a), .b) .c", ":is([id] .a) .c, :is(.b) .c[id]"),
        (r".sm\:a[href='a, b']", r".sm\:a[href='a, b'][id]"),
    ] {
        assert_eq!(scoped(&format!("{selector}{{}}")), format!("{expected}{{}}"));
    }
}

#[test]
fn resolves_every_part_of_a_split_selector() {
    assert_eq!(scoped(":is(:deep(a), b) :global(c){}"), "c,c{}");
    assert_eq!(scoped(":is(:is(:deep(a), b) c, d){}"), ":is(:is([id] a) c, :is(b) c[id], d[id]){}");
    assert_eq!(
        scoped(":has(:deep(a), b):is(:deep(c), d) e{}"),
        ":has([id] a):is( c, d) e, :has(b):is([id] c) e, :has(b):is(d) e[id]{}"
    );
}

#[test]
fn groups_declarations_beside_nested_rules() {
    assert_eq!(scoped("a{top:0;b{top:1px}}"), "a{&[id]{top:0}b[id]{top:1px}}");
    assert_eq!(scoped("a :deep(b){top:0;c{top:1px}}"), "a[id] b{top:0;c{top:1px}}");
}

#[test]
fn renames_quoted_keyframes_inside_the_quotes() {
    assert_eq!(
        scoped(
            r#"@keyframes "a, b"{} @keyframes 'c'{} @keyframes d{} i{animation:1s 'a, b',c 2s;animation-name:"d"}"#
        ),
        "@keyframes \"a, b-x\"{}\n@keyframes 'c-x'{}\n@keyframes d-x{}\n\
         i[id]{animation:1s 'a, b-x',c-x 2s;animation-name:\"d-x\"}"
    );
    assert_eq!(
        scoped(r#"@keyframes "ease"{}i{animation:ease "ease"}"#),
        r#"@keyframes "ease-x"{}i[id]{animation:ease "ease-x"}"#
    );
}

#[test]
fn finds_and_names_bindings() {
    let styles = ["a{b:v-bind(x);c:url(//h) v-bind( 'f(y)' )} // v-bind(no)", "a{b:v-bind(x) v-bind(open}"];
    assert_eq!(find_vars(styles), ["x", "f(y)"]);
    assert_eq!(var_name("x", "a + \"b\"", false, true), r#"x-a\\ \\+\\ \\\"b\\\""#);
    assert_eq!(scoped("a{top:v-bind('a.b') !important}"), r"a[id]{top:var(--x-a\.b) !important}");
}

#[test]
fn locates_errors() {
    for (source, offset, cause) in [
        ("a{} b{top:0", 4, "closing `}`"),
        ("a{top:0 left:0}", 7, "`;` is missing"),
        ("a{content:'x}", 10, "string"),
        ("a{}}", 3, "closes no block"),
        ("a{// no\n}", 2, "comments"),
        ("a{} b:{}", 4, "no name"),
        ("a{} :global{}", 4, ":global"),
    ] {
        let error = try_scoped(source).unwrap_err();
        assert_eq!(error.span.unwrap().start, offset, "{source}");
        assert!(error.message.contains(cause), "{source}: {error}");
    }
}

#[test]
fn refuses_input_past_the_limits() {
    let rules = |depth: usize| "a{top:0;".repeat(depth) + &"}".repeat(depth);
    let brackets = |depth: usize| ":is(".repeat(depth) + "a" + &")".repeat(depth) + "{}";
    for nested in [&rules as &dyn Fn(usize) -> String, &brackets] {
        assert!(try_scoped(&nested(limits::CSS_DEPTH)).is_ok());
        assert!(try_scoped(&nested(100_000)).unwrap_err().message.contains("limit"));
    }
    let multiplying = format!(":is(:deep(a){}){}{{}}", ",b".repeat(20_000), " c".repeat(20_000));
    assert!(try_scoped(&multiplying).unwrap_err().message.contains("limit"));
    let chained = ":has(:deep(a),b,b)".repeat(5_000) + " c{}";
    assert!(try_scoped(&chained).unwrap_err().message.contains("limit"));
}
