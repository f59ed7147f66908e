//! Each stage by itself.

use olivine_base::Span;
use olivine_vue2::scan::{Sink, StartTag, scan};
use olivine_vue2::tree::Flags;
use olivine_vue2::{Allocator, Message, NoHooks, Options, Origin, TagFacts, compile, optimize, parse};

#[derive(Default)]
struct Events(Vec<String>);

impl<'a> Sink<'a> for Events {
    fn tag_facts(&mut self, name: &str) -> TagFacts<'a> {
        TagFacts::of(name)
    }

    fn start_tag(&mut self, tag: StartTag<'_, 'a>) {
        let attributes: String =
            tag.attributes.iter().map(|it| format!(" {}={}", it.name, it.value)).collect();
        self.0.push(format!("start {}{attributes}", tag.name));
    }

    fn end_tag(&mut self, _: Span) {
        self.0.push("end".to_owned());
    }

    fn text(&mut self, text: &'a str, _: Origin) {
        self.0.push(format!("text {text}"));
    }

    fn comment(&mut self, text: &'a str, _: Span) {
        self.0.push(format!("comment {text}"));
    }

    fn error(&mut self, message: Message) {
        self.0.push(message.diagnostic.message);
    }

    fn is_done(&self) -> bool {
        false
    }
}

#[test]
fn the_scanner_balances_its_events() {
    let (source, mut events) = ("<p a='&lt;' b>1 < 2<!--c--><br><div>", Events::default());
    scan(&Allocator::new(), source, 0..source.len(), &Options::default(), &mut events);
    let expected = "start p a=< b=|text 1 < 2|comment c|start br|end|start div|<div> is never closed.|end";
    assert_eq!(events.0.join("|"), expected);
}

#[test]
fn the_optimiser_marks_static_elements_and_the_outermost_as_roots() {
    let arena = Allocator::new();
    let mut tree = parse(&arena, "<p :a=b><i><b>c</b></i><u>d</u></p>", &Options::default(), &mut NoHooks);
    optimize(&mut tree);
    let tags_with =
        |flag| tree.elements().iter().filter(|it| it.is(flag)).map(|it| it.tag).collect::<Vec<_>>();
    assert_eq!(tags_with(Flags::STATIC), ["i", "b", "u"]);
    assert_eq!(tags_with(Flags::STATIC_ROOT), ["i"]);
}

#[test]
fn diagnostics_point_at_the_attribute_itself() {
    let (arena, source) = (Allocator::new(), "\u{feff}<p\r\n    :é=\"\"\r\n    @a=\"1 +\"/>");
    let (tree, _) = compile(&arena, source, &Options::default(), &mut NoHooks);
    let places: Vec<_> = tree.messages.iter().map(|it| it.diagnostic.span.unwrap().slice(source)).collect();
    assert_eq!(places, [":é=\"\"", "@a=\"1 +\""]);
}

#[test]
fn regions_follow_code_that_moves() {
    let (arena, mut options) = (Allocator::new(), Options::default());
    options.regions = true;
    let source = "<p :is=a>{{ b }}<i v-once><u/></i></p>";
    let (_, code) = compile(&arena, source, &options, &mut NoHooks);
    let code_of = |node: &str| {
        let region = code.regions.iter().find(|region| region.source.slice(source) == node).unwrap();
        region.generated.slice(region.function.map_or(&code.render, |index| &code.static_render_fns[index]))
    };
    assert_eq!([code_of("{{ b }}"), code_of("<u/>")], ["_v(_s(b))", "_c('u')"]);
}
