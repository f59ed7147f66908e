// Finds the code that a place in a Vue 3 source became, through the source map.
import { Text } from '@codemirror/state'
import { type RawSourceMap, SourceMapConsumer } from 'source-map-js'
import type { Link, Range } from './types'

/** The generated code from one mapping up to the next. */
interface Segment extends Range {
  origin: number
  /** Where the next mapping points. In a template, that is the end of what this segment came from. */
  nextOrigin: number
}

function segmentsOf(map: object, source: Text, code: Text): Segment[] {
  const offset = (text: Text, line: number, column: number): number =>
    Math.min(text.line(line).from + column, text.length)
  const segments: Segment[] = []
  new SourceMapConsumer(map as RawSourceMap).eachMapping(mapping => {
    // JavaScript has line breaks that the editor does not know.
    if (mapping.generatedLine > code.lines || mapping.originalLine! > source.lines) return
    const from = offset(code, mapping.generatedLine, mapping.generatedColumn)
    const origin = offset(source, mapping.originalLine!, mapping.originalColumn!)
    const previous = segments.at(-1)
    if (previous) Object.assign(previous, { to: Math.min(previous.to, from), nextOrigin: origin })
    segments.push({ from, to: code.lineAt(from).to, origin, nextOrigin: origin })
  })
  return segments.filter(({ from, to }) => from < to)
}

/** The places of the nodes of `tree` that hold `offset`, innermost first. */
function placesAround(tree: unknown, offset: number): Range[] {
  if (typeof tree !== 'object' || tree === null) return []
  const { loc, children, props, arg, exp, value, content } = tree as Record<string, any>
  if (offset < loc.start.offset || offset > loc.end.offset) return []
  const inner = [children, props, arg, exp, value, content].flat().flatMap(part => placesAround(part, offset))
  return [...inner, { from: loc.start.offset, to: loc.end.offset }].sort((a, b) => a.to - a.from - (b.to - b.from))
}

/** `nodes` are the top nodes of the template. Outside them, as in a script, a link is for a whole line. */
export function linker(
  map: object | undefined,
  sourceText: string,
  codeText: string,
  nodes: unknown[],
): (offset: number) => Link | undefined {
  const source = Text.of(sourceText.split('\n'))
  const segments = map ? segmentsOf(map, source, Text.of(codeText.split('\n'))) : []
  return offset => {
    const places = nodes.flatMap(node => placesAround(node, offset))
    for (const place of places) {
      const generated = segments.filter(
        ({ origin, nextOrigin }) => place.from <= origin && origin < nextOrigin && nextOrigin <= place.to,
      )
      if (generated.length > 0) return { source: place, generated }
    }
    if (places.length > 0) return undefined
    const { from, to, text } = source.lineAt(offset)
    // The tags of blocks become no code, although a mapping can end on their line.
    const generated = /^<\/?(script|template|style)\b[^>]*>$/.test(text)
      ? []
      : segments.filter(({ origin }) => from <= origin && origin < to)
    return generated.length > 0 ? { source: { from, to }, generated } : undefined
  }
}
