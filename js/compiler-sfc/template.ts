// Compiles the template of a component, with the defaults that a build wants.
import type { RootNode } from '../compiler-dom/ast'
import { generateCodeFrame } from '../compiler-dom/code-frame'
import type { Extras } from '../compiler-dom/compilation'
import { compileWith } from '../compiler-dom/compile'
import type { CompilerError, ReportedError } from '../compiler-dom/errors'
import { lazyTemplateRoot } from '../compiler-dom/lazy-root'
import { native as templates } from '../compiler-dom/native'
import { refuse } from '../compiler-dom/options'
import type { AssetUrlOptions, CompilerOptions } from '../compiler-dom/types'
import { inFixedShape } from '../fixed-shape'
import { warnOnce } from '../warn'
import { checkId } from './id'
import { native } from './native'
import { chain } from './style/maps'
import { reportTraps, wantsTraps } from './traps'
import type {
  AssetURLTagConfig,
  RawSourceMap,
  SFCTemplateCompileOptions,
  SFCTemplateCompileResults,
  TemplateCompiler,
} from './types'

/** A code frame takes a pass over the file, so later tips go without one. */
const FRAMED_TIPS = 100

/** Olivine's own compilers are what runs anyway. Another one could not be given the native transforms. */
export function checkCompiler(compiler: TemplateCompiler | undefined): void {
  if (
    !compiler ||
    [require('../compiler-dom'), require('../compiler-ssr')].some(own => own.compile === compiler.compile)
  )
    return
  refuse('a custom template `compiler`', 'Use `compilerOptions.nodeTransforms` to change templates.')
}

/** The scope id without `data-v-`. */
export function shortId(id: string | undefined, caller: string): string {
  if (!id) warnOnce(`${caller}() needs the option \`id\`, which scopes the component's styles.`)
  else checkId(id)
  return id?.startsWith('data-v-') ? id.slice('data-v-'.length) : (id ?? '')
}

/** The options with HTML as their source. Throws if a preprocessor fails. */
export function preprocessed(options: SFCTemplateCompileOptions): SFCTemplateCompileOptions {
  if (!options.preprocessLang) return options
  const { preprocess } = require('./preprocess') as typeof import('./preprocess')
  return { ...options, source: preprocess(options.preprocessLang, options), ast: undefined }
}

export function compileTemplate(given: SFCTemplateCompileOptions): SFCTemplateCompileResults {
  let options = inFixedShape(given)
  checkCompiler(options.compiler)
  try {
    options = preprocessed(options)
  } catch (error) {
    const errors = [error as ReportedError]
    return { code: 'export default function render() {}', source: options.source, tips: [], errors }
  }
  const { source, filename, inMap } = options
  const step = new TemplateStep(options)
  const { code, ast, preamble, map, multiRoot } = compileWith(templates, step.input, step.compilerOptions, step.extras)
  const { errors, tips } = step.diagnostics()
  // The places in a tree are in the file already.
  const isInBlock = inMap && typeof step.input === 'string'
  const chained = isInBlock ? map && chain(map, filename, inMap) : map
  return multiRoot === undefined
    ? { code, ast, preamble, source, errors, tips, map: chained }
    : { code, ast, preamble, multiRoot, source, errors, tips, map: chained }
}

function assetUrlOptions(given: SFCTemplateCompileOptions['transformAssetUrls']): AssetUrlOptions | undefined {
  if (typeof given !== 'object' || given === null) return given === false ? undefined : {}
  return Object.values(given).some(Array.isArray) ? { tags: given as AssetURLTagConfig } : given
}

/** The one trap that a template can have. */
const SERVER_DROPS_CONTENT = 'server-drops-content'

/** What the template compiler is given for the options of `compileTemplate`, and the errors that it reports. */
export class TemplateStep {
  readonly input: string | RootNode
  readonly compilerOptions: CompilerOptions
  readonly extras: Extras
  private readonly errors: ReportedError[] = []
  private readonly tips: string[] = []
  private readonly traps: CompilerError[] = []

