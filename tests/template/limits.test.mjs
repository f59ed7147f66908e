// Input at and past the limits of docs/limits.md, on the main thread and on the small stack of a worker.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import test from 'node:test'
import { isMainThread, parentPort, Worker } from 'node:worker_threads'
import { compile, parse } from 'olivine/compiler-dom'
import { compile as compileForServer } from 'olivine/compiler-ssr'

const BUNDLER = { mode: 'module', hoistStatic: true, cacheHandlers: true, sourceMap: true }
const nest = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth)

const CHAINS = [
  ['(', ')'],
  ['[', ']'],
  ['!', ''],
  ['x => ', ''],
  ['a ? b : ', ''],
  ['a + ', ''],
  ['f(', ')'],
  ['({ a: ', '})'],
  ['`${', '}`'],
  ['new ', ''],
  ['', '.b'],
  ['', ' as A'],
  ['class { a = ', '}'],
]

function checkLimits() {
  for (const compiler of [compile, compileForServer]) {
    const run = source => compiler(source, BUNDLER).code
    assert.match(run(nest('<b v-if="a" v-for="a in a" :id="a">', '{{ last }}', '</b>', 300)), /_ctx\.last/)
    assert.throws(() => run(nest('<b>', '', '</b>', 301)), /limit of 300 levels/)
    assert.match(run(`<i v-if="a" />${'<i v-else-if="b" />'.repeat(1000)}<i v-else-if="last" />`), /_ctx\.last/)
    assert.throws(() => run('a'.repeat(2 ** 24 + 1)), /limit of 16 MiB/)
    const models = count => Array.from({ length: count }, (_, index) => `v-model:m${index}="a"`).join(' ')
    assert.match(run(`<Form ${models(1000)} />`), /m999/)
    assert.throws(() => run(`<input ${models(65)} />`), /limit of 64 `v-model`s/)
    assert.match(run(`<i :id="[${'a < b, '.repeat(299)}last]" />`), /_ctx\.last/)
    assert.match(run(`<i :id="${'a < b && '.repeat(1000)}last" />`), /_ctx\.last/)
    assert.throws(() => run(`<i :id="[${'a < b, '.repeat(50_000)}]" />`), /limit of 300 levels/)
    for (const [open, close] of CHAINS) {
      assert.match(run(`<i :id="${nest(open, 'last', close, 256)}" />`), /_ctx\.last/)
      assert.throws(() => run(`<i :id="${nest(open, 'f()', close, 70_000)}" />`), /limit of 4096 levels/, open + close)
    }
  }
  const components = nest('<Box v-if="a" v-for="a in a" v-slot="b">', '{{ last }}', '</Box>', 300)
  assert.match(compile(components, { ...BUNDLER, nodeTransforms: [node => () => node.children] }).code, /_ctx\.last/)
  assert.match(compile(parse(components), BUNDLER).code, /_ctx\.last/)
  assert.throws(() => compileForServer(components), /limit of 64 MiB/)
}

if (isMainThread) {
  test('the limits hold on the main thread', checkLimits)
  test('the limits hold in a worker', async () =>
    assert.deepEqual(await once(new Worker(new URL(import.meta.url)), 'message'), ['held']))

  test('a callback that finds the stack full is an exception', () => {
    const fromTheBrink = () => {
      try {
        return fromTheBrink()
      } catch {
        return compile('<x-a><b /></x-a>', { isCustomElement: () => true, nodeTransforms: [() => {}] }).code
      }
    }
    compile('<p />', { nodeTransforms: [() => {}] })
    assert.match(fromTheBrink(), /"x-a"/)
  })

  test('a tree that holds itself is refused', () => {
    const root = parse('<p />')
    root.children[0].children.push(root.children[0])
    assert.throws(() => compile(root), /deep|itself/)
  })
} else {
  checkLimits()
  parentPort.postMessage('held')
}
