// Compiles the scripts of a component, and inlines its template if asked to.
import { decodeBindings } from '../compiler-dom/bindings'
import { generateCodeFrame } from '../compiler-dom/code-frame'
import { type Fault, type SfcDiagnostic, toDiagnostic } from '../diagnostic'
import { inFixedShape } from '../fixed-shape'
import { withSource } from '../last-source'
import { lazily } from '../lazy'
import { Reply } from '../reply'
import { warnOnce } from '../warn'
import { ScriptFlag, scriptFlags, scriptValues } from '../wire'
import { withFileSystem } from './file-system'
import { type AskFileSystem, native } from './native'
import { LANGUAGES, lazyStatements, pluginFlags } from './syntax'
import { checkNotVapor, compileWithOptions, shortId } from './template'
import type {
  BindingMetadata,
  ImportBinding,
  SFCDescriptor,
  SFCScriptBlock,
  SFCScriptCompileOptions,
  SFCTemplateCompileResults,
} from './types'
import { usageOptions } from './usage'

interface Details {
  warnings?: Fault[]
  errors?: Fault[]
}

/** The code around a template that is to be inlined at the end of the script, which then lacks its import from Vue. */
type Slot = [] | [closing: string, helpers: string, helpersWithoutUnref?: string]

type WireImport = [
  local: string,
  imported: string,
  source: string,
  isType: boolean,
  isFromSetup: boolean,
  isUsedInTemplate: boolean,
]

/** A file, and the start and end of its `<script>` and of its `<script setup>`. An absent one ends at 0. */
type Layout = [source: string, scriptStart: number, scriptEnd: number, setupStart: number, setupEnd: number]

export function compileScript(descriptor: SFCDescriptor, given: SFCScriptCompileOptions): SFCScriptBlock {
  const options = inFixedShape(given)
  checkNotVapor(options)
  const { filename, script, scriptSetup } = descriptor
  const id = shortId(options.id, 'compileScript')
  const block = scriptSetup ?? script
  if (!block) throw new Error(`${filename}: The component has no <script> to compile.`)
  if (script && script.lang !== block.lang)
    throw new Error(`${filename}: <script> and <script setup> must be in the same language.`)
  const language = LANGUAGES.get(block.lang || 'js')
  if (language === undefined) return block

  const flags = language | pluginFlags(options.babelParserPlugins) | optionFlags(descriptor, options)
  const [source, scriptStart, scriptEnd, setupStart, setupEnd] = layout(descriptor)
  const json = rareOptions(descriptor, options)
  const compile = (fs?: AskFileSystem) =>
    withSource(source, (text, ticket) =>
      native.compileScript(text, ticket, filename, id, scriptStart, scriptEnd, setupStart, setupEnd, flags, json, fs),
    )
  const reply = new Reply(options.fs ? withFileSystem(options.fs, compile) : compile())
  const details = reply.json<Details>()
  details?.warnings?.forEach(warning => warnOnce(toDiagnostic(warning, filename).message))
  if (details?.errors) throw framed(details.errors[0], filename, source)
  const dependencies = reply.texts()
  const bindings = decodeBindings(reply.text())
  const imports = reply.text()
  const mappings = reply.text()
  const slot = reply.texts() as Slot
  let content = reply.code || block.content

  const scriptAst = script ? lazyStatements(script.content, flags, options.babelParserPlugins) : undefined
  // In Node 20, adding to a spread copy takes several times as long as Object.assign.
  if (!scriptSetup) return Object.assign({}, block, { content, map: block.map, bindings, scriptAst })

  const map =
    flags & ScriptFlag.SourceMap
      ? { version: 3, sources: [filename], sourcesContent: [source], names: [] as string[], mappings }
      : undefined
  if (slot.length !== 0) {
    const render = compileInlined(descriptor, options, id, bindings, flags)
    const preamble = render.preamble ?? ''
    const head = (slot[2] !== undefined && /\b_unref\b/.test(preamble) ? slot[2] : slot[1]) + preamble
    content = head + content + render.code + slot[0]
    if (map) {
      // The script's mappings end at the start of the file, and the template's begin on its second line.
      map.mappings = head.replace(/[^\n]+/g, '').replaceAll('\n', ';') + mappings + (render.map?.mappings ?? '')
      map.names = render.map?.names ?? []
    }
  }
  const scriptSetupAst = lazyStatements(scriptSetup.content, flags, options.babelParserPlugins)
  const deps = dependencies.length > 0 ? dependencies : undefined
  return Object.assign({}, scriptSetup, {
    bindings,
    imports: lazyImports(imports),
    content,
    map,
    scriptAst,
    scriptSetupAst,
    deps,
  })
}