  constructor(private readonly options: SFCTemplateCompileOptions) {
    const { source, filename, ssr = false, ssrCssVars, isProd = false, compilerOptions = {} } = options
    if (ssr && !ssrCssVars) warnOnce("With `ssr`, compileTemplate() needs the descriptor's `cssVars` as `ssrCssVars`.")
    const id = shortId(options.id, 'compileTemplate')
    // The official compiler uses up a tree as it compiles it. Such a tree only says where its file is.
    const isUsedUp = (options.ast as { transformed?: boolean } | undefined)?.transformed
    const tree = isUsedUp
      ? lazyTemplateRoot(templates, options.ast!.source, { prefixIdentifiers: true, ...compilerOptions })
      : options.ast

    const { errors, tips } = this
    const defaults: CompilerOptions = {
      mode: 'module',
      prefixIdentifiers: true,
      hoistStatic: true,
      cacheHandlers: true,
      ssrCssVars:
        ssr && ssrCssVars?.length
          ? native.serverCssVars(
              ssrCssVars,
              id,
              isProd,
              templates.vueVersion(compilerOptions.vueVersion ?? options.vueVersion, filename),
            )
          : '',
      scopeId: options.scoped ? `data-v-${id}` : undefined,
      slotted: options.slotted,
      sourceMap: true,
      vueVersion: options.vueVersion,
      bugForBug: options.bugForBug,
      // These are set later. An object that has room for them does not have to grow.
      hmr: undefined,
      filename: undefined,
      onError: undefined,
      onWarn: undefined,
      inline: undefined,
      isTS: undefined,
      bindingMetadata: undefined,
    }
    const all = Object.assign(defaults, compilerOptions)
    all.hmr = !isProd
    all.filename = filename
    // V8 takes a function that is written into a field for long-lived, which would keep all of this call alive.
    const onError = (error: CompilerError): void => {
      errors.push(error as ReportedError)
      compilerOptions.onError?.(error)
    }
    const onWarn = (warning: CompilerError): void => {
      const { message, loc, code } = warning
      if (code === SERVER_DROPS_CONTENT) return void this.traps.push(warning)
      tips.push(
        loc && tips.length < FRAMED_TIPS
          ? `${message}\n${generateCodeFrame(tree?.source || source, loc.start.offset, loc.end.offset)}`
          : message,
      )
      compilerOptions.onWarn?.(warning)
    }
    all.onError = onError
    all.onWarn = onWarn
    this.input = tree ?? source
    this.compilerOptions = all
    this.extras = {
      ssr,
      vapor: options.vapor,
      isOfComponent: true,
      assetUrls: assetUrlOptions(options.transformAssetUrls),
    }
  }

  /** Once the template is compiled: its errors, with their places in the file. Its traps are printed. */
  diagnostics(): { errors: ReportedError[]; tips: string[] } {
    const { input, errors, tips, traps, options } = this
    if (options.inMap && typeof input === 'string') moveIntoFile([...errors, ...traps], input, options.inMap)
    if (traps.length > 0 && wantsTraps(options.filename, options.isProd)) {
      reportTraps(
        options.filename,
        traps.map(({ code, message, loc }) => ({ name: code, reason: message, ...loc?.start })),
      )
    }
    return { errors, tips }
  }
}

/** Moves errors from the template to its file, unless a preprocessor has rewritten it. */
function moveIntoFile(errors: CompilerError[], template: string, inMap: RawSourceMap): void {
  const file = inMap.sourcesContent?.[0] ?? ''
  const offset = errors.length > 0 ? file.indexOf(template) : -1
  if (offset < 0) return
  const linesBefore = file.slice(0, offset).split('\n')
  for (const position of new Set(errors.flatMap(({ loc }) => (loc ? [loc.start, loc.end] : [])))) {
    if (position.line === 1) position.column += linesBefore.at(-1)!.length
    position.line += linesBefore.length - 1
    position.offset += offset
  }
}
