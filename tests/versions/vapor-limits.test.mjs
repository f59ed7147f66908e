// Vapor mode at and past the limits of docs/limits.md, on the main thread and on the small stack of a worker.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import test from 'node:test'
import { isMainThread, parentPort, Worker } from 'node:worker_threads'
import { compile } from 'olivine/compiler-vapor'

const run = (source, options) => compile(source, { sourceMap: true, ...options }).code
const nest = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth)
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('')

function checkLimits() {
  assert.match(run(nest('<b v-if="a" v-for="a in a" :id="a">', '{{ last }}', '</b>', 300)), /_ctx\.last/)
  assert.match(run(nest('<Box v-if="a" v-for="a in a" v-slot="{ b }">', '{{ last }}', '</Box>', 300)), /_ctx\.last/)
  assert.match(run(nest('<div>', '{{ last }}', '</div>', 300), { nodeTransforms: [() => () => {}] }), /_ctx\.last/)
  assert.throws(() => run(nest('<b>', '', '</b>', 301)), /limit of 300 levels/)
  assert.match(run(`<i v-if="a" />${'<i v-else-if="b" />'.repeat(10_000)}<i v-else-if="last" />`), /_ctx\.last/)
  for (const [open, close] of [
    ['[', ']'],
    ['a ? b : ', ''],
    ['a + ', ''],
    ['m[', ']'],
    ['', '.b'],
  ]) {
    const value = nest(open, 'last', close, 256)
    assert.match(run(`<i :class="${value}" :id="${value}" />`), /_ctx\.last/)
  }

  const repeated = run(`<p>${'<i :id="user.name + 1" />'.repeat(5000)}</p>`)
  assert.equal(repeated.match(/_ctx\.user/g).length, 1)

  // Each link of these doubles the code.
  const defaults = many(40, index => `v${index + 1} = v${index} + v${index}, `)
  assert.throws(() => run(`<i v-for="{ ${defaults} } in list">{{ v40 }}</i>`), /limit of 64 MiB/)
  const lets = { inline: true, bindingMetadata: { a: 'setup-let' } }
  assert.throws(() => run(`<i @click="${'a = '.repeat(40)}1" />`, lets), /limit of 64 MiB/)
}

if (isMainThread) {
  test('the limits hold on the main thread', checkLimits)
  test('the limits hold in a worker', async () =>
    assert.deepEqual(await once(new Worker(new URL(import.meta.url)), 'message'), ['held']))
} else {
  checkLimits()
  parentPort.postMessage('held')
}
