// Input that would keep the parser busy, input that only looks so, and hosts with little stack or memory.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import test from 'node:test'
import { Worker } from 'node:worker_threads'
import { compileSfc } from 'olivine'
import { compile } from 'olivine/compiler-dom'
import { compileScript, parse } from 'olivine/compiler-sfc'
import { compile as compileVue2 } from 'olivine/vue2'
import { binary } from '../support/cli.mjs'
import { scratch } from '../support/scratch.mjs'

const nested = (depth, open, middle, close = '') => open.repeat(depth) + middle + close.repeat(depth)
const times = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join('\n')
const setup = (script, lang = 'ts') => `<script setup lang="${lang}">\n${script}\n</script>`
const errorsOf = source => compileSfc(source, { stripTypes: !source.includes('"tsx"') }).errors.map(it => it.reason)

test('brackets that the parser would read again and again are refused', () => {
  const expressions = [
    nested(5000, '(a=', '1', ')'),
    nested(5000, 'async(a=', '1', ')'),
    nested(2000, '({[', 'a', ']:b})'),
    nested(3000, 'a?(b):c=>', '1'),
    ...[23, 200].flatMap(depth => [
      nested(depth, 'f<(a=', '1', ')'),
      nested(depth, 'f<(a=', '1'),
      nested(depth, "f<A<B>,(a='>)'+", '1', ')'),
      nested(depth, 'f<<T>(a=', '1', ')'),
      nested(depth * 2, 'f<{[', 'a', ']:1}'),
      nested(depth, 'a as({b=', '1', '})'),
    ]),
  ]
  const LIMIT = /limit of 16 readings/
  for (const expression of expressions) {
    assert.match(errorsOf(setup(`const x = ${expression}`)).join(), LIMIT, expression.slice(0, 30))
    assert.throws(() => compileScript(parse(setup(`const x = ${expression}`)).descriptor, { id: 'a' }), LIMIT)
    assert.throws(() => compile(`<p :id="${expression}" />`, { prefixIdentifiers: true }), LIMIT)
  }
  assert.match(compileVue2(`<p :id="${expressions[0]}" />`).errors[0], LIMIT)
})

test('the same brackets compile at any depth that people write', () => {
  for (const expression of [
    nested(200, '(a=', '1', ')'),
    nested(8, 'f<(a=', '1', ')'),
    nested(1000, '({a:', '1', '})'),
  ])
    assert.deepEqual(errorsOf(setup(`const x = ${expression}`)), [])
})

test('a division after a word that can be a keyword opens no regular expression', () => {
  for (const operand of ['of', 'as', 'satisfies', '{}', 'a as void'])
    assert.deepEqual(errorsOf(setup(`class A {}\n${times(2000, () => `a = (b = ${operand} / 2) / 3`)}`)), [], operand)
})

test('text in strings, comments and regular expressions counts towards no limit', () => {
  const path = `M${'1.5,2-3 '.repeat(300_000)}`
  for (const source of [
    setup(`const a = [${"'<1', ".repeat(301)}]`),
    setup(`// ${'a < '.repeat(1000)}\nconst a = [${'/<(a=/, `<1`, '.repeat(1000)}]`),
    setup(`const a = '${'('.repeat(100_000)}'`),
    setup(`const d = '${path}'`),
    setup(`const icon = <path d="${path}" />`, 'tsx'),
    `<template><path :d="wide ? '${path}' : ''" /></template>`,
  ])
    assert.deepEqual(errorsOf(source), [], source.slice(0, 60))
  assert.deepEqual(compileVue2(`<path :d="wide ? '${path}' : ''" />`).errors, [])
  assert.match(errorsOf(setup(`const a = [${'1,'.repeat(1_000_001)}]`))[0], /limit of 2000000 tokens/)
})

