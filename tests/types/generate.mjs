// Seeded types for `defineProps`, composed from the forms that the evaluator knows.
import { seeded } from '../support/random.mjs'

/** The module that every generated type can use. */
export const LIBRARY = `
export interface Base { id: string; size?: number; open: boolean; onClose?: () => void }
export interface Derived extends Base { tone?: 'calm' | 'loud'; open: true }
export interface Box<T = boolean> { value: T; list?: T[] }
export interface Tree { id: number; children?: Tree[]; leaf: boolean }
export class Model { name = ''; readonly kind = 'model'; done?: boolean; constructor(public size: number) {} save(): void {} }
export interface Lens<T = boolean, S = string> { get value(): T; set value(next: S) }
export interface Pair<A, B = A> { a: A; b?: B }
export interface Tagged<T = true> { kind: 'tag' }
export type Wrapped<T = boolean> = { value: T }
export type Marked<T> = { kind: 'mark' }
export class Gauge { set size(next: string | number) {} get size(): number { return 1 } }
export enum Side { Top = 'top', Left = 'left' }
export enum Level { Low, High }
export namespace Ui { export type Flag = boolean | 'auto'; export interface Props { dense?: Flag; id: Side } }
export const SIZES = ['small', 'large'] as const
export const THEME = { dark: true, name: 'night', depth: { a: 1 } } as const
export const SETTINGS = { open: false, title: 'a', sizes: [1, 2] }
export declare const annotated: { flat?: boolean; id: 1 | 2 }
export declare function mount(options: Base, force?: boolean): { done: boolean; size?: string }

export type Flat<T> = { [K in keyof T]: T[K] } & {}
export type Solid<T> = { -readonly [K in keyof T]-?: T[K] }
export type Nullable<T> = { [K in keyof T]: T[K] | null }
export type Deep<T> = T extends Function ? T : T extends object ? { [K in keyof T]?: Deep<T[K]> } : T
export type DeepAll<T> = T extends object ? { [K in keyof T]?: DeepAll<T[K]> } : T
export type Second<T> = T extends Pair<any, infer B> ? B : T extends Lens<infer V, infer _> ? V : 0
export type Either<T> = T extends Pair<infer U> ? U : T extends Tagged<infer U> ? U : 0
export type Unwrapped<T> = T extends Wrapped<infer U> ? U : T extends Marked<infer U> ? U : 0
export type Handlers<T> = { [K in keyof T as \`on\${Capitalize<K & string>}\`]: (value: T[K]) => void }
export type Having<T, V> = { [K in keyof T as T[K] extends V ? K : never]: T[K] }
export type KeysHaving<T, V> = { [K in keyof T]-?: T[K] extends V ? K : never }[keyof T]
export type OptionalKeys<T> = { [K in keyof T]-?: {} extends Pick<T, K> ? K : never }[keyof T]
export type Loose<T, K extends keyof T = keyof T> = Omit<T, K> & Partial<Pick<T, K>>
export type Merge<A, B> = Omit<A, keyof B> & B
export type OmitEach<T, K extends PropertyKey> = T extends unknown ? Omit<T, K> : never
export type Both<U> = (U extends unknown ? (value: U) => void : never) extends (value: infer I) => void ? I : never
export type If<A, B, Yes = true, No = 'no'> = A extends B ? Yes : No
export type IfAll<A, B, Yes, No> = [A] extends [B] ? Yes : No
export type Item<T> = T extends readonly (infer U)[] ? U : T
export type Head<T> = T extends readonly [infer H, ...unknown[]] ? H : null
export type Last<T> = T extends readonly [...unknown[], infer L] ? L : null
export type Reverse<T> = T extends [infer H, ...infer R] ? [...Reverse<R>, H] : []
export type Unbox<T> = T extends Box<infer U> ? U : 0
export type Field<T> = T extends { id: infer U } ? U : T extends { open?: infer V extends boolean } ? V : null
export type Result<T> = T extends (...list: any[]) => infer R ? R : T
export type Camel<S> = S extends \`\${infer A}-\${infer B}\` ? \`\${A}\${Capitalize<Camel<B>>}\` : S
export type Unprefixed<S> = S extends \`on\${infer R}\` ? Uncapitalize<R> : never
`

