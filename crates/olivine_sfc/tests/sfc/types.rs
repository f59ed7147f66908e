use crate::support::props;

#[test]
fn infers_constructors() {
    let declarations =
        "type Same<T = Date> = T; enum Mixed { A = 1, B = 'b' }; class Own {}; declare const value: 1[]
        interface Callable { (): void; a: 1 }; namespace A.B { export type C = symbol }";
    for (ty, expected) in [
        ("string | 1 | true | null", "[String,Number,Boolean,null]"),
        ("[1] | readonly 1[] | ReadonlyArray<1>", "Array"),
        ("(() => void) | Callable", "[Function,Object]"),
        ("Same | Same<string>", "[Date,String]"),
        ("Mixed", "[Number,String]"),
        ("Own | Record<string, 1> | object", "Object"),
        ("typeof value", "Array"),
        ("A.B.C", "Symbol"),
        ("keyof { a: 1; 2: 1 }", "[String,Number]"),
        ("keyof any", "[String,Number,Symbol]"),
        ("{ a: string; b: Set<1> }['a' | 'b']", "[String,Set]"),
        ("[string, Map<1, 1>][number]", "[String,Map]"),
        ("NonNullable<string | null>", "String"),
        ("MaybeRefOrGetter<number>", "[Object,Function,Number]"),
        ("string & Missing", "String"),
        ("string | Missing", "null"),
        ("boolean | Missing", "Boolean~"),
        ("1 extends 1 ? string : string", "null"),
        ("/* @vue-ignore */ string", "null"),
    ] {
        assert_eq!(
            props(&format!("{declarations}\ndefineProps<{{ p: {ty} }}>()")).unwrap(),
            format!("p:{expected}"),
            "{ty}"
        );
    }
}

#[test]
fn finds_members() {
    let declarations = "import type { ExtractPropTypes } from 'vue'
        interface Base { a: string; b?: number }; interface Base { c(): void }; type Keys = 'a' | 'b'
        interface Derived<T> extends Base, /* @vue-ignore */ Missing { a: T }
        declare function make(): { made: 1 }
        declare const options: { a: StringConstructor; b: { type: PropType<1[]>; required: true } }";
    for (ty, expected) in [
        ("Base", "a:String b?:Number c:Function"),
        ("Derived<Date>", "a:Date b?:Number c:Function"),
        ("{ a: 1 } | { a?: 'x'; b: true }", "a?:[Number,String] b?:Boolean"),
        ("/* @vue-ignore */ Missing & { a: 1 }", "a:Number"),
        ("Partial<Pick<Base, 'a'>>", "a?:String"),
        ("Required<Omit<Base, Exclude<Keys, 'b'> | 'c'>>", "b:Number"),
        ("{ [K in Keys]?: Base[K] }", "a?:String b?:Number"),
        ("{ [K in Keys as `on${Capitalize<K>}`]: 1 }", "onA:Number onB:Number"),
        ("{ inner: { a: 1 } }['inner']", "a:Number"),
        ("ReturnType<typeof make>", "made:Number"),
        ("ExtractPropTypes<typeof options>", "a?:String b:Array"),
        (
            "{ b: 1; 2: 1; 'x-y': 1; 1: 1; '😀': 1 }",
            "1:Number 2:Number b:Number \"x-y\":Number \"😀\":Number",
        ),
    ] {
        assert_eq!(props(&format!("{declarations}\ndefineProps<{ty}>()")).unwrap(), expected, "{ty}");
    }
}

#[test]
fn places_what_it_cannot_resolve() {
    for (source, place) in [
        ("defineProps<Missing>()", "Missing"),
        ("interface A extends Missing<1> {}; defineProps<A>()", "Missing<1>"),
        ("defineProps<{ [key]: 1 }>()", "key"),
        ("defineProps<Pick<{ a: 1 }, string>>()", "Pick<{ a: 1 }, string>"),
    ] {
        assert_eq!(props(source).expect_err(source).1, place);
    }
}

#[test]
fn cycles_end() {
    assert_eq!(props("type A = boolean | A; defineProps<{ p: A }>()").unwrap(), "p:Boolean~");
    for source in ["type A = B; type B = A; defineProps<A>()", "interface A extends A {}; defineProps<A>()"] {
        assert!(props(source).unwrap_err().0.contains("in terms of itself"), "{source}");
    }
}

#[test]
fn refuses_types_past_the_limits() {
    let chain = |length: usize, step: fn(usize) -> String| {
        let aliases: String =
            (0..length).map(|level| format!("type T{} = {}\n", level + 1, step(level))).collect();
        props(&format!("type T0 = 'a' | 'b'\n{aliases}defineProps<{{ p: T{length} }}>()"))
    };
    assert_eq!(chain(280, |level| format!("T{level}")).unwrap(), "p:String");
    assert!(chain(400, |level| format!("T{level}")).unwrap_err().0.contains("limit of 300 levels"));
    assert!(chain(60, |level| format!("T{level} | T{level}")).unwrap_err().0.contains("steps"));
    let keys = "${K}".repeat(40);
    assert!(
        props(&format!("type K = 'a' | 'b'; defineProps<{{ [P in `{keys}`]: 1 }}>()"))
            .unwrap_err()
            .0
            .contains("steps")
    );
}

/// The constructors that the evaluator gives a type. The official compiler refuses `Record`.
fn evaluated(ty: &str) -> String {
    let declarations = "interface Lens<T = boolean, S = 1> { get a(): T; set a(it: S); b?: 'b' }";
    let props = props(&format!("{declarations}\ndefineProps<Record<'p', {ty}>>()"));
    props.map_or_else(|(message, _)| message, |props| props["p:".len()..].to_owned())
}

#[test]
fn evaluates_conditional_types() {
    assert_eq!(evaluated("'a' extends string ? boolean : 1"), "Boolean");
    assert_eq!(evaluated("Exclude<string | 1 | true, number>"), "[String,Boolean]");
    assert_eq!(evaluated("any extends 1 ? '' : 1"), "[String,Number]");
    assert_eq!(evaluated("{ a: 1 } extends { b?: 1 } ? '' : 1"), "Number");
}

#[test]
fn infers_from_arguments_tuples_functions_and_text() {
    assert_eq!(evaluated("Lens extends Lens<any, infer S> ? S : ''"), "Number");
    assert_eq!(evaluated("[1, ''] extends [...unknown[], infer Last] ? Last : 1"), "String");
    assert_eq!(evaluated("ReturnType<() => Date>"), "Date");
    assert_eq!(evaluated("'a-1' extends `a-${infer N extends number}` ? N : ''"), "Number");
}

#[test]
fn evaluates_keys_and_mapped_types() {
    assert_eq!(evaluated("Lens['a']"), "Boolean");
    assert_eq!(evaluated("Required<Lens>[keyof Lens]"), "[Boolean,String]");
    assert_eq!(evaluated("{ [K in keyof Lens as Uppercase<K>]: K }['A']"), "String");
    assert_eq!(evaluated("Partial<() => void>"), "null");
}

#[test]
fn says_which_step_takes_the_checker() {
    assert!(
        evaluated("HTMLElement['hidden']").contains("members of `HTMLElement` takes TypeScript's checker")
    );
}
