import { native } from './native'
import type { RawSourceMap } from './types'

/** Where the content of a block is in its file. Lines and columns count from 0. */
export interface Origin {
  line: number
  /** The column of the first line. */
  column: number
  /** The columns that were cut from the start of every line. */
  indent: number
}

/** The map from a block's content to its file. Few are ever read, so the mappings are made on demand. */
export function blockMap(
  filename: string,
  source: string,
  sourceRoot: string,
  content: string,
  origin: Origin,
): RawSourceMap {
  let mappings: string | undefined
  return {
    version: 3,
    sources: [filename],
    names: [],
    get mappings() {
      return (mappings ??= native.blockMappings(content, origin.line, origin.column, origin.indent))
    },
    set mappings(value) {
      mappings = value
    },
    file: filename.replaceAll('\\', '/'),
    sourceRoot: sourceRoot.replaceAll('\\', '/'),
    sourcesContent: [source],
  }
}