export const IMPORTS = `import { ${[...LIBRARY.matchAll(/^export (?:declare )?\w+ (\w+)/gm)].map(it => it[1]).join(', ')} } from './library'
import type * as All from './library'
import type { ComputedRef, DeepReadonly, MaybeRef, MaybeRefOrGetter, Raw, Reactive, Ref, ShallowRef, ShallowUnwrapRef, ToRefs, UnwrapNestedRefs, UnwrapRef, WritableComputedRef } from 'vue'`

const NAMES = ['id', 'size', 'open', 'value', 'a', 'b', 'on-load', 'onSave', 'kind']

export function generateType(seed) {
  const random = seeded(seed)
  const pick = list => list[Math.floor(random() * list.length)]
  const some = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make)
  /** A maker of types, which composes until its depth is used up. */
  const kind = (leaves, forms) => depth => (depth <= 0 || random() < 0.15 ? pick(leaves)() : pick(forms)(depth - 1))
  const fixed = texts => texts.split(/; */).map(text => () => text.trim())
  const names = most => [...new Set(some(most, () => pick(NAMES)))]
  const literal = d =>
    `{ ${names(4)
      .map(name => `'${name}'${pick(['', '?'])}: ${value(d)}`)
      .join('; ')} }`
  const tuple = d =>
    `[${some(3, () => value(d)).join(', ')}${pick(['', '', `, (${value(0)})?`, `, ...(${value(0)})[]`])}]`

  const ref = type => `${pick(['Ref', 'ShallowRef', 'ComputedRef', 'WritableComputedRef'])}<${type}>`
  const generic = d =>
    pick([
      () => `${pick(['Box', 'Lens', 'Pair', 'Tagged', 'Wrapped', 'Marked'])}<${value(d)}>`,
      () => `${pick(['Lens', 'Pair'])}<${value(d)}, ${value(d)}>`,
      () => pick(['Lens', 'Tagged', 'Wrapped']),
    ])()

  const keys = kind(
    [
      ...fixed("Side; (typeof SIZES)[number]; keyof typeof Level; keyof Base; 0 | 'a'"),
      ...Array(5).fill(() => `'${names(3).join("' | '")}'`),
    ],
    [
      d => `keyof (${object(d)})`,
      d => `${keys(d)} | ${keys(d)}`,
      d => `${pick(['Exclude', 'Extract'])}<${keys(d)}, ${pick([keys(d), '`on${string}`', 'string'])}>`,
      d => `${pick(['Uppercase', 'Lowercase', 'Capitalize', 'Uncapitalize'])}<\`\${(${keys(d)}) & string}\`>`,
      d => `\`\${${pick(["'a' | 'b'", 'Level', 'boolean'])}}-\${(${keys(d)}) & string}\``,
      d => `${pick(['Camel', 'Unprefixed'])}<${keys(d)}>`,
      d => `KeysHaving<${object(d)}, ${value(d)}> & string`,
      d => `OptionalKeys<${object(d)}> & string`,
    ],
  )

  const value = kind(
    fixed(`string; number; boolean; boolean; true; false; 'a'; 'a' | 'b'; 1; -1; null; undefined; Side; Side.Top; Level;
      Ui.Flag; string[]; (() => void); object; Date; string & {}; (typeof THEME)['dark']; typeof SETTINGS.open; unknown; symbol`),
    [
      d => `${value(d)} | ${value(d)}`,
      d => `(${value(d)}) & (${value(d)})`,
      d => `${pick(['', 'readonly '])}(${value(d)})[]`,
      d => `((value${pick(['', '?'])}: ${value(d)}) => ${value(d)})`,
      d => `${pick(['Exclude', 'Extract', 'If'])}<${value(d)}, ${value(d)}>`,
      d => `${pick(['If', 'IfAll'])}<${value(d)}, ${value(d)}, ${value(d)}, ${value(d)}>`,
      d => `IfAll<${object(d)}, ${object(d)}, boolean, string>`,
      d => `IfAll<${tuple(d)}, ${tuple(d)} | ${value(d)}, boolean, number>`,
      d =>
        `${pick(['NonNullable', 'Item', 'Result', 'Awaited', 'Deep', 'DeepAll', 'UnwrapRef', 'MaybeRef', 'MaybeRefOrGetter'])}<${value(d)}>`,
      d => `${pick(['Head', 'Last', 'Item'])}<${pick([tuple(d), `Reverse<${tuple(d)}>`, `Partial<${tuple(d)}>`])}>`,
      d => `${pick(['Unbox', 'Field', 'Second', 'Either', 'Unwrapped'])}<${object(d)}>`,
      d => `${tuple(d)}[${pick(['0', 'number', "'length'"])}]`,
      d => `Awaited<Promise<${value(d)}>>`,
      d => (type => `(${type})[keyof (${type})]`)(object(d - 1)),
      d => ref(value(d)),
      d => `UnwrapRef<${ref(value(d))}>`,
      d => `${pick(['Second', 'Either', 'Unwrapped'])}<${generic(d)}>`,
      d => keys(d),
      d => object(d),
    ],
  )

  const object = kind(
    [
      ...fixed(`Base; Derived; Box; Lens; Gauge; Tree; Model; Ui.Props; All.Base; typeof THEME; typeof SETTINGS; typeof annotated;
        Parameters<typeof mount>[0]; ReturnType<typeof mount>; InstanceType<typeof Model>`),
      ...Array(8).fill(() => literal(0)),
    ],
    [
      literal,
      literal,
      generic,
      d =>
        `${pick(['UnwrapRef', 'ShallowUnwrapRef', 'UnwrapNestedRefs', 'Reactive', 'DeepReadonly', 'ToRefs', 'Raw', 'DeepAll'])}<${object(d)}>`,
      d => `UnwrapRef<${ref(object(d))}>`,
      d => `${pick(['ShallowUnwrapRef', 'UnwrapRef'])}<{ a: ${ref(value(d))}; b?: ${ref(value(d))} }>`,
      d => `(${object(d)}) & (${object(d)})`,
      d => `${object(d)} | ${object(d)}`,
      d =>
        `${pick(['Partial', 'Required', 'Readonly', 'Flat', 'Solid', 'Nullable', 'Deep', 'Handlers', 'Loose', 'Both'])}<${object(d)}>`,
      d => `${pick(['Omit', 'OmitEach'])}<${object(d)}, ${keys(d)}>`,
      d => (type => `Pick<${type}, Extract<keyof (${type}), ${keys(d)}>>`)(object(d)),
      d => `Record<${keys(d)}, ${value(d)}>`,
      d => `{ [K in ${keys(d)}]${pick(['', '?'])}: ${pick(['K', value(d), `If<K, 'a' | 'id', boolean>`])} }`,
      d => (type => `{ [K in keyof (${type})]${pick(['', '?', '-?'])}: (${type})[K] }`)(object(d - 1)),
      d => `Merge<${object(d)}, ${object(d)}>`,
      d => `Having<${object(d)}, ${value(d)}>`,
      d => `${pick(['If', 'IfAll'])}<${value(d)}, ${value(d)}, ${object(d)}, ${object(d)}>`,
      d => `${pick(['Extract', 'Exclude'])}<${object(d)} | ${object(d)}, ${object(d - 1)}> | Box<1>`,
    ],
  )
  return object(2 + Math.floor(random() * 2))
}
