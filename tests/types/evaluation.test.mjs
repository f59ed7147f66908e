// Types that the official compiler refuses, and that are worked out with no TypeScript.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { compileSfc, invalidateTypeCache } from 'olivine'
import { libraryTypes, listFile } from '../../scripts/library-types.mjs'
import { ID, memoryFs, official, olivine } from '../sfc/support.mjs'
import { olivine as runCommand } from '../support/cli.mjs'
import { scratch, writeFiles } from '../support/scratch.mjs'
import { component, nativeProps, optionOf, summary } from './support.mjs'

const BASE = 'interface Base { id: string; open?: boolean }'

/** The props of `type` in a project of `files`, which the official compiler must not be able to tell. */
function evaluated(t, script, type, files = {}, attributes = '') {
  const filename = path.join(
    scratch(t, { 'tsconfig.json': '{ "compilerOptions": { "types": [] } }', ...files }, { packages: true }),
    'src/A.vue',
  )
  const source = component(script, `defineProps<${type}>()`, attributes)
  assert.throws(() => official.compileScript(official.parse(source, { filename }).descriptor, { id: ID }))
  const { code, errors, dependencies } = compileSfc(source, { filename })
  assert.deepEqual(errors, [])
  assert.ok(attributes || nativeProps(filename, script, type).props, 'TypeScript was needed')
  return { props: summary(code), dependencies: dependencies.map(file => path.basename(file)) }
}

for (const [name, script, type, expected, files, attributes] of [
  [
    'a union requires what all its members do',
    '',
    "Record<'a', 1> & ({ b: true; c: 1 } | { c: '' })",
    'a:Number b?:Boolean c:Number|String',
  ],
  [
    'the order of a union decides casting',
    '',
    "Record<'a', string | boolean> & { b: boolean | string }",
    'a:String|Boolean b:Boolean|String',
  ],
  [
    'no valid value is refused',
    '',
    "Record<'a', {}> & { b: string | undefined; c: HTMLElement | boolean; d: ScrollBehavior; e: Date; f: bigint }",
    'a:~ b:~ c:Boolean~ d:String e:Date f:BigInt',
  ],
  [
    '@vue-ignore keeps its meaning',
    `${BASE}\ninterface P extends Omit<Base, keyof { id: 1 }>, /* @vue-ignore */ Absent { a: /* @vue-ignore */ Absent }`,
    'P & /* @vue-ignore */ Absent',
    'a:~ open?:Boolean',
  ],
  [
    'what does not matter need not be known',
    'const made = make()',
    "Record<'a', (typeof made)[]> & { b(): typeof made }",
    'a:Array b:Function',
  ],
  [
    'recursive types',
    'type Json = string | Json[] | { [key: string]: Json }',
    "Record<'a', Json>",
    'a:String|Array|Object',
  ],
  [
    'computed keys',
    "const key = 'a'\ndeclare const hidden: unique symbol",
    '{ [key]: 1; [hidden]: 1; [Symbol.iterator]: 1 }',
    'a:Number',
  ],
  [
    'a class has its public members',
    'class A { private a = 1; static b = 1; c = true; get d(): string { return "" } }\nclass B extends A { e?: 1 }',
    'B',
    'e?:Number c:Boolean d:String',
  ],
  [
    'type parameters have their constraints',
    BASE,
    'Omit<Base, keyof { id: 1 }> & { many?: M; item: T; key: keyof T; value: M extends true ? T[] : string }',
    'open?:Boolean many?:Boolean item:~ key:String|Number|Symbol value:Array|String',
    {},
    'generic="T, M extends boolean = false"',
  ],
  [
    'options of props',
    "import type { ExtractPropTypes } from 'vue'\nimport { options } from './options'",
    'ExtractPropTypes<typeof options>',
    'flat:Boolean size?:String|Number tone:String list?:Array',
    {
      'src/options.ts': `import type { PropType } from 'vue'
        const shared = { flat: Boolean, size: [String, Number] }
        export const options = { ...shared, tone: { type: String as PropType<'a' | 'b'>, default: 'a' }, list: Array }`,
    },
  ],
  [
    'a property has the type of its getter',
    'interface A { get a(): boolean; set a(it: string) }\nclass B { set b(it: 1) {}\nget b(): true { return true } }',
    'A & B',
    'a:Boolean b:Boolean',
  ],
  [
    'a function passes through a deep `Partial`',
    'type Deep<T> = T extends object ? { [K in keyof T]?: Deep<T[K]> } : T',
    'Deep<{ a: () => void; b: Function; c: { (): void; d: 1 }; e: { f: 1 } }>',
    'a?:~ b?:~ c?:~ e?:Object',
  ],
  [
    'the `$props` of a declared component lack what Vue adds to them',
    "import type { PublicProps } from 'vue'\ndeclare const Leaf: new () => { $props: { a?: boolean } & PublicProps }",
    "InstanceType<typeof Leaf>['$props']",
    'a?:Boolean',
  ],
  [
    'a JSON file is a value',
    "import data from './data.json'\nimport * as all from '@/data.json'",
    "typeof data & Record<'same', typeof all.dark>",
    'dark:Boolean sizes:Array same:Boolean',
    {
      'tsconfig.json': '{ "compilerOptions": { "types": [], "paths": { "@/*": ["./src/*"] } } }',
      'src/data.json': '{ "dark": true, "sizes": [1] }',
    },
  ],
  [
    'what any imported module augments counts, and `*` among the `types` is all of them',
    "import './local'\nimport type { P } from './p'",
    'Pick<P, keyof P>',
    'a:Number b:Boolean c:String',
    {
      'src/tsconfig.json': '{ "files": ["main.ts"], "compilerOptions": { "types": ["*"] } }',
      'src/p.ts': 'export interface P { a: 1 }',
      'src/main.ts': "import { install } from 'plugin'",
      'src/node_modules/plugin/index.d.ts': "export * from './more'",
      'src/node_modules/plugin/more.d.ts': "export {}\ndeclare module '../../p' { interface P { b: Flag } }",
      'src/node_modules/@types/flag/index.d.ts': 'type Flag = boolean',
      'src/local.ts': "export {}\ndeclare module './p' { interface P { c: string } }",
    },
  ],
  [
    'namespaces of modules, and `export =`',
    "import type { all } from './index'\nimport type Old from './old'",
    'all.P & Old.Q',
    'a:Number b:Boolean',
    {
      'src/index.ts': "export * as all from './p'",
      'src/p.ts': 'export type P = { a: 1 }',
      'src/old.d.ts': 'declare namespace Old { interface Q { b: boolean } }\nexport = Old',
    },
  ],
  [
    'globals merge across the files that the config includes',
    '',
    'App.Props',
    'a:Number b:Boolean',
    {
      'tsconfig.json': '{ "include": ["src", "env.d.ts"], "exclude": ["src/old"], "compilerOptions": { "types": [] } }',
      'env.d.ts': '/// <reference path="./more/flag.d.ts" />',
      'more/flag.d.ts': 'type Flag = boolean',
      'src/a.d.ts': 'declare namespace App { interface Props { a: 1 } }',
      'src/b.ts': 'export {}\ndeclare global { namespace App { interface Props { b: Flag } } }',
      'src/old/c.d.ts': 'declare namespace App { interface Props { c: 1 } }',
    },
  ],
  [
    'modules are declared and augmented',
    "import type { Old } from 'legacy'\nimport type { P } from './index'",
    'Old & P',
    'a:Number b:Number c:Boolean',
    {
      'src/shims.d.ts': "declare module 'legacy' { interface Old { a: 1 } }",
      'src/index.ts': "export * from './p'",
      'src/p.ts': 'export interface P { b: 1 }',
      'src/more.ts': "export {}\ndeclare module './index' { interface P { c: boolean } }",
    },
  ],
])
  test(name, t => assert.equal(evaluated(t, script, type, files, attributes).props, expected))

