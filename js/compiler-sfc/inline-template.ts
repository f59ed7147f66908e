// The template that `compileScript` inlines. The native call that compiles the script compiles it too.
import { generateCodeFrame } from '../compiler-dom/code-frame'
import { Compilation, type Details } from '../compiler-dom/compilation'
import { native as templates } from '../compiler-dom/native'
import { warnOnce } from '../warn'
import { ScriptFlag, type Values } from '../wire'
import { checkCompiler, preprocessed, TemplateStep } from './template'
import type { SFCDescriptor, SFCScriptCompileOptions, SFCTemplateCompileOptions } from './types'

export class InlineTemplate {
  readonly compilation: Compilation
  private readonly step: TemplateStep

  constructor(
    private readonly descriptor: SFCDescriptor,
    { templateOptions, isProd, bugForBug }: SFCScriptCompileOptions,
    id: string,
    scriptFlags: number,
    vueVersion: string,
  ) {
    const { filename, template, styles, cssVars } = descriptor
    const defaults = { filename, id, ast: template!.ast, source: template!.content, inMap: template!.map }
    const options: SFCTemplateCompileOptions = Object.assign(defaults, templateOptions)
    options.id = id
    options.scoped = styles.some(style => style.scoped)
    options.isProd = isProd
    options.ssrCssVars = cssVars
    options.vapor = (scriptFlags & ScriptFlag.Vapor) !== 0
    options.vueVersion = vueVersion || undefined
    checkCompiler(options.compiler)
    this.step = new TemplateStep(preprocessed(options))
    const { input, compilerOptions, extras } = this.step
    compilerOptions.inline = true
    compilerOptions.isTS = (scriptFlags & ScriptFlag.Typescript) !== 0
    compilerOptions.sourceMap &&= (scriptFlags & ScriptFlag.SourceMap) !== 0
    compilerOptions.vueVersion = vueVersion || undefined
    compilerOptions.bugForBug ??= bugForBug
    // The native side has the bindings before JavaScript does.
    compilerOptions.bindingMetadata = undefined
    this.compilation = new Compilation(templates, input, compilerOptions, extras)
  }

  /** What the source map needs if the template's text is not that of `file`, which has the scripts as they are now. */
  placeIn(file: string): Values | undefined {
    const { source } = this.compilation
    if (source === file) return undefined
    const { template, script, scriptSetup } = this.descriptor
    const start = template!.loc.start.offset
    let inFile = start
    for (const block of [script, scriptSetup])
      if (block && block.loc.start.offset < start) inFile += block.content.length - block.loc.source.length
    return { templateStart: [typeof this.step.input === 'string' ? 0 : start, inFile] }
  }

  /** Prints the warnings, and throws the first error. Transforms may have reported some beside the `details`. */
  report(details: Details | undefined): void {
    if (details) this.compilation.report(details)
    const { errors, tips } = this.step.diagnostics()
    for (const tip of tips) warnOnce(tip)
    const [error] = errors
    if (!error) return
    const { filename, source } = this.descriptor
    if (error.loc?.start)
      error.message += `\n\n${filename}\n${generateCodeFrame(source, error.loc.start.offset, error.loc.end.offset)}\n`
    throw error
  }
}
