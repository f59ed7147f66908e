// Compiles the scripts of a component, and inlines its template if asked to.
import { NodeTypes, type RootNode } from '../compiler-dom/ast'
import { CheckedTypes, NEEDS_CHECKER } from '../checker'
import type { Host } from '../compiler-dom/backend'
import { generateCodeFrame } from '../compiler-dom/code-frame'
import type { Details as TemplateDetails } from '../compiler-dom/compilation'
import { pendingParse } from '../compiler-dom/lazy-root'
import { native as templates } from '../compiler-dom/native'
import { type WireDiagnostic, type SfcDiagnostic, toDiagnostic } from '../diagnostic'
import { inFixedShape } from '../fixed-shape'
import { withSource } from '../parsed-file'
import { Reply } from '../reply'
import { numberField, optionalField, textField } from '../request'
import { afterVersion } from '../target'
import { warnOnce } from '../warn'
import { ScriptFlag, scriptFlags, scriptValues, type Values } from '../wire'
import { withFileSystem } from './file-system'
import { InlineTemplate } from './inline-template'
import { type AskFileSystem, native } from './native'
import { plainResult, scriptMap, type ScriptParts, setupResult } from './script-result'
import { LANGUAGES, pluginFlags } from './syntax'
import { shortId } from './template'
import { reportTraps, wantsTraps } from './traps'
import type { SFCDescriptor, SFCScriptBlock, SFCScriptCompileOptions } from './types'
import { usageOptions } from './usage'

interface Details {
  warnings?: WireDiagnostic[]
  errors?: WireDiagnostic[]
  traps?: WireDiagnostic[]
}

/** A file, and the start and end of its `<script>` and of its `<script setup>`. An absent one ends at 0. */
type Layout = [source: string, scriptStart: number, scriptEnd: number, setupStart: number, setupEnd: number]

export function compileScript(descriptor: SFCDescriptor, given: SFCScriptCompileOptions): SFCScriptBlock {
  return compileWith(descriptor, given)
}

function compileWith(
  descriptor: SFCDescriptor,
  given: SFCScriptCompileOptions,
  checked?: CheckedTypes,
): SFCScriptBlock {
  const options = inFixedShape(given)
  // The caller's own object must stay as it is.
  if (options !== given && options.templateOptions) options.templateOptions = inFixedShape(options.templateOptions)
  const { templateOptions } = options
  const { filename, script, scriptSetup } = descriptor
  const id = shortId(options.id, 'compileScript')
  const block = scriptSetup ?? script
  // The native side has the errors for no script, and for two languages.
  const language =
    script && script.lang !== block!.lang ? ScriptFlag.MixedLanguages : LANGUAGES.get(block?.lang || 'js')
  if (language === undefined) return block!

  const flags = language | pluginFlags(options.babelParserPlugins) | optionFlags(descriptor, options)
  const version = templates.vueVersion(options.vueVersion ?? templateOptions?.vueVersion, filename)
  const [source, scriptStart, scriptEnd, setupStart, setupEnd] = layout(descriptor)
  const isInlined = scriptSetup && flags & ScriptFlag.InlineTemplate && flags & ScriptFlag.WrittenTemplate
  const inlined = isInlined ? new InlineTemplate(descriptor, options, id, flags, version) : undefined
  const place = inlined?.placeIn(source)
  const others = checked ? { ...place, checkedTypes: checked.encode() } : place
  const bugForBug = options.bugForBug ?? templateOptions?.bugForBug ?? templateOptions?.compilerOptions?.bugForBug
  const json = afterVersion(version, rareOptions(descriptor, options, others), bugForBug)
  const template = inlined?.compilation
  // `compile` in crates/olivine_bridge/src/script.rs reads these.
  const request =
    numberField(flags) +
    numberField(scriptStart) +
    numberField(scriptEnd) +
    numberField(setupStart) +
    numberField(setupEnd) +
    textField(filename) +
    textField(id) +
    textField(json ?? '') +
    (template
      ? numberField(template.flags) +
        textField(template.json ?? '') +
        optionalField(template.source === source ? undefined : template.source)
      : '')
  const call = (host?: Host): string => {
    const compile = (fs?: AskFileSystem): string =>
      withSource(source, (fileId, text) => native.compileScript(fileId, text, request, host, fs))
    return options.fs ? withFileSystem(options.fs, compile) : compile()
  }

  const reply = new Reply(template ? template.run(call) : call())
  const details = reply.json<Details>()
  details?.warnings?.forEach(warning => warnOnce(toDiagnostic(warning, filename).message))
  if (details?.traps && wantsTraps(filename, options.isProd)) {
    reportTraps(
      filename,
      details.traps.map(([reason, name, start]) => ({ name: `${name}`, reason, line: start?.[1], column: start?.[2] })),
    )
  }
  if (details?.errors) {
    const [reason, code, start, end] = details.errors[0]
    if (code === NEEDS_CHECKER) {
      const { globalTypeFiles, fs } = options
      checked ??= new CheckedTypes({ filename, source, scripts: descriptor, globalTypeFiles, fs })
      if (checked.add(start![0], end![0])) return compileWith(descriptor, given, checked)
    }
    throw framed([reason + (checked?.excuse ?? ''), code, start, end], filename, source)
  }
  const dependencies = reply.texts()
  const content = reply.code || block!.content
  const parts: ScriptParts = {
    bindings: reply.part(),
    imports: reply.part(),
    script: script?.content,
    scriptSetup: scriptSetup?.content,
    flags,
    plugins: options.babelParserPlugins,
  }
  if (!scriptSetup) return plainResult(script!, content, parts)

  const mappings = reply.text()
  const names = reply.texts()
  const templateDetails = inlined && reply.json<TemplateDetails>()
  inlined?.report(templateDetails)
  const map = flags & ScriptFlag.SourceMap ? scriptMap(filename, source, names, mappings, !!inlined) : undefined
  const deps = dependencies.length > 0 ? dependencies : undefined
  return setupResult(scriptSetup, content, map, deps, parts)
}

