import { decodeResult, encodeOptions } from '../../../js/compile-sfc'
import type { ElementNode, RootNode } from '../../../js/compiler-dom/ast'
import { Compilation } from '../../../js/compiler-dom/compilation'
import { compileWith } from '../../../js/compiler-dom/compile'
import type { CompilerError } from '../../../js/compiler-dom/errors'
import { parseWith } from '../../../js/compiler-dom/parse'
import type { CompilerOptions, ParserOptions } from '../../../js/compiler-dom/types'
import type { SfcDiagnostic } from '../../../js/diagnostic'
import { Reply } from '../../../js/reply'
import { backend, compileComponent, current } from '../../../js/wasm/backend'
import { compileSfc } from '../../../js/wasm/api'
import { ComponentFlag } from '../../../js/wire'
import { once } from '../dom'
import { forcedOptions } from '../options'
import type { Program } from '../preview/messages'
import type { State } from '../state'
import { dataModule } from './script'
import { linker, type Mappings } from './source-map'
import { foreignStyle, foreignStyleWarning } from './styles'
import type { Analysis, Decision, Diagnostic, Range } from './types'

const FILENAME = 'App.vue'
const SCOPE_ID = 'data-v-7ba5bd90'

/** Vapor mode is new in this line of releases. The other targets are those of the default. */
const VAPOR_VERSION = '3.6'

const ignore = (): void => {}

function toDiagnostic(
  message: string,
  severity: Diagnostic['severity'],
  { loc }: CompilerError | SfcDiagnostic,
): Diagnostic {
  return { message, severity, range: loc && { from: loc.start.offset, to: loc.end.offset } }
}

function treeOf(
  source: string,
  isProduction: boolean,
  options: ParserOptions,
): Pick<RootNode, 'type' | 'children' | 'loc'> {
  const { type, children, loc } = parseWith({ ...backend, isProduction }, source, {
    ...options,
    onError: ignore,
    onWarn: ignore,
  })
  return { type, children, loc }
}

export function analyseTemplate(source: string, state: State): Analysis {
  const chosen = { ...state.options, ...forcedOptions(state.options) }
  const ssr = state.target === 'server'
  const compiler = { ...backend, isProduction: chosen.production }
  const vapor = state.target === 'vapor'
  const ofTarget = (): CompilerOptions => {
    if (vapor) return { mode: 'module', prefixIdentifiers: true, vueVersion: VAPOR_VERSION }
    if (ssr) return { scopeId: chosen.scopeId ? SCOPE_ID : undefined }
    const { prefixIdentifiers, hoistStatic, cacheHandlers } = chosen
    return { prefixIdentifiers, hoistStatic, cacheHandlers }
  }
  const options: CompilerOptions = {
    mode: chosen.module ? 'module' : 'function',
    whitespace: chosen.preserveWhitespace ? 'preserve' : 'condense',
    ...ofTarget(),
  }

  const problems: Diagnostic[] = []
  const onError = (error: CompilerError): void => void problems.push(toDiagnostic(error.message, 'error', error))
  const onWarn = (warning: CompilerError): void => void problems.push(toDiagnostic(warning.message, 'warning', warning))
  const { code } = compileWith(compiler, source, { ...options, onError, onWarn }, { ssr, vapor })
  const ast = once(() => treeOf(source, chosen.production, { whitespace: options.whitespace }))
  const explanation = once((): Mappings & { decisions: Decision[] } => {
    const { flags, json } = new Compilation(compiler, source, options, { ssr, vapor })
    const nothing = (): string => JSON.stringify({ decisions: [], mappings: '', names: [] })
    return JSON.parse(current().call(it => it.templateExplain(source, flags, json), nothing))
  })
  const link = once(() => linker(explanation(), source, code, ast().children))

  const moduleFor = (forServer: boolean): string =>
    compileWith(compiler, source, { ...options, mode: 'module', onWarn: ignore }, { ssr: forServer, vapor }).code
  return {
    code,
    css: '',
    problems,
    decisions: () => explanation().decisions,
    ast,
    linkAt: offset => link()(offset),
    program: () => ({
      runtime: vapor ? 'vapor' : 'vue3',
      client: moduleFor(false),
      server: ssr ? moduleFor(true) : undefined,
      data: dataModule(state.data),
      css: '',
    }),
  }
}

export function analyseComponent(source: string, { target, options: chosen }: State): Analysis {
  const ssr = target === 'server'
  const options = {
    filename: FILENAME,
    isProd: chosen.production,
    ssr,
    stripTypes: chosen.stripTypes,
    customElement: chosen.customElement,
    vapor: target === 'vapor',
    vueVersion: target === 'vapor' ? VAPOR_VERSION : undefined,
  }
  const { flags, json } = encodeOptions({ ...options, sourceMap: true }, backend.vueVersion(options.vueVersion))
  const reply = compileComponent(source, FILENAME, flags | (ssr ? 0 : ComponentFlag.Explain), json)
  const { code, map, styles, errors, warnings } = decodeResult(reply, source, FILENAME)

  const ast = once(() => treeOf(source, chosen.production, { parseMode: 'sfc' }))
  const blocks = (tag: string): ElementNode[] => (ast().children as ElementNode[]).filter(block => block.tag === tag)
  const link = once(() => linker(map, source, code, blocks('template')[0]?.children ?? []))
  const langOf = (style: ElementNode): Range | undefined => {
    const loc = style.props.find(prop => prop.name === 'lang')?.loc
    return loc && { from: loc.start.offset, to: loc.end.offset }
  }
  const langs = once(() =>
    blocks('style')
      .filter(style => style.children.length > 0)
      .map(langOf)
      .filter(it => it && !/=\W?css/.test(source.slice(it.from, it.to))),
  )

  const program = (): Program => {
    const componentModule = (forServer: boolean): string => {
      const compiled = compileSfc(source, { ...options, ssr: forServer, stripTypes: true })
      if (compiled.errors.length > 0) throw compiled.errors[0]
      return compiled.code
    }
    const css = styles.flatMap(style => (style.lang ? [] : [style.code])).join('\n')
    return {
      runtime: options.vapor ? 'vapor' : 'vue3',
      client: componentModule(false),
      server: ssr ? componentModule(true) : undefined,
      css,
    }
  }
  return {
    code,
    css: styles.map(style => (style.lang ? foreignStyle(style.lang) : style.code.trim())).join('\n\n'),
    problems: [
      ...errors.map(it => toDiagnostic(it.reason, 'error', it)),
      ...warnings.map(it => toDiagnostic(it.reason, 'warning', it)),
      ...styles.flatMap(style => style.lang ?? []).map((lang, index) => foreignStyleWarning(lang, langs()[index])),
    ],
    isBareTemplate:
      errors.length > 0 &&
      source.trim() !== '' &&
      blocks('template').length + blocks('script').length + blocks('style').length === 0,
    decisions: () => new Reply(reply).json<{ decisions?: Decision[] }>()?.decisions ?? [],
    ast,
    linkAt: offset => link()(offset),
    program,
  }
}
