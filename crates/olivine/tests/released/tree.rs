use olivine::template::ast::*;
use olivine::template::{
    Arena, AssetUrls, BindingType, Bindings, Hooks, Mode, Options, Output, ParseMode, Parsed, Whitespace,
    compile, generate, parse, transform,
};
use olivine::{Span, with_arena};

fn code_with<'o>(source: &str, edit: impl FnOnce(&mut Options<'o>)) -> String {
    let mut options = Options::default();
    options.mode = Mode::Module;
    edit(&mut options);
    let output = compile(source, &options);
    assert_eq!(output.errors().count(), 0, "{source}");
    output.code
}

#[track_caller]
fn assert_gives<'o>(source: &str, edit: impl FnOnce(&mut Options<'o>), expected: &str) {
    let code = code_with(source, edit);
    assert!(code.contains(expected), "{code}");
}

#[test]
fn each_option() {
    let mut bindings = Bindings::default();
    bindings.insert("a", BindingType::SetupRef);
    bindings.insert_alias("b", "c");
    bindings.set_plain_script(false);
    assert_eq!(
        (bindings.get("a").map(BindingType::name), bindings.alias("b")),
        (Some("setup-ref"), Some("c"))
    );
    assert!(bindings.iter().count() == 2 && !bindings.is_plain_script());
    let mut assets = AssetUrls::default();
    (assets.base, assets.include_absolute) = (None, true);
    assets.tags = Some(vec![("p".to_owned(), vec!["id".to_owned()])]);

    assert_gives("<p><!--a--></p>", |it| it.production = true, "Block(\"p\")");
    assert_gives("<p><!--a--></p>", |it| it.comments = Some(false), "Block(\"p\")");
    assert_gives("<title><b/></title>", |it| it.parse_mode = ParseMode::Base, "VNode(\"b\")");
    assert_gives("<title><b/></title>", |it| it.namespace = Namespace::Svg, "VNode(\"b\")");
    assert_gives("[[ a ]]", |it| it.delimiters = ("[[", "]]"), "_ctx.a");
    assert_gives("a  b", |it| it.whitespace = Whitespace::Preserve, "a  b");
    assert_gives("<p :id='<b/>' />", |it| it.jsx = true, "<b/>");
    assert_gives("{{ a }}", |it| (it.mode, it.prefix_identifiers) = (Mode::Function, true), "_ctx.a");
    assert_gives("<p><b /></p>", |it| it.hoist_static = true, "CACHED");
    assert_gives("<p @click='a' />", |it| it.cache_handlers = true, "_cache[0]");
    assert_gives("<slot />", |it| (it.scope_id, it.slotted) = (Some("data-v-a"), false), "undefined, true)");
    assert_gives(
        "{{ a + b }}",
        |it| (it.bindings, it.inline) = (Some(&bindings), true),
        "a.value + __props.c",
    );
    assert_gives("<p />", |it| it.typescript = true, "_ctx: any");
    assert_gives("<Tree />", |it| it.filename = Some("Tree.vue"), "\"Tree\", true");
    assert_gives("<p id='/a' />", |it| it.asset_urls = Some(&assets), "from '/a'");
    assert_gives("<p />", |it| (it.ssr, it.ssr_css_vars) = (true, Some("{ a }")), "_cssVars");
    assert_gives("<p />", |it| (it.ssr, it.ssr_runtime_module_name) = (true, "mine"), "\"mine\"");
    assert_gives("<p />", |it| it.optimize_imports = true, "const _openBlock = openBlock");
    assert_gives("<p />", |it| it.runtime_module_name = "mine", "\"mine\"");
    assert_gives("<p />", |it| (it.mode, it.runtime_global_name) = (Mode::Function, "Mine"), "= Mine");

    let mut options = Options::module();
    (options.source_map, options.exact_mappings) = (true, true);
    let output = compile("{{ a }}", &options);
    assert_eq!(output.source_map("a.html", "{{ a }}").sources, ["a.html"]);
    let Output { preamble, mappings, diagnostics, imports_unref, .. } = output;
    assert!(preamble.is_empty() && !mappings.is_empty() && diagnostics.is_empty() && !imports_unref);
}

