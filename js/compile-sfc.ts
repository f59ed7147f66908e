// Whole components in one native call. This module knows the wire format, but not who compiles.
import type { BugForBugOption } from './bug-for-bug'
import { type WireDiagnostic, type SfcDiagnostic, toDiagnostic } from './diagnostic'
import { type OptimizeOption, isLeftOut, optimizesByDefault } from './optimize'
import { Reply } from './reply'
import { afterVersion } from './target'
import { COMPONENT_OPTIONS, ComponentFlag, componentFlags, componentValues } from './wire'

export interface CompileSfcOptions extends BugForBugOption, OptimizeOption {
  /** The path of the file. It names the component, and types are imported relative to it. */
  filename?: string
  /** Inline the template, and leave out what only development needs. */
  isProd?: boolean
  /** Compile for server-side rendering. */
  ssr?: boolean
  /** Use Vapor mode without the attribute `vapor`, except where the only script is a plain one. It needs Vue 3.6. */
  vapor?: boolean
  sourceMap?: boolean
  /** Turn TypeScript into JavaScript. */
  stripTypes?: boolean
  /** Keep the types of props in production, which a custom element needs to convert its attributes. */
  customElement?: boolean
  /** The folder of the project. Ids and source maps then go by a file's path inside it. */
  root?: string
  /** The id that scopes the styles, in place of the one that is worked out. */
  id?: string
  /** The files whose global types the macros can use. */
  globalTypeFiles?: string[]
  /** Refuse the types that the official compiler refuses. */
  officialTypesOnly?: boolean
  /** The version of Vue to compile for, such as `3.5.13`. By default it is the project's. */
  vueVersion?: string
}

export interface SfcSourceMap {
  version: 3
  sources: string[]
  sourcesContent: string[]
  names: string[]
  mappings: string
}

export interface SfcStyle {
  /** The compiled CSS, or the block's content as it is if `lang` is set. */
  code: string
  map?: SfcSourceMap
  scoped: boolean
  /** The language, if it is not CSS. */
  lang?: string
  /** The name that the template knows it by, if it is a CSS module. */
  module?: string
  /** The file that holds its content, which is not read. */
  src?: string
}

export interface SfcCustomBlock {
  type: string
  content: string
  attrs: Record<string, string | true>
}

export interface CompileSfcResult {
  /** An ES module whose default export is the component. It is empty if there are errors. */
  code: string
  map: SfcSourceMap | undefined
  /** The language of `code`. */
  lang: 'js' | 'jsx' | 'ts' | 'tsx'
  /** The id that scopes the styles, without `data-v-`. */
  id: string
  styles: SfcStyle[]
  customBlocks: SfcCustomBlock[]
  errors: SfcDiagnostic[]
  warnings: SfcDiagnostic[]
  /** The files that types were read from. */
  dependencies: string[]
}

export interface SfcFile {
  filename: string
  source: string
}

export const DEFAULT_FILENAME = 'anonymous.vue'

/** The options as the native side takes them. */
export function encodeOptions(
  options: CompileSfcOptions,
  vueVersion = '',
  checkedTypes?: string,
): { flags: number; json: string | undefined } {
  for (const name in options) {
    if (name === 'filename' || name === 'vueVersion' || name === 'bugForBug') continue
    if (!COMPONENT_OPTIONS.has(name) && options[name as keyof CompileSfcOptions] !== undefined)
      throw new TypeError(`compileSfc has no option "${name}".`)
  }
  const values = componentValues(options, checkedTypes ? { checkedTypes } : undefined)
  return {
    flags: componentFlags(options) | (options.optimize == null && optimizesByDefault() ? ComponentFlag.Optimize : 0),
    json: afterVersion(vueVersion, values && JSON.stringify(values), options.bugForBug),
  }
}

export function checkFile(source: unknown, filename: unknown): void {
  if (typeof filename !== 'string') throw new TypeError('The filename of a component must be a string.')
  if (typeof source !== 'string') throw new TypeError(`The source of ${filename} must be a string.`)
}

interface Details {
  styles?: Omit<SfcStyle, 'code'>[]
  customBlocks?: SfcCustomBlock[]
  errors?: WireDiagnostic[]
  warnings?: WireDiagnostic[]
}

const NO_DETAILS: Details = {}

/** The result that the native side's reply stands for. */
export function decodeResult(fields: string, source: string, filename: string): CompileSfcResult {
  const reply = new Reply(fields)
  const { styles: blocks = [], customBlocks = [], errors, warnings } = reply.json<Details>() ?? NO_DETAILS
  const styles = blocks.map(block => ({ code: reply.text(), ...block }))
  const id = reply.text()
  const lang = reply.text() as CompileSfcResult['lang']
  const dependencies = reply.texts()
  const sources = reply.texts()
  const map: SfcSourceMap | undefined =
    sources.length > 0
      ? { version: 3, sources, sourcesContent: [source], names: reply.texts(), mappings: reply.text() }
      : undefined
  for (const style of styles) if (style.map) style.map.sourcesContent = [source]
  return {
    code: reply.code,
    map,
    lang,
    id,
    styles,
    customBlocks,
    errors: located(errors, filename),
    warnings: located(
      warnings?.filter(([message, code]) => !isLeftOut(code, message)),
      filename,
    ),
    dependencies,
  }
}

function located(diagnostics: WireDiagnostic[] | undefined, filename: string): SfcDiagnostic[] {
  return diagnostics ? diagnostics.map(diagnostic => toDiagnostic(diagnostic, filename)) : []
}
