//! Holds skimming to the full parser, on scripts that are changed at random.

use super::*;
use crate::script::{Report, ScriptInput, ScriptLang, ScriptOptions, TemplateKind, compile_parsed_by};
use crate::types::{FileSystem, TypeCache};
use crate::usage::TemplateUsage;

const STATEMENTS: [&str; 13] = [
    "if ( a ) b ( c , ... d ) ; else if ( ! e ) { f = g ? h : i } else return",
    "for ( let i = 0 , j ; i < n ; i ++ ) { continue } for ( const [ k , , v = 1 ] of m ) break ; for ( a . b in c ) ;",
    "switch ( a ) { case 1 : let b ; default : throw new E . F ( 'x' ) } do a -- ; while ( b ) ; while ( c ) { }",
    "try { await a ?. b ?. ( c ) ?. [ d ] } catch ( { e } ) { } finally { delete a [ b ] } for await ( x of y ) z",
    "const { a , b : { c } = { } , [ d ] : e , ... f } = g , h = async ( i , j = 1 , ... k ) => i ** 2 , l = m => { }",
    "a = { b , 'c' : 0.5 , [ d ] : `e${ f }` , g ( ) { } , async h ( i ) { } , get j ( ) { } , set j ( k ) { } , ... l }",
    "a ||= b && c || typeof d in e ; f >>>= ( g ?? h ) / /[/]\\//gu . i ; function j ( ) { return ( function k ( ) { } ) }",
    "import ( 'a' ) . b `c` ; var d = import . meta , e = [ - 1e3 , 0xf , '\\n\\u0041' , this ] \n ++ d \n ! ( e )",
    "const global = a ( ) . b ; global . c = ( ) => { global \n ( d , global ) }",
    "let a : A < B , 'c' > [ ] | readonly [ d : 1 , e ? : - 2 , ... F [ ] ] = g < H > ( i ! . j as K ) satisfies L",
    "type A < T extends B = C > = T extends D ? keyof typeof e . f : { [ K in G as `h${ K }` ] ? : ( I & null ) [ J ] }",
    "interface A extends B < C > , D { readonly e ? : ( f : G , h ? : I ) => void ; j < T > ( ) : k is L , [ m : string ] : N }",
    "const a = < T , > ( b : T , { c } : D = e ) : Promise < T > => f ? ( g ) : h < i , j = new K < L > ( ) as const",
];

const SETUP: [&str; 5] = [
    "import a , { b as c , ref } from 'vue' ; const d = ref ( [ 1 , 2 , 3 ] ) , e = { f : 1 , g : 2 } ; watch ( d , ( ) => { e } )",
    "const local = f ( ) ; const p = defineProps ( { a : { type : String , default : ( ) => [ 1 , 2 ] } , b : { default : other } } )",
    "const { a , b = ( ) => [ 1 , 2 ] } = defineProps ( [ 'a' , 'b' ] ) ; const c = computed ( ( ) => { return a + b } )",
    "const m = defineModel ( 'm' , { get ( v ) { return v + 1 } , default : { a : 1 , b : 2 } } ) ; f ( g , await h ( 1 , 2 , 3 ) )",
    "const o = { a : 1 , b : 'two' } ; withDefaults ( defineProps < Record < keyof typeof o , boolean > > ( ) , { a ( b , c , d , e ) { return 1 + 1 } } )",
];

const PLAIN: [&str; 3] = [
    "export default { name : 'A' , props : { a : { type : String } , 'b' : [ 1 , 2 , 3 ] } , inject : [ 'c' , 'd' , 'e' ] , data ( ) { f ( g , h , i ) ; return { j : [ 1 , 2 , 3 ] , k } } , methods : { l ( m ) { return m + 1 } , async n ( ) { await o ( ) } , get p ( ) { return 1 + 1 } } }",
    "export default defineComponent ( { name ( ) { return 'A' + 'B' } , render : ( ) => h ( 'a' , b , c ) } ) as A",
    "import type { A } from 'a' ; export * as b from 'b' ; export const c = f ( 1 , 2 , 3 ) ; export { c as default }",
];

const TOKENS: &str = "a b local Object document String eval arguments undefined true null this super new typeof void \
    delete await async yield let var const using static function class return throw if else for of in instanceof \
    while do break case default try catch finally import export from as satisfies type interface enum declare abstract \
    namespace global extends is asserts infer unique keyof readonly get set string any __proto__ name data props \
    defineProps defineEmits 0 07 1. .5 1n 1_0 0x 1e 'use\u{a0}strict' '\\01' '\\x' '\\u{' ' \" ` ${ \\ /a/ /a/gg /*c*/ /* */ // \
    <!-- --> ( ) ( ) [ ] { } { } () [] {} , , ; : : . ?. ... ! ? ?? && || + - ++ -- * ** / % & | < > << >> <= = = == => += \
    # @ é \0 \u{2028} \u{200b} \n \n \n \r";

struct NoFiles;

impl FileSystem for NoFiles {
    fn is_file(&self, _: &str) -> bool {
        false
    }

    fn read(&self, _: &str) -> Option<String> {
        None
    }
}