test("Vue's attributes of an element", t => {
  const script =
    "import type { ButtonHTMLAttributes } from 'vue'\ninterface P extends ButtonHTMLAttributes { tone?: 'calm' }"
  assert.match(evaluated(t, script, 'P').props, /^tone\?:String .*disabled\?:Boolean\|String .*onClick\?:Function/)
})

test('rules of `extends` that few generated types reach', t => {
  const script = 'enum Level { Low }\ntype If<A, B> = [A] extends [B] ? true : 0'
  const type = `Record<'weak', If<{ a: 1 }, { b?: 1 } & { c?: 1 }>> & {
    partlyWeak: If<{ a: 1 }, Omit<{ b: 1 }, 'b'> & { c?: 1 }>
    numbered: If<{ a: 1 }, { [K in keyof typeof Level]?: 1 }>
  }`
  assert.equal(evaluated(t, script, type).props, 'weak:Number partlyWeak:Boolean numbered:Boolean')
})

test('events', () => {
  const events = type => optionOf(compileSfc(component(BASE, `defineEmits<${type}>()`)).code, 'emits')
  assert.deepEqual(events('{ [K in keyof Base as `update:${K}`]: [Base[K]] }'), ['update:id', 'update:open'])
  assert.deepEqual(events('1 extends 1 ? { (event: keyof Base): void } : never'), ['id', 'open'])
})

