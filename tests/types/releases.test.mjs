// What each release of Vue makes of a type. Every row was recorded from the official compilers on both sides of it.
import '../support/bug-for-bug.mjs'
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { compileSfc } from 'olivine'
import { scratch } from '../support/scratch.mjs'
import { component, optionOf, summary } from './support.mjs'

const FILES = {
  'own.ts': 'type Hidden = boolean\nexport interface Own { a: Hidden }\nexport type Or<T> = T | string',
  'named.ts': "export type { Or, Own as Renamed } from './own'",
  'all.ts': "export * from './named'",
  'flag.tsx': 'export type Flag = boolean',
  'module.mts': 'export type Flag = boolean',
  'node_modules/kit/package.json': '{ "types": "index.d.mts" }',
  'node_modules/kit/index.d.mts': 'export type Flag = boolean',
  'globals.d.ts': "export {}\ndeclare global { export type { Flag } from './flag' }",
}
const from = (names, file) => `import type { ${names} } from '${file}'`
const BOX = 'interface Box<T> { a: T }'
const OR = 'type Or<T> = T | string'

// The release before the change and the one that has it, a script, a type, and the props under each.
// prettier-ignore
const CHANGES = [
  ['3.2.47', '3.3.0', from('Own', './own'), "{ a: Own['a']; 'c': 1; d: boolean & true }", 'a:~ d:Object', 'a:~ c:Number d:Boolean'],
  ['3.2.47', '3.3.0', `${from('Own', './own')}\ninterface P extends Own { b: 1 }`, 'P', 'b:Number', 'b:Number a:Boolean'],
  ['3.2.47', '3.3.0', 'type A = B\ntype B = boolean', '{ a: A; b: B }', 'a:~ b:Boolean', 'a:Boolean b:Boolean'],
  ['3.3.9', '3.3.10', `${BOX}\ntype Or<T> = T | boolean`, 'Box<boolean> & { b: Or<1> }', 'a:~ b:Boolean~', 'a:Boolean b:~'],
  ['3.4.21', '3.4.22', from('Flag', './flag'), '{ a: Flag }', 'a:~', 'a:Boolean'],
  ['3.4.23', '3.4.27', '', '{ a: keyof { b: 1 } | boolean }', 'a:Boolean~', 'a:String|Boolean'],
  ['3.4.27', '3.4.28', '', "{ [K in 'a' as `x${K}`]: 1 }", 'a:Number', 'xa:Number'],
  ['3.4.28', '3.4.29', '', '{ a: 1 } & /* @vue-ignore */ { b: 1 }', 'a:Number b:Number', 'a:Number'],
  ['3.4.28', '3.4.29', from('Flag', 'kit'), '{ a: Flag }', 'a:~', 'a:Boolean'],
  ['3.5.16', '3.5.17', 'type Or<T> = T | boolean', '{ a: Or<1> }', 'a:Boolean~', 'a:~'],
  ['3.5.14', '3.5.15', 'type Call<T> = (value: T) => void', '{ a: Call<1> }', 'a:~', 'a:Function'],
  ['3.5.18', '3.5.19', OR, '{ a: Or<boolean> }', 'a:~', 'a:Boolean|String'],
  ['3.5.21', '3.5.22', '', '{ a: /* @vue-ignore */ boolean }', 'a:Boolean', 'a:~'],
  ['3.5.21', '3.5.22', 'type Copy<T> = { [K in keyof T]: T[K] }', '{ a: Copy<boolean> }', 'a:~', 'a:Boolean'],
  ['3.5.26', '3.5.27', from('Own', './own'), "{ a: Own['a'] }", 'a:~', 'a:Boolean'],
  ['3.5.26', '3.5.27', 'interface A extends Absent { a: boolean }', "{ a: A['a'] }", 'a:~', 'a:Boolean'],
  ['3.5.26', '3.5.27', 'declare global { type Near = boolean }', '{ a: Near }', 'a:~', 'a:Boolean'],
  ['3.5.27', '3.5.28', from('Flag', './module'), '{ a: Flag }', 'a:~', 'a:Boolean'],
  ['3.5.33', '3.5.34', '', '{ a: MaybeRef<boolean> }', 'a:~', 'a:Object|Boolean'],
  ['3.5.33', '3.5.34', '', '{ a: Flag }', 'a:~', 'a:Boolean'],
  ['3.5.35', '3.5.37', '', '{ a: 1 } & (/* @vue-ignore */ { b: 1 } & { c: 1 })', 'a:Number', 'a:Number c:Number'],
  ['3.5.45', '3.5.46', `${OR}\ntype Loose<T> = Or<T>`, '{ a: Loose<boolean> }', 'a:~', 'a:Boolean|String'],
  ['3.5.45', '3.5.46', `${BOX}\ninterface P<T> extends Box<T> {}`, 'P<boolean>', 'a:~', 'a:Boolean'],
  ['3.5.45', '3.5.46', 'interface P<T = boolean> { a: T }', 'P', 'a:~', 'a:Boolean'],
  ['3.5.45', '3.5.46', BOX, "{ [K in 'a']: Box<boolean>[K] }", 'a:~', 'a:Boolean'],
  ['3.5.46', '3.5.47', from('Or, Renamed', './all'), "{ a: Or<boolean>; b: Renamed['a'] }", 'a:~ b:~', 'a:Boolean|String b:Boolean'],
  ['3.5.46', '3.5.47', from('MaybeRef', 'vue'), '{ a: MaybeRef<boolean> }', 'a:~', 'a:Boolean|Object'],
  ['3.5.48', '3.5.49', from('MaybeRef as Maybe', 'vue'), '{ a: Maybe<boolean> }', 'a:Boolean|Object', 'a:Object|Boolean'],
]

function compiler(t) {
  const root = path.join(
    scratch(t, Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`src/${name}`, text])), {
      packages: true,
    }),
    'src',
  )
  const options = { filename: path.join(root, 'A.vue'), globalTypeFiles: [path.join(root, 'globals.d.ts')] }
  return (vueVersion, script, call) => {
    const { code, errors } = compileSfc(component(script, call), { ...options, vueVersion })
    assert.deepEqual(errors, [])
    return code
  }
}

test('a type gives the props that the release gives it', t => {
  const compile = compiler(t)
  for (const [before, since, script, type, ...expected] of CHANGES) {
    const props = [before, since].map(version => summary(compile(version, script, `defineProps<${type}>()`)))
    assert.deepEqual(props, expected, `${since}: ${type}`)
  }
})

test('and the events', t => {
  const compile = compiler(t)
  const script =
    "type Name = 'b'\ninterface A { (name: 'a'): void }\ninterface E extends A { (name: Name | 'c'): void }"
  const events = version => optionOf(compile(version, script, 'defineEmits<E>()'), 'emits').join()
  assert.deepEqual(['3.2.47', '3.3.8', '3.3.9'].map(events), ['c', 'b,c', 'b,c,a'])
})