/** An error whose message shows the code around it. */
export function framed(diagnostic: WireDiagnostic, filename: string, source: string): SfcDiagnostic {
  const error = toDiagnostic(diagnostic, filename)
  if (!error.loc) return error
  const { start, end } = error.loc
  error.message += `\n\n${generateCodeFrame(source, start.offset, end.offset)}`
  // Vite's overlay reads the place of a thrown error from these, where columns count from 0.
  Object.assign(error.loc, { file: filename, line: start.line, column: start.column - 1 })
  return error
}

const DESTRUCTURE_FLAGS = new Map<unknown, number>([
  [true, ScriptFlag.ReactiveDestructure],
  [false, ScriptFlag.PlainDestructure],
  ['error', ScriptFlag.NoDestructure],
])

function optionFlags(
  { filename, template, scriptSetup, vapor }: SFCDescriptor,
  options: SFCScriptCompileOptions,
): number {
  const { customElement, propsDestructure } = options
  return (
    scriptFlags(options) |
    (options.templateOptions?.ssr ? ScriptFlag.Ssr : 0) |
    (vapor || options.vapor ? ScriptFlag.Vapor | commentFlag(template?.ast, options) : 0) |
    (options.hoistStatic === false ? ScriptFlag.KeepConstants : 0) |
    ((typeof customElement === 'function' ? customElement(filename) : customElement) ? ScriptFlag.CustomElement : 0) |
    // A plain script keeps its lines, and so the map of its block.
    (scriptSetup && options.sourceMap !== false ? ScriptFlag.SourceMap : 0) |
    (propsDestructure === undefined ? 0 : (DESTRUCTURE_FLAGS.get(propsDestructure) ?? 0)) |
    (!template ? 0 : template.src ? ScriptFlag.ExternalTemplate : ScriptFlag.WrittenTemplate) |
    (template?.lang ? 0 : ScriptFlag.ReadableTemplate)
  )
}

/** Whether the comments in `tree` count among its roots. */
function commentFlag(tree: RootNode | undefined, { templateOptions }: SFCScriptCompileOptions): number {
  const parsing = tree && pendingParse(tree)
  const areParsed = parsing
    ? (parsing.comments ?? !templates.isProduction)
    : tree?.children.some(node => node.type === NodeTypes.COMMENT)
  return areParsed && templateOptions?.compilerOptions?.comments !== false ? 0 : ScriptFlag.DropsComments
}

function rareOptions(descriptor: SFCDescriptor, options: SFCScriptCompileOptions, others?: Values): string | undefined {
  const usage = descriptor.scriptSetup ? usageOptions(descriptor) : undefined
  let values = scriptValues(options, usage ? { ...usage, ...others } : others)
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