/** An error whose message shows the code around it. */
export function framed(fault: Fault, filename: string, source: string): SfcDiagnostic {
  const error = toDiagnostic(fault, filename)
  if (!error.loc) return error
  const { start, end } = error.loc
  error.message += `\n\n${generateCodeFrame(source, start.offset, end.offset)}`
  // Vite's overlay reads the place of a thrown error from these, where columns count from 0.
  Object.assign(error.loc, { file: filename, line: start.line, column: start.column - 1 })
  return error
}

function optionFlags({ filename, template, scriptSetup }: SFCDescriptor, options: SFCScriptCompileOptions): number {
  const { customElement, propsDestructure } = options
  return (
    scriptFlags(options) |
    (options.templateOptions?.ssr ? ScriptFlag.Ssr : 0) |
    (options.hoistStatic === false ? ScriptFlag.KeepConstants : 0) |
    ((typeof customElement === 'function' ? customElement(filename) : customElement) ? ScriptFlag.CustomElement : 0) |
    // A plain script keeps its lines, and so the map of its block.
    (scriptSetup && options.sourceMap !== false ? ScriptFlag.SourceMap : 0) |
    (propsDestructure === false
      ? ScriptFlag.PlainDestructure
      : propsDestructure === 'error'
        ? ScriptFlag.NoDestructure
        : 0) |
    (!template ? 0 : template.src ? ScriptFlag.ExternalTemplate : ScriptFlag.WrittenTemplate) |
    (template?.lang ? 0 : ScriptFlag.ReadableTemplate)
  )
}

function rareOptions(descriptor: SFCDescriptor, options: SFCScriptCompileOptions): string | undefined {
  let values = scriptValues(options, descriptor.scriptSetup ? usageOptions(descriptor) : undefined)
  const runtimeModule = options.templateOptions?.compilerOptions?.runtimeModuleName
  if (descriptor.cssVars.length > 0) (values ??= {}).cssVars = descriptor.cssVars
  if (options.genDefaultAs) (values ??= {}).defaultAs = options.genDefaultAs
  if (runtimeModule) (values ??= {}).runtimeModule = runtimeModule
  return values && JSON.stringify(values)
}

/** Where the scripts are. If the content of one was edited after parsing, it is written into the file first. */
function layout({ source, script, scriptSetup }: SFCDescriptor): Layout {
  const result: Layout = [source, 0, 0, 0, 0]
  const isScriptFirst = !script || !scriptSetup || script.loc.start.offset < scriptSetup.loc.start.offset
  let growth = 0
  for (const block of isScriptFirst ? [script, scriptSetup] : [scriptSetup, script]) {
    if (!block) continue
    const [start, end] = [block.loc.start.offset + growth, block.loc.end.offset + growth]
    const { content } = block
    if (result[0].slice(start, end) !== content) result[0] = result[0].slice(0, start) + content + result[0].slice(end)
    growth += content.length - (end - start)
    const at = block === script ? 1 : 3
    result[at] = start
    result[at + 1] = start + content.length
  }
  return result
}

function compileInlined(
  descriptor: SFCDescriptor,
  options: SFCScriptCompileOptions,
  id: string,
  bindingMetadata: BindingMetadata,
  flags: number,
): SFCTemplateCompileResults {
  const { filename, source, template, styles, cssVars } = descriptor
  const { templateOptions } = options
  const ownCompilerOptions = { inline: true, isTS: (flags & ScriptFlag.Typescript) !== 0, bindingMetadata }
  const compilerOptions = Object.assign(
    { sourceMap: (flags & ScriptFlag.SourceMap) !== 0 },
    templateOptions?.compilerOptions,
    ownCompilerOptions,
  )
  const defaults = { filename, ast: template!.ast, source: template!.content, inMap: template!.map }
  const own = {
    id,
    scoped: styles.some(style => style.scoped),
    isProd: options.isProd,
    ssrCssVars: cssVars,
    compilerOptions,
  }
  const render = compileWithOptions(Object.assign(defaults, templateOptions, own))
  for (const tip of render.tips) warnOnce(tip)
  const [error] = render.errors
  if (error === undefined) return render
  if (typeof error === 'string') throw new Error(error)
  if (error.loc?.start)
    error.message += `\n\n${filename}\n${generateCodeFrame(source, error.loc.start.offset, error.loc.end.offset)}\n`
  throw error
}

function lazyImports(json: string): Record<string, ImportBinding> {
  const entry = ([local, imported, source, isType, isFromSetup, isUsedInTemplate]: WireImport) =>
    [local, { isType, imported, local, source, isFromSetup, isUsedInTemplate }] as const
  return lazily(Object.create(null), () => Object.fromEntries((JSON.parse(json) as WireImport[]).map(entry)))
}