const MARKUP = [
  nested(299, '<b>', '{{ a }}', '</b>'),
  nested(299, '<b v-if="a" v-for="a in a" :id="a">', '{{ a }}', '</b>'),
  nested(200, '<Box v-if="a" v-for="a in a" :key="a" v-slot="b">', '{{ a }}', '</Box>'),
  nested(299, '<slot v-if="a">', '{{ a }}', '</slot>'),
  `<p><b v-if="a" />${'<b v-else-if="a" />'.repeat(1500)}</p>`,
  ...['[', '!', 'a => ', '(a = ', '1 + '].flatMap(open =>
    [60, 290, 4000].map(depth => `<p :id="${nested(depth, open, '1', { '[': ']', '(a = ': ')' }[open])}" />`),
  ),
].map(markup => `<div>${markup}</div>`)
const DEEP = [
  ...MARKUP.map(markup => `<template>${markup}</template>`),
  ...[
    `const { a } = defineProps(['a'])\nawait ${nested(4000, '[', 'a', ']')}`,
    `const ${nested(4000, '[', 'a', ']')} = b`,
    `const a = ${nested(4000, '!', '1')}, b = ${nested(4000, '1 + ', '1')}, c = ${nested(2000, '`${', '1', '}`')}`,
    `const a = b${' as A'.repeat(4000)}`,
    nested(2000, 'if (a) {', 'await a', '}'),
    `defineProps<${nested(280, 'Partial<', '{ a: 1 }', '>')}>()`,
    `defineProps<${nested(280, 'Partial<', 'Record<"a", 1>', '>')}>()`,
    `defineProps<{ a: ${nested(280, '(1 | ', '1', ')')}, b: ${nested(4000, '[', '1', ']')} }>()`,
    `${times(280, n => `type T${n} = T${n + 1}`)}\ntype T280 = { a: 1 }\ndefineProps<T0>()`,
    `${times(140, n => `interface T${n} extends T${n + 1} {}`)}\ninterface T140 { a: 1 }\ndefineProps<T0>()`,
    `declare ${nested(280, 'namespace A {', '', '}')}\ndefineProps<{ a: 1 }>()`,
  ].map(script => setup(script)),
  `<template /><style scoped>${nested(299, 'a {', `${nested(299, ':is(', ':deep(a)', ')')} {}`, '}')}</style>`,
]

/** The messages of every entry point, with callbacks and without. It is run from its text, in a worker. */
function allMessages(load, components, templates) {
  const [sfc, dom, ssr, vue2] = ['compiler-sfc', 'compiler-dom', 'compiler-ssr', 'vue2'].map(it =>
    load(`olivine/${it}`),
  )
  const bundler = { mode: 'module', hoistStatic: true, sourceMap: true }
  const steps = [
    ...components.flatMap(source => [
      ...[false, true].map(ssr => () => load('olivine').compileSfc(source, { ssr, stripTypes: true }).errors),
      () => {
        const { descriptor, errors } = sfc.parse(source)
        if (descriptor.scriptSetup) sfc.compileScript(descriptor, { id: 'a' })
        return errors
      },
    ]),
    ...templates.flatMap(source => [
      () => void dom.compile(source, bundler),
      () => void dom.compile(source, { ...bundler, nodeTransforms: [node => () => node.type] }),
      () => void dom.compile(dom.parse(source), bundler),
      () => void load('olivine/compiler-vapor').compile(source, { prefixIdentifiers: true }),
      () => void ssr.compile(source, { isCustomElement: () => false }),
      () => vue2.compile(source, { modules: [{ genData: () => '' }] }).errors,
      () => vue2.ssrCompile(source).errors,
    ]),
  ]
  if (components.length > 1) {
    const built = dom.parse('<p />')
    for (let depth = 0; depth < 290; depth++)
      built.children = [{ ...dom.parse('<Box v-if="a" v-for="a in a" />').children[0], children: built.children }]
    steps.push(() => void dom.compile(built, bundler))
  }
  return steps.flatMap(step => {
    try {
      return (step() ?? []).slice(0, 1).map(error => error.message ?? error)
    } catch (error) {
      return [error.message]
    }
  })
}

test('in a worker with a stack of 0.5 MB, deep input compiles or names a limit', async () => {
  const script = `const { workerData: [base, ...inputs], parentPort } = require('node:worker_threads')
    parentPort.postMessage((${allMessages})(require('node:module').createRequire(base), ...inputs))`
  const ordinary = `<div>${nested(15, '<Box v-if="a" v-for="a in a" :key="a">', '{{ a }}', '</Box>')}</div>`
  const messages = async (...inputs) => {
    const options = { eval: true, workerData: [import.meta.url, ...inputs], resourceLimits: { stackSizeMb: 0.5 } }
    return (await once(new Worker(script, options), 'message'))[0]
  }
  assert.deepEqual(
    (await messages(DEEP, MARKUP)).filter(message => !/the limit of \d+/.test(message)),
    [],
  )
  assert.deepEqual(await messages([`<template>${ordinary}</template>`], [ordinary]), [])
})

const needsUlimit = { skip: process.platform !== 'linux' && 'needs ulimit' }
const runLimited = (limit, cwd, ...command) =>
  spawnSync('sh', ['-c', `ulimit ${limit} && exec "$@"`, 'sh', ...command], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
    // As on a machine with more cores than there is address space for.
    env: { ...process.env, RAYON_NUM_THREADS: '64' },
  })
