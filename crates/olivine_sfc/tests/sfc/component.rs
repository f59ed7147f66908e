use olivine_sfc::component::{Options, Output, compile};
use olivine_template::Arena;

use crate::support::Files;

fn run(source: &str, filename: &str, configure: impl FnOnce(&mut Options)) -> Output {
    let mut options = Options::default();
    configure(&mut options);
    compile(&Arena::default(), source, filename, &options, &Files::default().cache())
}

#[test]
fn joins_a_plain_script_and_its_render_function() {
    let source = "<script>export const render = 1\nexport default { props: ['a'] }</script><template>{{ a }}</template>\
        <style scoped>p{}</style><style lang=\"less\">@a: 1;</style><docs lang=\"md\" open># A</docs>";
    let output = run(source, "/app/A.vue", |options| options.id = Some("data-v-x".to_owned()));
    assert_eq!(
        output.code,
        "export const render = 1\nconst _sfc_main = { props: ['a'] }\n\
         import { toDisplayString as _toDisplayString } from \"vue\"\n\n\
         function _sfc_render(_ctx, _cache, $props, $setup, $data, $options) {\n  return _toDisplayString($props.a)\n}\n\
         export default /*@__PURE__*/Object.assign(_sfc_main, { render: _sfc_render, __scopeId: \"data-v-x\", __file: \"A.vue\" })\n"
    );
    let styles: Vec<_> = output.styles.iter().map(|style| (&*style.code, style.lang.as_deref())).collect();
    assert_eq!(styles, [("p[data-v-x]{}", None), ("@a: 1;", Some("less"))]);
    let docs = &output.custom_blocks[0];
    assert_eq!((&*docs.tag, &*docs.content), ("docs", "# A"));
    assert_eq!(docs.attrs, [("lang".to_owned(), Some("md".to_owned())), ("open".to_owned(), None)]);
}

#[test]
fn imports_blocks_that_are_in_other_files() {
    let output = run("<script src=\"./a.js\" /><template src=\"./a.html\" />", "A.vue", |options| {
        options.is_prod = true
    });
    assert_eq!(
        output.code,
        "import _sfc_main from \"./a.js\"\nexport * from \"./a.js\"\nimport { render as _sfc_render } from \"./a.html\"\n\
         export default /*@__PURE__*/Object.assign(_sfc_main.__vccOpts || _sfc_main, { render: _sfc_render })\n"
    );
}

#[test]
fn places_faults_in_the_file() {
    for (source, place) in [
        ("<template lang=\"pug\">p</template>", "lang=\"pug\""),
        ("<script lang=\"coffee\">a</script>", "lang=\"coffee\""),
        ("<script>a</script><script setup lang=\"ts\">b</script>", "lang=\"ts\""),
        ("<template>é</template><script setup>defineSlots(1)</script>", "defineSlots(1)"),
        ("<script setup>a</script><style>p { top: v-bind('a +') }</style>", "a +"),
        ("<template>a</template><template>b</template>", "<template>b</template>"),
    ] {
        let output = run(source, "A.vue", |_| {});
        assert_eq!((output.errors[0].span.unwrap().slice(source), &*output.code), (place, ""));
    }
}

#[test]
fn output_does_not_depend_on_where_the_project_is() {
    let source = "<script setup>const a = 1</script><template><p /></template><style scoped>p { top: v-bind(a) }</style>";
    let at = |root: &str, path: &str, source: &str| {
        run(source, &format!("{root}{path}"), |options| {
            (options.root, options.source_map) = (Some(root.to_owned()), true)
        })
    };
    let output = at("/one", "/src/A.vue", source);
    assert_eq!(output, at("C:\\two words", "\\src\\A.vue", source));
    assert_ne!(output.id, at("/one", "/lib/A.vue", source).id);
    assert_eq!(output.id, at("/one", "/src/A.vue", "<template>edited</template>").id);
    assert_ne!(run(source, "/one/A.vue", |_| {}).id, run(source, "/two/A.vue", |_| {}).id);
}