test('the files that were read are dependencies, and are read again when invalidated', t => {
  const root = scratch(t, {
    'tsconfig.json': '{}',
    'env.d.ts': "type Keys = 'a'",
    'p.ts': 'export type P = Record<Keys, 1>',
    'other.ts': 'export {}',
  })
  const compile = () =>
    compileSfc(component("import type { P } from './p'", 'defineProps<P>()'), { filename: path.join(root, 'A.vue') })
  const { dependencies } = compile()
  assert.deepEqual(
    dependencies.map(file => path.basename(file)),
    ['p.ts', 'env.d.ts', 'tsconfig.json'],
  )
  writeFiles(root, { 'env.d.ts': "type Keys = 'b'" })
  invalidateTypeCache(dependencies[1])
  assert.equal(summary(compile().code), 'b:Number')
})

test('it refuses what it cannot be sure of, and names the type and the step', () => {
  for (const [script, type, message] of [
    ['', 'Record<string, 1>', /`Record<string, 1>`.*endlessly many keys/],
    ['', "Record<'a', Absent>", /whether `a` takes a boolean.*Cannot find the type `Absent`/],
    ["import type { F } from './absent'", "Record<'a', F>", /whether `a` takes a boolean.*Cannot find the module/],
    ['const made = make()', 'typeof made', /Inferring the type of a call.*A\.vue:2:14.*TypeScript/],
    ['', 'Partial<HTMLElement>', /members of `HTMLElement`/],
    ['', "{ a: 'x' } & Record<'a', 'y'>", /`never`/],
    ['type A = Record<keyof A, 1>', 'A', /in terms of itself/],
    ['type Grow<T> = T extends 0 ? {} : Grow<[T]>', 'Grow<1>', /limit of 300 levels/],
    ['type D = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9', `Record<\`${'${D}'.repeat(12)}\`, 1>`, /limit of 5000000 steps/],
  ])
    assert.match(nativeProps('/app/A.vue', script, type).error.message, message)
  const [error] = compileSfc(component('', 'defineProps<Record<keyof T & string, 1>>()', 'generic="T"')).errors
  assert.match(error.message, /depend on a type parameter/)
})

test('`officialTypesOnly` and its flag turn all this off', t => {
  const source = component('', "defineProps<Record<'a', 1>>()")
  assert.equal(compileSfc(source, { officialTypesOnly: true }).errors[0].code, 1105)
  assert.throws(
    () => olivine.compileScript(olivine.parse(source).descriptor, { id: ID, officialTypesOnly: true }),
    /`Record`/,
  )
  const cwd = scratch(t, { 'A.vue': source })
  assert.equal(runCommand(cwd, ['check', 'A.vue']).status, 0)
  assert.equal(runCommand(cwd, ['check', 'A.vue', '--official-types-only']).status, 1)
})

/** Compiles components against `files`, and counts the questions to the file system. */
function counting(files) {
  const { fileExists, readFile } = memoryFs(files)
  const counter = { calls: 0, compile }
  const fs = {
    fileExists: file => ++counter.calls && fileExists(file),
    readFile: file => ++counter.calls && readFile(file),
  }
  function compile(name, type) {
    const { descriptor } = olivine.parse(component(`import type { ${name} } from './0'`, `defineProps<${type}>()`), {
      filename: '/app/A.vue',
    })
    return summary(olivine.compileScript(descriptor, { id: ID, fs }).content)
  }
  return counter
}
const numbered = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`/app/${at}.ts`, text(at)]))

for (const passed of ['*', '{ P }'])
  test(`a chain of 1,000 \`export ${passed}\` is followed`, () => {
    const { compile } = counting({
      ...numbered(1000, at => `export ${passed} from './${at + 1}'`),
      '/app/1000.ts': 'export type P = { a: 1 }',
    })
    assert.equal(compile('P', 'P'), 'a:Number')
    assert.equal(compile('P', 'Record<keyof P, true>'), 'a:Boolean')
  })

test('an error through a barrel does not read the barrel again, and goes when it is mended', () => {
  const stars = Array.from({ length: 300 }, (_, at) => `export * from './${at + 1}'`).join('\n')
  const files = { ...numbered(300, at => `export type P${at} = Absent`), '/app/0.ts': stars }
  const counter = counting(files)
  for (const message of [/Cannot find the type `Absent`/, /Cannot find the module/]) {
    const name = message.source.includes('module') ? 'P300' : 'P1'
    assert.throws(() => counter.compile(name, name), message)
    counter.calls = 0
    assert.throws(() => counter.compile(name, name), message)
    assert.ok(counter.calls < 100, `${counter.calls} calls`)
  }
  files['/app/300.ts'] = 'export type P300 = { a: 1 }'
  assert.equal(counter.compile('P300', 'P300'), 'a:Number')
})

test("the list of the library's names is that of the installed TypeScript", () => {
  assert.equal(fs.readFileSync(listFile, 'utf8').replaceAll('\r', ''), libraryTypes())
})
