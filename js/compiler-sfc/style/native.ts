import path from 'node:path'
import { addon } from '../../addon'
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

const native = addon as { compileStyle(source: string, id: string, flags: number): [code: string, details?: string] }

// crates/olivine_bridge/src/style.rs has the same flags.
const SCOPED = 1
const TRIM = 1 << 1
const IS_PROD = 1 << 2
const SOURCE_MAP = 1 << 3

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
  const { filename, id, scoped, trim = true, isProd, postcssOptions } = options
  const wantsMap = sheet.map ?? postcssOptions?.map
  const flags = (scoped ? SCOPED : 0) | (trim ? TRIM : 0) | (isProd ? IS_PROD : 0) | (wantsMap ? SOURCE_MAP : 0)
  const [code, details] = native.compileStyle(sheet.code, id, flags)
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
  const map = { version: 3, file, sources: [source], sourcesContent: [sheet.code], names: [], mappings }
  return { code, map: sheet.map ? chain(map, source, sheet.map) : map }
}