/// Everything that compiling `source` gives. The other script of the component is empty.
fn compiled(source: &str, lang: ScriptLang, (is_setup, has_both): (bool, bool), skims: bool) -> String {
    let (arena, usage, mut report) = (Allocator::new(), TemplateUsage::default(), Report::default());
    let (own, other) = (Some(Span::of(0..source.len())), has_both.then(|| Span::at(source.len() as u32)));
    let (script, setup) = if is_setup { (other, own) } else { (own, other) };
    let template = TemplateKind::Written;
    let input = ScriptInput {
        source,
        filename: "A.vue",
        script,
        setup,
        lang,
        css_vars: &[],
        template,
        usage: &usage,
    };
    let options =
        ScriptOptions { default_as: Some("main"), reach_hidden_globals: true, ..ScriptOptions::default() };
    let parse = |arena, file, span, dialect| match skims {
        true => parse(arena, file, span, dialect),
        false => Parsed::new(arena, file, span, dialect),
    };
    let script = compile_parsed_by(parse, &arena, &input, &options, &TypeCache::new(NoFiles), &mut report);
    format!("{script:?} {report:?}")
}

/// Changes a few tokens of a seed, or of a text that was accepted before, and has `check` look at those that skim.
fn for_each_variant(seeds: &[String], cases: usize, check: impl Fn(&str, ScriptLang)) {
    // A test's own stack is so small that each case would make a new one.
    olivine_base::stack::with_room(4 << 20, || vary(seeds, cases, check)).unwrap();
}

fn vary(seeds: &[String], cases: usize, check: impl Fn(&str, ScriptLang)) {
    let tokens: Vec<_> = TOKENS.split(' ').collect();
    let cases = std::env::var("OLIVINE_CASES").map_or(cases, |count| count.parse().unwrap());
    let (mut random, mut arena) = (fastrand::Rng::with_seed(1), Allocator::new());
    let mut skims = |text: &str, lang: ScriptLang| {
        arena.reset();
        Parsed::skim(&arena, text, Span::of(0..text.len()), lang.dialect(), &WANTED).is_some()
    };
    for seed in seeds {
        assert!(skims(seed, ScriptLang::Ts), "{seed}");
        check(seed, ScriptLang::Ts);
    }
    let mut accepted: Vec<Vec<_>> = seeds.iter().map(|seed| seed.split(' ').collect()).collect();
    for _ in 0..cases {
        let among = if random.bool() { seeds.len() } else { accepted.len() };
        let mut parts = accepted[random.usize(..among)].clone();
        for _ in 0..random.usize(1..3) {
            let (at, donor) = (random.usize(..=parts.len()), &accepted[random.usize(..seeds.len())]);
            let new = match random.u8(..4) {
                0 => &[][..],
                1 => donor[random.usize(..donor.len())..].chunks(random.usize(1..8)).next().unwrap(),
                _ => &tokens[random.usize(..tokens.len())..][..1],
            };
            parts.splice(at..parts.len().min(at + random.usize(..3)), new.iter().copied());
        }
        let tight = if random.bool() { random.usize(..=parts.len()) } else { 0 };
        let text = [parts[..tight].join(" "), parts[tight..].join(" ")].concat();
        let lang = [ScriptLang::Js, ScriptLang::Ts, ScriptLang::Ts, ScriptLang::Tsx][random.usize(..4)];
        if skims(&text, lang) {
            check(&text, lang);
            accepted.push(parts);
        }
    }
    assert!(accepted.len() > cases / 50, "{}", accepted.len());
}

#[test]
fn accepts_nothing_that_the_parser_refuses() {
    let seeds = STATEMENTS.map(|body| format!("async function outer ( ) {{ {body} }}"));
    for_each_variant(&seeds, 300_000, |text, lang| {
        let arena = Allocator::new();
        let whole = Parsed::new(&arena, text, Span::of(0..text.len()), lang.dialect());
        let hidden = whole.unwrap_or_else(|error| panic!("{text:?} as {lang:?}: {error}")).hidden_globals;
        assert_eq!(hidden, Default::default(), "{text:?}");
    });
}

#[test]
fn compiles_to_the_same_as_the_whole_tree() {
    for (seeds, is_setup) in [(&SETUP[..], true), (&PLAIN, false)] {
        for_each_variant(&seeds.iter().map(|&it| it.into()).collect::<Vec<_>>(), 15_000, |text, lang| {
            for place in [(is_setup, false), (is_setup, true)] {
                let [skimmed, whole] = [true, false].map(|skims| compiled(text, lang, place, skims));
                assert_eq!(skimmed, whole, "{text:?} as {lang:?}");
            }
        });
    }
}

#[test]
fn leaves_mistakes_in_a_body_to_the_parser() {
    for body in
        ["a - b as T % c", "let a, a", "a ?? b || c", "await a", "a?.b = c", "-a ** b", "f(<T>(a) => a, 07)"]
    {
        let (arena, text) = (Allocator::new(), format!("function outer() {{ {body}; return 1 }}"));
        assert!(parse(&arena, &text, Span::of(0..text.len()), Dialect::TS).is_err(), "{body}");
    }
}

#[test]
fn leaves_out_what_no_pass_reads() {
    let (arena, text) = (Allocator::new(), "function a(b) { return [b, b, b] } /* c */");
    let skimmed = parse(&arena, text, Span::of(0..text.len()), Dialect::JS).unwrap();
    let statements_in = |script: Parsed| match &script.outline()[0] {
        oxc_ast::ast::Statement::FunctionDeclaration(function) => {
            function.body.as_ref().unwrap().statements.len()
        }
        _ => unreachable!(),
    };
    assert_eq!(
        (statements_in(skimmed), statements_in(skimmed.whole(&arena, text).unwrap().script())),
        (0, 1)
    );
    assert_eq!((skimmed.source(), skimmed.comments().len()), (text, 1));
}
