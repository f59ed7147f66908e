use olivine::vue2::blocks::{self, BlockOptions};
use olivine::vue2::tree::ElementId;
use olivine::vue2::{self, Allocator, Compiled, Hooks, NoHooks, Options, SetupBinding, Tree, Whitespace};

fn render(source: &str, edit: impl FnOnce(&mut Options)) -> String {
    let mut options = Options::default();
    edit(&mut options);
    let Compiled { render, static_render_fns, diagnostics, .. } = vue2::compile(source, &options);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    render + &static_render_fns.concat()
}

#[test]
fn options() {
    let server = render("<p><b /></p>", |it| (it.ssr, it.scope_id) = (true, Some("data-v-a".to_owned())));
    assert!(server.contains("<b data-v-a>"));
    assert!(render("<p>a  b</p>", |it| it.whitespace = Whitespace::Condense).contains("\"a b\""));
    assert!(render("<p>[a]</p>", |it| it.delimiters = Some(("[".into(), "]".into()))).contains("_s(a)"));
    assert!(render("<p><!--a--></p>", |it| it.comments = true).contains("_e(\"a\")"));
    assert!(
        render("<Card />", |it| _ = it.bindings.insert("Card".into(), SetupBinding::Const))
            .contains("_c(Card")
    );
    assert!(!render("<p><b /></p>", |it| it.optimize = false).contains("_m(0)"));
    assert!(render("<p :id=\"a b\" />", |it| it.checks = false).contains("a b"));
    assert!(render("<div><style /></div>", |it| it.allow_side_effect_tags = true).contains("'style'"));
}

struct Mark;

impl<'a> Hooks<'a> for Mark {
    fn pre_transform(&mut self, tree: &mut Tree<'a>, element: ElementId) -> ElementId {
        tree[element].take_attribute("data-test");
        element
    }

    fn data(&mut self, _: &mut Tree<'a>, _: ElementId) -> Option<String> {
        Some("mine:1,".to_owned())
    }

    fn must_use_prop(&mut self, _: &str, _: Option<&str>, attribute: &str) -> bool {
        attribute == "id"
    }
}

#[test]
fn stages_and_hooks() {
    let (arena, options) = (Allocator::new(), Options::default());
    let mut tree = vue2::parse(&arena, "<p data-test=\"a\" :id=\"b\" />", &options, &mut Mark);
    vue2::optimize(&mut tree);
    let code: vue2::Code = vue2::generate(&mut tree, &options, &mut Mark);
    vue2::check(&mut tree, &code);
    assert_eq!(code.render, "with(this){return _c('p',{mine:1,domProps:{\"id\":b}})}");
    assert!(tree.messages.is_empty());

    let mut options = Options::default();
    options.ssr = true;
    let mut tree = vue2::parse(&arena, "<p><b /></p>", &options, &mut NoHooks);
    vue2::optimize_for_server(&mut tree);
    assert!(vue2::generate(&mut tree, &options, &mut NoHooks).render.contains("_ssrNode"));

    let file = blocks::split(&arena, "<template><p /></template>", BlockOptions::default()).unwrap();
    assert_eq!((file.blocks[0].tag, &*file.blocks[0].content, file.errors.len()), ("template", "<p />", 0));
}
