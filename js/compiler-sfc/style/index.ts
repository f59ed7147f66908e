// A style goes through its preprocessor, the user's PostCSS plugins, the native compiler, and CSS
// modules. Only the native stage runs for plain CSS, which then loads no other package.
import { compileNatively } from './native'
import { requireFromProject } from '../../packages'
import type { SFCAsyncStyleCompileOptions, SFCStyleCompileOptions, SFCStyleCompileResults, Sheet } from './types'

export type {
  PreprocessLang,
  SFCAsyncStyleCompileOptions,
  SFCStyleCompileOptions,
  SFCStyleCompileResults,
} from './types'

/** Yields each lazy PostCSS result, and takes it back finished: awaited or not, as the caller can. */
type Stages<T> = Generator<any, T, any>

const SEPARATE_MAP = { inline: false, annotation: false }

export function compileStyle(options: SFCStyleCompileOptions): SFCStyleCompileResults {
  if ((options as SFCAsyncStyleCompileOptions).modules) {
    throw new Error('CSS modules are asynchronous: use compileStyleAsync() with the `modules` option.')
  }
  const stages = compile(options)
  let step = stages.next()
  while (!step.done) step = stages.next(step.value)
  return step.value
}

export async function compileStyleAsync(options: SFCAsyncStyleCompileOptions): Promise<SFCStyleCompileResults> {
  const stages = compile(options)
  let step = stages.next()
  while (!step.done) {
    step = await step.value.then(
      (finished: unknown) => stages.next(finished),
      (error: unknown) => stages.throw(error),
    )
  }
  return step.value
}

function* compile(options: SFCAsyncStyleCompileOptions): Stages<SFCStyleCompileResults> {
  const { filename, modules: isModule, postcssPlugins = [], postcssOptions } = options
  const { map: mapOptions, from: _from, to: _to, ...syntaxOptions } = postcssOptions ?? {}
  let sheet: Sheet = { code: options.source, map: options.inMap ?? options.map }
  const runsPlugins = postcssPlugins?.length > 0 || Object.keys(syntaxOptions).length > 0
  // Inline maps, annotations and the like are PostCSS's to write.
  const {
    annotation = true,
    inline = annotation === true,
    from: _source,
    ...otherMapOptions
  } = mapOptions || SEPARATE_MAP
  const dressesMap = !sheet.map && (inline !== false || annotation !== false || Object.keys(otherMapOptions).length > 0)

  // A missing package is a fault of the set-up, not of the style, so it is thrown.
  const load = (name: string, purpose: string): any => requireFromProject(name, filename, purpose)
  const preprocess =
    options.preprocessLang && (require('./preprocess') as typeof import('./preprocess')).preprocessorFor(options)
  const cssModules = isModule && load('postcss-modules', 'The `modules` option')
  const postcss = (runsPlugins || isModule || dressesMap) && load('postcss', 'A PostCSS plugin or option')

  const errors: Error[] = []
  const dependencies = new Set<string>()
  const messages: any[] = []
  let modules: Record<string, string> | undefined

  function* runPostcss(plugins: any[], extra: any): Stages<Sheet> {
    const map = (sheet.map || mapOptions) && { ...SEPARATE_MAP, ...extra.map, prev: sheet.map }
    const result = yield postcss(plugins).process(sheet.code, { ...extra, from: filename, to: filename, map })
    messages.push(...result.messages)
    return { code: result.css, map: result.map?.toJSON() }
  }

  try {
    if (preprocess) {
      const preprocessed = preprocess(sheet)
      for (const file of preprocessed.dependencies) if (file !== filename) dependencies.add(file)
      sheet = preprocessed
    }
    if (runsPlugins) sheet = yield* runPostcss(postcssPlugins ?? [], syntaxOptions)
    sheet = compileNatively(sheet, options)
    if (isModule || dressesMap) {
      const getJSON = (_file: string, names: Record<string, string>): void => void (modules = names)
      const plugin = isModule ? cssModules({ ...options.modulesOptions, getJSON }) : { postcssPlugin: 'olivine-map' }
      sheet = yield* runPostcss([plugin], dressesMap ? { map: { inline, annotation, ...otherMapOptions } } : {})
    }
  } catch (error) {
    errors.push(error as Error)
    sheet = { code: '', map: undefined }
  }
  for (const { type, file } of messages) if (type === 'dependency') dependencies.add(file)

  const results = { code: sheet.code, map: sheet.map, errors, modules, dependencies }
  let rawResult: unknown
  const readRawResult = (): unknown => {
    if (errors.length > 0) return undefined
    const root = () => load('postcss', '`rawResult`').parse(sheet.code, { from: filename })
    return (rawResult ??= Object.assign(root().toResult({ to: filename }), { messages }))
  }
  // Not enumerable, so that copying the results does not load PostCSS.
  return Object.defineProperty(results, 'rawResult', { get: readRawResult }) as SFCStyleCompileResults
}
