// TypeScript modules, each of which leaves its result in `result`.
export const cases = {
  annotations: `
    let a!: number, b: string = 'é😀' as const
    function f<T>(this: void, x?: T, { y }: { y?: 1 } = {}, ...z: T[]): x is T { return [x, y, z] as any }
    try { f<1>?.<2>(1)! } catch (e: unknown) {}
    ;(b as any) += 1, (<any>a) = 2, a!++
    const result = [a, b, f<number>, (a /* as */ satisfies number) as (1 | 2)].map(String).length + b`,
  'line breaks around types': `
    const log: unknown[] = []
    const f = (x: number): {
      x: number
    } => ({ x })
    const g = async <
      T,
    >(x: T) => x
    function h() { return <
      T,
    >(x: T) => x }
    const object = () => <object>{ a: 1 }
    const push = log.push.bind(log) as Function
    (push)(1)
    type T = 1
    [2].forEach(n => log.push(n))
    const result = [log, f(1), typeof g, h()(3), object()]`,
  enums: `
    enum A { X, Y = 5, Z, 'a-b' = Y << 1, S = 's', T = S + \`t\`, N = -1, M, L = 'abc'.length, }
    enum A { W = A.Z * 2 }
    const enum B { B = 1, C = B | 2 }
    declare enum Gone { X }
    function f() { enum A { Inner } return A }
    const result = [A, B.C, f(), typeof Gone]`,
  namespaces: `
    function N() { return 0 }
    namespace N {
      export const { a, b: [c] } = { a: 1, b: [2] }
      export let count = 0
      export function bump(): void
      export function bump(by = 1) { count += by }
      export class K {}
      export enum E { X }
      export namespace Deep.Er { export const d = a + c }
      export type T = 1
      export import D = Deep.Er
    }
    namespace N { export const more = N.a }
    namespace Types { export interface I {} }
    import Er = N.Deep.Er
    import Unused = N.Deep
    N.bump(); N.count += 10; N.bump()
    const result = [N.count, N.E, Er.d, N.D.d, N.more, typeof N.K, typeof Types]`,
  'a var that a namespace exports twice': `
    const Object = 0
    namespace N { export var a = 1; export const get = () => a; export var a = 2 }
    N.a++
    const result = [N.a, N.get()]`,
  'fields and parameter properties': `
    const log: unknown[] = [], key = 'k'
    class Base { set a(value: unknown) { log.push(value) } b = 'base'; static set s(value: 1) { log.push(value) } }
    class Fields extends Base {
      a = (1 as number)
      private b!: string
      'c-d'?: number = <number>2;
      [key] = this['c-d']! + 1 // comment
      #own = this.k
      readonly e = () => this.#own
      static s = 1
      static t: 2
      static u = this.name
    }
    class Given extends Base {
      first = this.given
      #own = [this.first]
      accessor third = this.#own
      constructor(public given: number, public a = 5) { super(); log.push(this.third) }
    }
    const entries = (it: object) => Object.entries(it).map(String)
    const result = [entries(new Fields()).filter(it => !/=>/.test(it)), new Fields().e(), entries(new Given(3)), entries(Fields), log]`,
  accessors: `
    class A { accessor a = 1; private accessor 'b c': number
      accessor #d: number = 2
      static accessor e = [3]
      get d() { return this.#d } }
    class B extends A {}
    const b = new B()
    b.a++
    const result = [b.a, b['b c'], b.d, B.e, Object.keys(b), Object.getOwnPropertyNames(A.prototype)]`,
  'a class expression whose name hides an import': `
    import Path from 'node:path'
    const Other = class Path { static self = () => Path }
    const result = [Path.sep, Other.self() === Other]`,
  'imports that only types use': `
    import { type A } from 'data:text/javascript,globalThis.loaded.push(1) //UNIQUE'
    import type { B } from 'data:text/javascript,globalThis.loaded.push(2) //UNIQUE'
    import C, * as D from 'data:text/javascript,export default globalThis.loaded.push(3) //UNIQUE'
    export { type E } from 'data:text/javascript,globalThis.loaded.push(4) //UNIQUE'
    export type { F } from 'data:text/javascript,globalThis.loaded.push(5) //UNIQUE'
    const result = globalThis.loaded`,
  classes: `
    interface I {}
    abstract class A<T> implements I {
      abstract m(): void
      abstract p: T
      declare d: 1;
      [key: string]: unknown
      protected static readonly s = 1
      first = 1
      private ['computed']?: number = 2
      second!: number
      public *gen?(): any { yield 1 }
      constructor(public a: T, private readonly b = 2) {}
    }
    class B extends A<number> implements I, Object {
      p = 3
      constructor(a: 1)
      constructor(a: number, protected c?: string) { super(a)
        this.first = this.c!.length }
      m(): void
      override m(x?: 1) {}
    }
    const result = [Object.entries(new B(1, 'abc')).sort(), Object.getOwnPropertyNames(A.prototype)]`,
}
