// Olivine against vue-template-compiler.
import assert from 'node:assert/strict'
import test from 'node:test'
import olivine from 'olivine/vue2'
import { damaged } from '../support/damage.mjs'
import { seeded } from '../support/random.mjs'
import { recordedVerdicts, seeds } from '../support/verdicts.mjs'
import { generators } from './generate.mjs'
import { assertSame, official, outcome, places, realComponents, realTemplates, withEnv } from './support.mjs'

const assertVerdicts = recordedVerdicts('vue2')
const METHODS = ['compile', 'ssrCompile']

function parses({ render, staticRenderFns }) {
  try {
    return [render, ...staticRenderFns].every(body => new Function(body))
  } catch {
    return false
  }
}

/**
 * Asserts that both compilers give the same for a template. Returns 'compiled' or 'refused', or 'unjudged' if the
 * official result is no standard: a crash, or broken code with no error.
 */
function compare(method, source, options, label) {
  let theirs
  try {
    theirs = official[method](source, options)
  } catch {
    theirs = undefined
  }
  if (theirs && parses(theirs))
    return assertSame(olivine, method, source, options, label).errors.length > 0 ? 'refused' : 'compiled'
  const ours = olivine[method](source, options)
  if (theirs?.errors.length)
    assert.deepEqual({ label, errors: places(ours.errors) }, { label, errors: places(theirs.errors) })
  else assert.ok(ours.errors.length > 0 || parses(ours), `broken code and no error: ${label}`)
  return theirs?.errors.length ? 'refused' : 'unjudged'
}

function runSeeded(t, input) {
  const verdicts = seeds(500).map(seed => {
    const random = seeded(seed)
    const [source, options] = [input(random, seed), generators(random).options()]
    // The official compiler finds no interpolation that spans a CRLF between delimiters of one's own.
    if (source.includes('\r')) options.delimiters = undefined
    const method = METHODS[seed % 2]
    // On the server, it can turn a comment in a v-else branch into text.
    if (method === 'ssrCompile' && source.includes('v-else')) options.comments = false
    return compare(method, source, options, `seed ${seed}, ${method}(${JSON.stringify(source)})`)
  })
  assertVerdicts(t, verdicts)
}

for (const NODE_ENV of ['development', 'production']) {
  test(`real templates give the same code, messages and tree in ${NODE_ENV}`, t => {
    const allOptions = [{}, { whitespace: 'condense', comments: true, outputSourceRange: true, scopeId: 'data-v-1' }]
    const verdictsOf = ({ name, source }) =>
      allOptions.flatMap(options => METHODS.map(method => compare(method, source, options, name)))
    assertVerdicts(
      t,
      withEnv({ NODE_ENV }, () => realTemplates().flatMap(verdictsOf)),
    )
  })
}

test('real templates saved with CRLF and a byte order mark give the same code', () => {
  for (const { source } of realTemplates()) {
    const saved = `\ufeff${source.replaceAll('\n', '\r\n')}`
    assert.deepEqual(outcome(olivine.compile(saved)), outcome(official.compile(saved)))
  }
})

test('generated templates', t => runSeeded(t, random => generators(random).template()))

test('real templates in mid-edit', t => {
  const templates = realTemplates()
  runSeeded(t, (random, seed) => damaged(templates[seed % templates.length].source, random))
})

test('real components, whole and in mid-edit, split into the same blocks', () => {
  const components = realComponents()
  const allOptions = [
    {},
    { pad: 'line' },
    { pad: 'space', deindent: true },
    { pad: true, deindent: false, outputSourceRange: true },
  ]
  for (const [index, seed] of seeds(500).entries()) {
    const { name, source: whole } = components[seed % components.length]
    const saved = seed % 5 === 0 ? whole.replaceAll('\n', '\r\n') : whole
    const source = index < components.length ? saved : damaged(saved, seeded(seed))
    const [ours, theirs] = [olivine, official].map(compiler => compiler.parseComponent(source, allOptions[seed % 4]))
    assert.deepEqual(
      { name, seed, ...ours, errors: places(ours.errors) },
      { name, seed, ...theirs, errors: places(theirs.errors) },
    )
  }
})

test('code frames are the same', () => {
  const source = 'one\n  two two\n\nfour\r\nfive\nsix\nseven\n😀 eight\n'
  for (let start = 0; start < source.length; start++) {
    for (let end = start; end < source.length; end++) {
      assert.equal(olivine.generateCodeFrame(source, start, end), official.generateCodeFrame(source, start, end))
    }
  }
})
