//! Vapor mode, a line of input and a line of output at a time.

use olivine_base::Target;
use olivine_template::{Arena, BindingType, Bindings, Hooks, Options, Output, compile};

/// With a `binding` for the name `a`, the template is inlined.
fn output(source: &str, binding: Option<BindingType>) -> Output {
    let (mut options, mut bindings) = (Options::module(), Bindings::default());
    binding.into_iter().for_each(|binding| bindings.insert("a", binding));
    (options.vapor, options.target) = (true, Target::parse("3.6").unwrap());
    (options.inline, options.bindings) = (binding.is_some(), binding.and(Some(&bindings)));
    compile(&Arena::new(), source, &options, &Hooks::default())
}

#[track_caller]
fn inlined(binding: impl Into<Option<BindingType>>, source: &str, line: &str) {
    let Output { code, diagnostics, .. } = output(source, binding.into());
    assert_eq!(diagnostics, []);
    assert!(code.lines().any(|it| it.trim() == line), "no line `{line}` in:\n{code}");
}

#[track_caller]
fn gives(source: &str, line: &str) {
    inlined(None, source, line);
}

#[test]
fn html() {
    gives("<p><b>a</b></p>", r#"const t0 = _template("<p><b>a", 3)"#);
    gives("<p>{{ 1 }}</p>", r#"const t0 = _template("<p>1", 1)"#);
    gives(r#"<p :class="{ a: true }" :hidden="false" />"#, r#"const t0 = _template("<p class=a>", 3)"#);
    gives("<p><i /><b>{{ a }}</b></p>", "const n0 = _next(_child(n1))");
}

#[test]
fn bindings() {
    gives(r#"<p :id="a" />"#, r#"_renderEffect(() => _setProp(n0, "id", _ctx.a))"#);
    gives(r#"<p :id="[1 + 2]" />"#, r#"_setProp(n0, "id", [1 + 2])"#);
    gives(r#"<p :class="{ a: b }" />"#, r#"_renderEffect(() => _setClassName(n0, (_ctx.b ? 1 : 0), "a"))"#);
    gives(r#"<p v-bind="{ id: a }" />"#, r#"_renderEffect(() => _setProp(n0, "id", _ctx.a))"#);
    gives(
        r#"<input type="radio" v-model="a">"#,
        "_applyRadioModel(n0, () => (_ctx.a), _value => (_ctx.a = _value))",
    );
}

#[test]
fn repeated_reads() {
    gives(r#"<p :id="a" :title="a" />"#, "const _a = _ctx.a");
    gives(r#"<p :id="a.b + 1" :title="a.b" />"#, "const _a_b = _ctx.a.b");
    gives(r#"<p :id="a + b" :title="a + b" />"#, "const _a_b = _ctx.a + _ctx.b");
}

#[test]
fn listeners() {
    gives(r#"<p @click="a" />"#, r#"_on(n0, "click", e => _ctx.a(e))"#);
    gives(
        r#"<p @click.right="a()" />"#,
        r#"_on(n0, "contextmenu", _withModifiers(() => (_ctx.a()), ["right"]))"#,
    );
    gives(r#"<p @keyup.left="a()" />"#, r#"_on(n0, "keyup", _withKeys(() => (_ctx.a()), ["left"]))"#);
}

#[test]
fn blocks() {
    gives(r#"<p v-if="a" />"#, "const n2 = t0()");
    gives(
        r#"<p v-for="{ id } in a" :id="id" />"#,
        r#"_renderEffect(() => _setProp(n2, "id", _for_item0.value.id))"#,
    );
    gives(
        r#"<p v-for="a in b" :key="a" :id="a === c" />"#,
        "const _selector0 = _createSelector(() => _ctx.c)",
    );
    gives(
        r#"<p v-for="a in b" :key="a" :id="a as any" />"#,
        r#"_setProp(n2, "id", _for_item0.value as any)"#,
    );
    gives(
        r#"<A v-slot="{ a } = {}"><p :id="a" /></A>"#,
        r#"_renderEffect(() => _setProp(n0, "id", _slotProps0.a))"#,
    );
    gives(r#"<slot name="a" b-c="d" />"#, r#"const n0 = _createSlot("a", { bC: "d" })"#);
}

#[test]
fn variables_of_the_script() {
    use BindingType::*;
    inlined(SetupRef, r#"<p @a="a++" />"#, r#"_on(n0, "a", () => (a.value++))"#);
    inlined(SetupLet, r#"<p @a="a = 1" />"#, r#"_on(n0, "a", () => (_isRef(a) ? a.value = 1 : a = 1))"#);
    inlined(SetupMaybeRef, r#"<p @a="f({ a })" />"#, r#"_on(n0, "a", () => (f({ a: _unref(a) })))"#);
    inlined(Props, r#"<p :id="a" />"#, r#"_renderEffect(() => _setProp(n0, "id", __props.a))"#);
}

#[test]
fn errors() {
    let codes = |source| output(source, None).errors().map(|error| error.code.unwrap()).collect::<Vec<_>>();
    assert_eq!(codes("<p v-if /><p v-for /><p v-for=a />"), [28, 31, 32]);
    assert_eq!(
        codes(r#"<p v-model="a" /><input v-model="a + 1"><input type="file" v-model="a">"#),
        [58, 42, 60]
    );
    assert_eq!(codes(r#"<p v-show /><p v-html="a">b</p><slot v-a />"#), [62, 55, 36]);
}
