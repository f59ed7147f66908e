// Olivine against @vue/compiler-dom and @vue/compiler-ssr. Both take their flavour from NODE_ENV as they load.
import '../support/bug-for-bug.mjs'
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import test from 'node:test'
import { isDeepStrictEqual } from 'node:util'
import { realTemplates } from '../support/corpus.mjs'
import { damaged } from '../support/damage.mjs'
import { seeded } from '../support/random.mjs'
import { recordedVerdicts, seeds } from '../support/verdicts.mjs'
import { generators } from './generate.mjs'

const require = createRequire(import.meta.url)
const SIDES = ['dom', 'ssr']
const BUNDLER = { mode: 'module', prefixIdentifiers: true, hoistStatic: true, cacheHandlers: true }

/** The wording of a message is olivine's own. */
const place = ({ code, loc }) => [code, loc?.start.offset, loc?.start.line, loc?.start.column]

function outcome(entry, source, { customElements, ...options }) {
  const [errors, warnings] = [[], []]
  const { code, preamble, map } = require(entry).compile(source, {
    ...options,
    ...(customElements && { isCustomElement: tag => tag.startsWith('x-') }),
    onError: error => errors.push(place(error)),
    onWarn: warning => warnings.push(place(warning)),
  })
  return errors.length ? { errors } : { code, preamble, warnings, map: map && namedMappings(map) }
}

function namedMappings(map) {
  const found = []
  new (require('source-map-js').SourceMapConsumer)(map).eachMapping(it => {
    if (it.name)
      found.push(`${it.name} ${it.generatedLine}:${it.generatedColumn} from ${it.originalLine}:${it.originalColumn}`)
  })
  return found
}

function parses({ preamble, code }) {
  try {
    require('@babel/parser').parse(`${preamble};${code}`, {
      sourceType: 'unambiguous',
      allowReturnOutsideFunction: true,
      plugins: ['typescript'],
    })
    return true
  } catch {
    return false
  }
}

/**
 * Asserts that both compilers give the same for a template. Returns 'compiled' or 'refused', or 'unjudged' if the
 * official result is no standard: a crash, or broken code with no error.
 */
export function compare(side, source, options, label) {
  const ours = outcome(`olivine/compiler-${side}`, source, options)
  let theirs
  try {
    theirs = outcome(`@vue/compiler-${side}`, source, options)
  } catch {
    theirs = undefined
  }
  if (isDeepStrictEqual(ours, theirs)) return ours.errors ? 'refused' : 'compiled'
  const message = `${label}, ${side}: ${JSON.stringify(source)} with ${JSON.stringify(options)}`
  if (theirs && (theirs.errors || parses(theirs))) assert.deepEqual({ message, ...ours }, { message, ...theirs })
  // Without prefixing, neither compiler looks into expressions.
  if (options.prefixIdentifiers) assert.ok(ours.errors || parses(ours), `broken code and no error: ${message}`)
  return 'unjudged'
}

export const generatedCase = seed => {
  const generate = generators(seeded(seed))
  return [generate.template(), generate.options()]
}

export const damagedCase = (seed, templates) => [
  damaged(templates[seed % templates.length].source, seeded(seed)),
  { ...BUNDLER, expressionPlugins: ['typescript'] },
]

export function differentialTests() {
  const flavour = process.env.NODE_ENV
  const templates = realTemplates()
  const assertVerdicts = recordedVerdicts(`template-${flavour}`)
  const runSeeded = (t, input) =>
    assertVerdicts(
      t,
      seeds(500).map(seed => compare(SIDES[seed % 2], ...input(seed), `seed ${seed}`)),
    )

  test(`real templates give the same code, messages and mappings in ${flavour}`, t => {
    const verdicts = templates.flatMap(({ name, source, isTS }) => {
      const language = isTS ? { isTS, expressionPlugins: ['typescript'] } : {}
      const options = { ...BUNDLER, ...language, scopeId: 'data-v-1', sourceMap: true }
      const withCrlf = isTS ? [] : [compare('dom', source.replaceAll('\n', '\r\n'), { whitespace: 'preserve' }, name)]
      return [...SIDES.map(side => compare(side, source, options, name)), ...withCrlf]
    })
    assertVerdicts(t, verdicts)
  })

  test(`rare forms in ${flavour}`, t => {
    const sources = [
      '<slot v-model.trim="a" />',
      '<span v-model />',
      '<p v-if="a" /><p v-elsewhere />',
      '<A><B><p v-for="a in b" v-memo="[a]" /></B></A>',
      '<p v-for="a\u0085in\u0085b">{{\u0085a\u0085}}</p>',
    ]
    assertVerdicts(
      t,
      sources.flatMap(source => SIDES.map(side => compare(side, source, BUNDLER, 'rare'))),
    )
  })

  test(`generated templates in ${flavour}`, t => runSeeded(t, generatedCase))
  test(`real templates in mid-edit in ${flavour}`, t => runSeeded(t, seed => damagedCase(seed, templates)))
}
