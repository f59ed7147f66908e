// Olivine against the compilers of any release of Vue 3, for the tests and for scripts/follow-release.mjs.
import '../support/bug-for-bug.mjs'
import { parse } from '@babel/parser'
import * as dom from 'olivine/compiler-dom'
import * as sfc from 'olivine/compiler-sfc'
import * as ssr from 'olivine/compiler-ssr'
import typescript from 'typescript'
import { generators as componentGenerators } from '../sfc/generate.mjs'
import { outcome, places } from '../sfc/support.mjs'
import { styleSheet } from '../style/generate.mjs'
import { realComponents, realTemplates } from '../support/corpus.mjs'
import { seeded } from '../support/random.mjs'
import { generatedCase } from '../template/compare.mjs'
import { changedComponents } from './changed.mjs'

const BUNDLER = { mode: 'module', prefixIdentifiers: true, hoistStatic: true, cacheHandlers: true }
const MODES = {
  development: { genDefaultAs: '_sfc_main' },
  production: { inlineTemplate: true, isProd: true },
  server: { inlineTemplate: true, templateOptions: { ssr: true } },
}

/** Both sides' compilers, for the release that `require` loads. */
export function compilersOf(require) {
  const [theirDom, theirSsr, theirSfc] = ['dom', 'ssr', 'sfc'].map(name => require(`@vue/compiler-${name}`))
  theirSfc.registerTS?.(() => typescript)
  const vueVersion = require('@vue/compiler-sfc/package.json').version
  const pinned = run => (input, options) => run(input, { ...options, vueVersion })
  return {
    hasVapor: '@vue/compiler-vapor' in require('@vue/compiler-sfc/package.json').dependencies,
    theirs: { dom: theirDom.compile, ssr: theirSsr.compile, sfc: theirSfc },
    ours: {
      dom: pinned(dom.compile),
      ssr: pinned(ssr.compile),
      sfc: {
        ...sfc,
        parse: pinned(sfc.parse),
        compileScript: pinned(sfc.compileScript),
        compileTemplate: options => sfc.compileTemplate({ ...options, vueVersion }),
        compileStyle: options => sfc.compileStyle({ ...options, vueVersion }),
      },
    },
  }
}

// A job's `run` takes one side's compilers, and gives `{ modules }`, `{ css }` or `{ errors }`.

function templateJob(side, source, { customElements, ...options }) {
  if (customElements) options.isCustomElement = tag => tag.startsWith('x-')
  function run(compilers) {
    const errors = []
    const { preamble, code } = compilers[side](source, {
      ...options,
      onError: error => errors.push(error),
      onWarn() {},
    })
    return errors.length > 0 ? { errors: places(errors) } : { modules: [`${preamble};${code}`] }
  }
  return { kind: `${side === 'dom' ? 'client' : 'server'} templates`, source, options, run }
}

function vaporJob(source, { bindingMetadata, whitespace, scopeId }) {
  const options = { bindingMetadata, whitespace, scopeId, expressionPlugins: ['typescript'], sourceMap: false }
  function run({ sfc }) {
    const given = { source, filename: 'Example.vue', id: 'x', vapor: true, compilerOptions: { ...options } }
    const { code, errors } = sfc.compileTemplate(given)
    return errors.length > 0 ? { errors: places(errors) } : { modules: [code] }
  }
  return { kind: 'Vapor templates', source, options, run }
}

function componentJob(kind, source, options) {
  function run({ sfc }) {
    const { thrown, errors, script = '', render = '' } = outcome(sfc, source, options)
    if (thrown) throw thrown
    return errors.length > 0 ? { errors } : { modules: [script, render] }
  }
  return { kind, source, options, run }
}

function styleJob(source) {
  const options = { filename: 'Example.vue', id: 'data-v-1', scoped: true }
  function run({ sfc }) {
    const { code, errors } = sfc.compileStyle({ source, ...options })
    return errors.length > 0 ? { errors: errors.map(({ line, column }) => [line, column]) } : { css: code }
  }
  return { kind: 'styles', source, options, run }
}

/** Whole components of the corpus: each `step`th. */
export function realComponentJobs(step = 1) {
  const components = realComponents().filter((_, index) => index % step === 0)
  return components.flatMap(({ name, filename, source }) =>
    Object.entries(MODES).map(([mode, options]) => ({
      ...componentJob(`components for ${mode}`, source, { ...options, filename }),
      name,
    })),
  )
}

/** The components that were written for the table of changes. */
export function changedComponentJobs() {
  return changedComponents().flatMap(({ name, source, options }) => {
    const modes = Object.entries(MODES).map(([mode, own]) =>
      componentJob(`components for ${mode}`, source, { ...own, ...options, filename: 'Case.vue' }),
    )
    const sheets = sfc.parse(source).descriptor.styles.map(style => styleJob(style.content))
    return [...modes, ...sheets].map(job => ({ ...job, name }))
  })
}

/** The whole corpus, and `cases` generated inputs of each kind. */
export function* allJobs(cases, hasVapor) {
  const named = (name, jobs) => jobs.map(job => ({ ...job, name }))
  const templateJobs = (source, options) => [
    ...['dom', 'ssr'].map(side => templateJob(side, source, options)),
    ...(hasVapor ? [vaporJob(source, options)] : []),
  ]
  const vaporJobs = (source, options) =>
    hasVapor ? [componentJob('Vapor components', source, { ...options, vapor: true })] : []

  yield* realComponentJobs()
  yield* changedComponentJobs()
  for (const { name, source } of realTemplates())
    yield* named(name, templateJobs(source, { ...BUNDLER, expressionPlugins: ['typescript'] }))
  for (const { name, filename, source } of realComponents()) {
    const { styles, scriptSetup } = sfc.parse(source, { sourceMap: false }).descriptor
    const sheets = styles.filter(style => !style.lang).map(style => styleJob(style.content))
    yield* named(name, [...sheets, ...(scriptSetup ? vaporJobs(source, { ...MODES.production, filename }) : [])])
  }
  for (let seed = 1; seed <= cases; seed++) {
    const { source, options } = componentGenerators(seeded(seed)).component()
    yield* named(`seed ${seed}`, [
      ...templateJobs(...generatedCase(seed)),
      componentJob('generated components', source, options),
      styleJob(styleSheet(seeded(seed))),
    ])
  }
}

function attempt(job, compilers) {
  try {
    return job.run(compilers)
  } catch (error) {
    return { thrown: error.message }
  }
}

function parses(code) {
  const options = { sourceType: 'unambiguous', allowReturnOutsideFunction: true }
  return [[], ['jsx']].some(jsx => {
    try {
      return parse(code, {
        ...options,
        plugins: ['typescript', 'decorators-legacy', 'explicitResourceManagement', ...jsx],
      })
    } catch {
      return false
    }
  })
}

/** The wording of an error is free. */
const toText = ({ modules, css, errors }) =>
  modules?.join('\n') ??
  css ??
  (errors ? `errors, as [code, offset, line, column]: ${JSON.stringify(errors)}` : 'thrown')

/**
 * The verdict on a job is 'same', 'different' or 'unjudged'. The last is for an official result that is no standard:
 * it throws, as it does on types that only Olivine can read, or it is broken code.
 */
export function judge(job, compilers) {
  const [ours, theirs] = [attempt(job, compilers.ours), attempt(job, compilers.theirs)]
  if (toText(ours) === toText(theirs)) return { verdict: 'same' }
  if (theirs.thrown || theirs.modules?.some(code => !parses(code))) return { verdict: 'unjudged' }
  return { verdict: 'different', ours: ours.thrown ?? toText(ours), theirs: toText(theirs) }
}
