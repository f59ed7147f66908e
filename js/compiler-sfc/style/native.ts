import path from 'node:path'
import { addon } from '../../addon'
import { afterVersion } from '../../target'
import { findTarget } from '../../vue-version'
import { StyleFlag, styleFlags } from '../../wire'
import { checkId } from '../id'
import { chain, origin } from './maps'
import type { SFCStyleCompileOptions, Sheet } from './types'

interface Fault {
  reason: string
  line: number
  column: number
}

interface Details {
  error?: Fault
  warnings?: Fault[]
  mappings?: string | null
}

const native = addon as {
  compileStyle(source: string, id: string, flags: number, target?: string): [code: string, details?: string]
}

/** Has the fields of PostCSS's error of the same name, which hosts read. */
class CssSyntaxError extends SyntaxError {
  override name = 'CssSyntaxError'

  constructor(fault: Fault, file: string, source: string | undefined) {
    super(`${file}:${fault.line}:${fault.column}: ${fault.reason}`)
    Object.assign(this, fault, { file, source })
  }
}

/** Scopes, trims and resolves `v-bind()`. Throws the first syntax error. */
export function compileNatively(sheet: Sheet, options: SFCStyleCompileOptions): Sheet {
  const { filename, id, trim = true, postcssOptions } = options
  checkId(id)
  const wantsMap = sheet.map ?? postcssOptions?.map
  const flags = styleFlags(options) | (trim ? StyleFlag.Trim : 0) | (wantsMap ? StyleFlag.SourceMap : 0)
  const target = afterVersion(findTarget(3, options.vueVersion, filename).version, undefined, options.bugForBug)
  const [code, details] = native.compileStyle(sheet.code, id, flags, target)
  if (details === undefined) return { code, map: undefined }

  const { error, warnings = [], mappings }: Details = JSON.parse(details)
  const located = (fault: Fault): CssSyntaxError => {
    const place = sheet.map && origin(sheet.map, fault.line, fault.column)
    const source = place ? sheet.map?.sourcesContent?.[0] : sheet.code
    return new CssSyntaxError({ ...fault, ...place }, path.resolve(filename ?? ''), source)
  }
  if (error) throw located(error)
  for (const { reason } of warnings) console.warn(`[olivine] ${filename}: ${reason}`)
  if (typeof mappings !== 'string') return { code, map: undefined }

  const file = path.basename(filename)
  const source: string = postcssOptions?.map?.from ?? file
  // PostCSS writes a source as a URL. One that another map replaces only has to be found again.
  const sources = [sheet.map ? source : encodeURI(source).replace(/[#?]/g, encodeURIComponent)]
  const map = { version: 3, file, sources, sourcesContent: [sheet.code], names: [], mappings }
  return { code, map: sheet.map ? chain(map, source, sheet.map) : map }
}
