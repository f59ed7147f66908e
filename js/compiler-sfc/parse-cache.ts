import type { SFCParseOptions, SFCParseResult } from './types'

/** A map that forgets its least recently used entry when it has more than `max`. */
class RecentMap<V> extends Map<string, V> {
  max = 500

  override get(key: string): V | undefined {
    const value = super.get(key)
    if (value !== undefined && this.delete(key)) super.set(key, value)
    return value
  }

  override set(key: string, value: V): this {
    super.set(key, value)
    if (this.size > this.max) this.delete(this.keys().next().value!)
    return this
  }
}

/** Hosts parse a file several times, and rely on getting the same descriptor. */
export const parseCache: Map<string, SFCParseResult> & { max: number } = new RecentMap()

const functionIds = new WeakMap<object, number>()
let functionCount = 0

/** Two functions with the same text can still answer differently, so each counts as itself. */
function identifyFunction(_key: string, value: unknown): unknown {
  if (typeof value !== 'function') return value
  if (!functionIds.has(value)) functionIds.set(value, ++functionCount)
  return functionIds.get(value)
}

export function cacheKey(source: string, options: SFCParseOptions): string {
  const { filename, sourceMap, sourceRoot, pad, ignoreEmpty, templateParseOptions } = options
  const forTemplate = templateParseOptions && JSON.stringify(templateParseOptions, identifyFunction)
  return `${filename}\0${sourceMap}\0${sourceRoot}\0${pad}\0${ignoreEmpty}\0${forTemplate}\0${source}`
}
