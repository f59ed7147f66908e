import { decodeResult, encodeOptions } from '../../../js/compile-sfc'
import type { ElementNode } from '../../../js/compiler-dom/ast'
import { compileWith } from '../../../js/compiler-dom/compile'
import type { CompilerError } from '../../../js/compiler-dom/errors'
import { EncodedOptions } from '../../../js/compiler-dom/options'
import { parseWith } from '../../../js/compiler-dom/parse'
import type { CompilerOptions } from '../../../js/compiler-dom/types'
import type { SfcDiagnostic } from '../../../js/diagnostic'
import { Reply } from '../../../js/reply'
import { backend, compileComponent, current } from '../../../js/wasm/backend'
import { compileSfc } from '../../../js/wasm/api'
import { forcedOptions } from '../options'
import { ComponentFlag } from '../../../js/wire'
import type { Program } from '../preview/messages'
import type { State } from '../state'
import { linker } from './source-map'
import type { Analysis, Decision, Problem } from './types'

const FILENAME = 'App.vue'
const SCOPE_ID = 'data-v-7ba5bd90'

const ignore = (): void => {}

function toProblem(message: string, severity: Problem['severity'], { loc }: CompilerError | SfcDiagnostic): Problem {
  return { message, severity, range: loc && { from: loc.start.offset, to: loc.end.offset } }
}

export function analyseTemplate(state: State): Analysis {
  const { source, data } = state
  const chosen = { ...state.options, ...forcedOptions(state.options) }
  const ssr = state.target === 'server'
  const compiler = { ...backend, isProduction: chosen.production }
  const options: CompilerOptions = {
    mode: chosen.module ? 'module' : 'function',
    whitespace: chosen.preserveWhitespace ? 'preserve' : 'condense',
    ...(ssr
      ? { scopeId: chosen.scopeId ? SCOPE_ID : undefined }
      : {
          prefixIdentifiers: chosen.prefixIdentifiers,
          hoistStatic: chosen.hoistStatic,
          cacheHandlers: chosen.cacheHandlers,
        }),
  }

  const problems: Problem[] = []
  const onError = (error: CompilerError): void => void problems.push(toProblem(error.message, 'error', error))
  const onWarn = (warning: CompilerError): void => void problems.push(toProblem(warning.message, 'warning', warning))
  const { code, map } = compileWith(compiler, source, { ...options, sourceMap: true, onError, onWarn }, { ssr })
  const { type, children, loc } = parseWith(compiler, source, {
    whitespace: options.whitespace,
    onError: ignore,
    onWarn: ignore,
  })
  const { flags, json } = new EncodedOptions(chosen.production)
    .addParserOptions(options)
    .addCompilerOptions(options, ssr)
  const decisions: Decision[] = ssr
    ? []
    : JSON.parse(
        current().call(
          it => it.templateExplain(source, flags, json),
          () => '[]',
        ),
      )

  const componentModule = (forServer: boolean): string => {
    const compiled = compileWith(compiler, source, { ...options, mode: 'module', onWarn: ignore }, { ssr: forServer })
    return `${compiled.code}\nexport default { ${forServer ? 'ssrRender' : 'render'}, data: () => (${data.trim() || '{}'}\n) }`
  }
  const program = (): Program => ({
    vue: 3,
    client: componentModule(false),
    server: ssr ? componentModule(true) : undefined,
    css: '',
  })
  return {
    code,
    css: '',
    problems,
    decisions,
    ast: { type, children, loc },
    linkAt: linker(map, source, code, children),
    program,
  }
}

export function analyseComponent({ source, target, options: chosen }: State): Analysis {
  const ssr = target === 'server'
  const options = {
    filename: FILENAME,
    isProd: chosen.production,
    ssr,
    stripTypes: chosen.stripTypes,
    customElement: chosen.customElement,
  }
  const { flags, json } = encodeOptions({ ...options, sourceMap: true })
  const reply = compileComponent(source, FILENAME, flags | (ssr ? 0 : ComponentFlag.Explain), json)
  const { code, map, styles, errors, warnings } = decodeResult(reply, source, FILENAME)

  const compiler = { ...backend, isProduction: chosen.production }
  const { type, children, loc } = parseWith(compiler, source, { parseMode: 'sfc', onError: ignore, onWarn: ignore })
  const template = (children as ElementNode[]).find(block => block.tag === 'template')

  const program = (): Program => {
    const componentModule = (forServer: boolean): string => {
      const compiled = compileSfc(source, { ...options, ssr: forServer, stripTypes: true })
      if (compiled.errors.length > 0) throw compiled.errors[0]
      return compiled.code
    }
    const css = styles.flatMap(style => (style.lang ? [] : [style.code])).join('\n')
    return { vue: 3, client: componentModule(false), server: ssr ? componentModule(true) : undefined, css }
  }
  return {
    code,
    css: styles
      .map(style =>
        style.lang ? `/* This block is in ${style.lang}, which needs a preprocessor. */` : style.code.trim(),
      )
      .join('\n\n'),
    problems: [
      ...errors.map(it => toProblem(it.reason, 'error', it)),
      ...warnings.map(it => toProblem(it.reason, 'warning', it)),
    ],
    decisions: new Reply(reply).json<{ decisions?: Decision[] }>()?.decisions ?? [],
    ast: { type, children, loc },
    linkAt: linker(map, source, code, template?.children ?? []),
    program,
  }
}
