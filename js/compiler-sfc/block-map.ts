import type { RawSourceMap } from './types'

/** Where the content of a block is in its file. Lines and columns count from 0. */
export interface Origin {
  line: number
  /** The column of the first line. */
  column: number
  /** The columns that were cut from the start of every line. */
  indent: number
}

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'

function quantity(value: number): string {
  let rest = value < 0 ? -value * 2 + 1 : value * 2
  let digits = ''
  for (; rest >= 32; rest >>= 5) digits += DIGITS[(rest & 31) | 32]
  return digits + DIGITS[rest]
}

/** Maps each character that is not white space, so that a map chained onto this one keeps its columns. */
function encode(content: string, origin: Origin): string {
  let [lastLine, lastColumn] = [0, 0]
  const lines = content.split('\n').map((text, index) => {
    if (text === '//') return '' // Padding.
    const line = origin.line + index
    const shift = origin.indent + (index === 0 ? origin.column : 0)
    const words: string[] = []
    let lastAt = 0
    for (const { 0: word, index: at } of text.matchAll(/\S+/g)) {
      const first = `${quantity(at - lastAt)}A${quantity(line - lastLine)}${quantity(at + shift - lastColumn)}`
      words.push(first + ',CAAC'.repeat(word.length - 1))
      lastAt = at + word.length - 1
      ;[lastLine, lastColumn] = [line, lastAt + shift]
    }
    return words.join(',')
  })
  return lines.slice(0, lines.findLastIndex(Boolean) + 1).join(';')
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
      return (mappings ??= encode(content, origin))
    },
    set mappings(value) {
      mappings = value
    },
    file: filename.replaceAll('\\', '/'),
    sourceRoot: sourceRoot.replaceAll('\\', '/'),
    sourcesContent: [source],
  }
}