#[test]
fn a_parsed_tree() {
    let source = "<p id=\"a\" :b.camel=\"c\" v-for=\"(d, e) in f\">g<!--h-->{{ i }}<br/></p>";
    let arena = Arena::new();
    let Parsed { root, diagnostics, .. } = parse(&arena, source, &Options::module(), &Hooks::default());
    let element = root.children.only().and_then(Node::as_element).unwrap();
    assert!(diagnostics.is_empty() && !element.is_finished() && !element.is_self_closing);
    assert_eq!((element.kind.get(), element.namespace), (ElementKind::Plain, Namespace::Html));
    assert_eq!((element.span.get().slice(root.source), element.inner_span.get()), (source, None));

    // This match has no other arm, so the enum cannot grow.
    let names = element.props.iter().map(|prop| match prop {
        Prop::Attribute(Attribute { name, .. }) => name.text,
        Prop::Directive(Directive { raw_name, .. }) => raw_name,
    });
    assert!(names.eq(["id", ":b.camel", "v-for"]));
    assert_eq!(element.prop("id").and_then(|id| id.value()?.as_static()), Some("a"));
    let (prop, value) = element.prop_value("b").unwrap();
    let bind = prop.as_directive().unwrap();
    assert_eq!(
        (prop.sets(), bind.bound_name(), bind.name, prop.span()),
        (Some("b"), Some("b"), "bind", bind.span)
    );
    assert_eq!(
        (bind.modifiers[0].text, value.constancy, value.is_identifier()),
        ("camel", Constancy::Dynamic, true)
    );
    let LoopHead { source: list, aliases } =
        element.directive(DirectiveKind::For).unwrap().loop_head.unwrap();
    assert_eq!(
        (list.text, aliases.map(|alias| alias.map(|it| it.text))),
        ("f", [Some("d"), Some("e"), None])
    );
    assert_eq!(element.directives().count(), 2);

    let children: Vec<_> = Node::Element(element).children().unwrap().iter().collect();
    let [Node::Text(text), Node::Comment(comment), Node::Interpolation(shown), last] = children[..] else {
        panic!("{children:?}")
    };
    assert_eq!([text.content.get(), comment.content.get(), shown.value.get().text], ["g", "h", "i"]);
    assert_eq!(last.span().slice(source), "<br/>");
    assert_ne!(last.address(), children[0].address());
}

#[test]
fn a_tree_built_by_hand_compiles_like_its_text() {
    let (options, nowhere) = (Options::module(), Span::default());
    let code = with_arena(|arena| {
        let string = |text| &*arena.alloc(Expression::string(text, nowhere));
        let code = |text| &*arena.alloc(Expression::code(text, nowhere));
        let element = &*arena.alloc(Element::new("p", ElementKind::Plain, Namespace::Html, nowhere));
        let mut bind = Directive::new("bind", nowhere);
        (bind.argument, bind.value) = (Some(string("b")), Some(code("c + 1")));
        element.props.push(arena, Prop::Attribute(Attribute::new(string("id"), Some(string("a")), nowhere)));
        element.props.push(arena, Prop::Directive(arena.alloc(bind)));

        let text = |content| Node::Text(arena.alloc(Text::new(content, nowhere)));
        let children: &Children = &element.children;
        children.set(List::collect(arena, ["a", "b", "c", "d", "e"].map(text)));
        children.truncate(4);
        children.retain(|child| !matches!(child, Node::Text(text) if text.content.get() == "a"));
        children.remove(0);
        children.cells()[1].set(Node::Interpolation(arena.alloc(Interpolation::new(code("d"), nowhere))));
        assert!(children.len() == 2 && !children.is_empty() && children.get(2).is_none());

        let root = arena.alloc(Root::new("", List::new(arena, &[Node::Element(element)])));
        generate(transform(arena, root, &options, &Hooks::default()), &options).code
    });
    assert_eq!(code, compile("<p id=\"a\" :b=\"c + 1\">c{{ d }}</p>", &options).code);
}

#[test]
fn a_transformed_tree() {
    let source = format!(
        "<main><Card v-if=\"a + b\" v-tip /><p v-for=\"c in d\" />e{{{{ f }}}}<img src=\"./g.png\" :id=\"h\">{}</main>",
        "<b id=\"x\" />".repeat(20)
    );
    let (arena, hooks, assets) = (Arena::new(), Hooks::default(), AssetUrls::default());
    let mut options = Options::module();
    (options.hoist_static, options.asset_urls) = (true, Some(&assets));
    let transformed = transform(&arena, parse(&arena, &source, &options, &hooks).root, &options, &hooks);
    assert_eq!((transformed.components(), transformed.directives()), (&["Card"][..], &["tip"][..]));
    assert_eq!((transformed.imports()[0].binding, transformed.imports()[0].path), ("_imports_0", "./g.png"));
    assert!(transformed.helpers().contains(&"renderList") && transformed.diagnostics().is_empty());

    let main = transformed.root().children.only().and_then(Node::as_element).unwrap();
    let children: Vec<_> = main.children.iter().collect();
    let [Node::If(conditional), Node::For(each), Node::TextRun(run), _, Node::StaticRun(fixed)] =
        children[..]
    else {
        panic!("{children:?}")
    };
    assert!(main.is_finished() && run.is_vnode() && run.parts.len() == 2);
    assert_eq!(
        (each.head.source.text, each.children.len(), each.span.slice(&source)),
        ("_ctx.d", 1, "v-for=\"c in d\"")
    );
    assert!(fixed.span.slice(&source).starts_with("<b"));
    let branch: &Branch = conditional.branches().next().unwrap();
    let condition = branch.condition.unwrap();
    assert!(!branch.is_template && branch.children.len() == 1 && branch.span.start == 6);
    assert_eq!(
        (condition.text, condition.written().text, condition.is_compound()),
        ("_ctx.a + _ctx.b", "a + b", true)
    );
    let Piece { code, written, is_constant: false, .. } = condition.pieces()[1] else {
        panic!("{condition:?}")
    };
    assert_eq!((code.slice(condition.text), written.slice("a + b")), ("_ctx.b", "b"));
}
