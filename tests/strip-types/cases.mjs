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
    import Unused = Types.I
    N.bump(); N.count += 10; N.bump()
    const result = [N.count, N.E, Er.d, N.D.d, N.more, typeof N.K, typeof Types]`,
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