const limited = (limit, cwd, ...args) => runLimited(limit, cwd, binary, ...args)

test('under a stack of 1 MB, the command does what it does under any other', needsUlimit, t => {
  const dir = scratch(t, {
    ...Object.fromEntries(DEEP.map((source, at) => [`src/${at}.vue`, source])),
    'a.html': MARKUP[2],
  })
  for (const flags of [[], ['--ssr']]) {
    const { problems } = JSON.parse(limited('-s 1024', dir, 'check', 'src', '--format', 'json', ...flags).stdout)
    const errors = problems.filter(({ severity }) => severity === 'error')
    assert.deepEqual(
      errors.filter(({ message }) => !/the limit of \d+ \w+( of the code)?\.$/.test(message)),
      [],
    )
  }
  assert.equal(limited('-s 1024', dir, 'check', 'src/2.vue').status, 0)
  for (const flags of [[], ['--vue2']]) assert.equal(limited('-s 1024', dir, 'template', 'a.html', ...flags).status, 0)
})

test('a script with a long list compiles in 2 GB of address space', needsUlimit, t => {
  const list = item => setup(`const a = [${item.repeat(800_000 / item.length)}]`)
  const dir = scratch(t, { 'Numbers.vue': list('1,'), 'Records.vue': list("{a:-1,b:['c']},") })
  const { status, stderr } = limited('-v 2000000', dir, 'check', '.')
  assert.equal(status, 0, stderr)
})

const FLAT = Object.fromEntries(
  Object.entries({
    Exports: n => `export { a${n}, b${n} } from './t${n}'`,
    Constants: n => `export const a${n} = { b: f(c.d, ${n}), e: !g }`,
    Functions: n => `function a${n}(b: B): C { return b.c }`,
    Calls: n => `a.b(c.d, e => e + ${n}).f(g)`,
    Types: n => `export type A${n} = B<C.D | E>`,
    Branches: n => `if (a.b === ${n}) { c() } else { d() }`,
  }).map(([name, line]) => [`${name}.vue`, `<script lang="ts">\n${times(10_000, line)}\nexport default {}</script>`]),
)
// Each `!` is a level, until the parser has shown that they are past the limit.
const HUNGRY = setup(`a = ${'!'.repeat(1_500_000)}b`)
const NO_MEMORY = /^There is not enough memory for the stack of \d+ MiB/

test('in 2 GB of address space, the command compiles flat scripts, and a lack of it fails one file', needsUlimit, t => {
  const dir = scratch(t, { ...FLAT, 'Hungry.vue': HUNGRY })
  const { stdout, stderr } = limited('-v 2000000', dir, 'check', '.', '--format', 'json')
  const errors = JSON.parse(stdout).problems.filter(({ severity }) => severity === 'error')
  assert.deepEqual(
    errors.map(({ file, message }) => [file, NO_MEMORY.test(message.replace(/^.*: /, ''))]),
    [['Hungry.vue', true]],
  )
  assert.doesNotMatch(stderr, /panicked/)
})

test('so do `compileSfc` and a batch', needsUlimit, t => {
  const script = `const { compileSfc, compileSfcBatch } = require(process.argv[1])
    const files = fs.readdirSync('.').map(filename => ({ filename, source: fs.readFileSync(filename, 'utf8') }))
    const single = files.map(({ filename, source }) => compileSfc(source, { filename, stripTypes: true }))
    compileSfcBatch(files, { stripTypes: true }).then(batch => {
      const errors = results => results.flatMap(({ errors }, at) => errors.map(it => [files[at].filename, it.reason]))
      console.log(JSON.stringify([...errors(single), ...errors(batch)]))
    })`
  const [dir, olivine] = [scratch(t, { ...FLAT, 'Hungry.vue': HUNGRY }), fileURLToPath(import.meta.resolve('olivine'))]
  const { stdout, stderr } = runLimited('-v 2000000', dir, process.execPath, '-e', script, olivine)
  assert.equal(stderr, '')
  assert.deepEqual(
    JSON.parse(stdout).map(([file, reason]) => [file, NO_MEMORY.test(reason.replace(/^.*: /, ''))]),
    [
      ['Hungry.vue', true],
      ['Hungry.vue', true],
    ],
  )
})

test('with no address space for a thread, the command works without', needsUlimit, t => {
  const { status, stderr } = limited('-v 250000', scratch(t, { 'A.vue': '<template><p /></template>' }), 'check', '.')
  assert.equal(status, 0, stderr)
})
