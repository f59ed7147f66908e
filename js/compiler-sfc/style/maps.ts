import type { RawSourceMap } from './types'

// Most builds ask for no style maps, so the library loads on first use.
const library = (): typeof import('source-map-js') => require('source-map-js')
const consumer = (map: RawSourceMap) => new (library().SourceMapConsumer)({ ...map, version: String(map.version) })

/** `map`, with the positions in its source `source` followed further back through `earlier`. */
export function chain(map: RawSourceMap, source: string, earlier: RawSourceMap): RawSourceMap {
  const generator = library().SourceMapGenerator.fromSourceMap(consumer(map))
  generator.applySourceMap(consumer(earlier), source)
  return generator.toJSON()
}

/** Where a line and column, both from 1, came from. */
export function origin(map: RawSourceMap, line: number, column: number): { line: number; column: number } | undefined {
  const found = consumer(map).originalPositionFor({ line, column: column - 1 })
  return found.source === null ? undefined : { line: found.line, column: found.column + 1 }
}
