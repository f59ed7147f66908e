import { optionsKey } from '../options-key'
import { numberField } from '../request'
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

/** Its `any` lets it pass for the cache of each official release. */
type ParseCache = { max: number; get(key: string): SFCParseResult | undefined } & Map<string, any>

/** Hosts parse a file several times, and rely on getting the same descriptor. */
export const parseCache: ParseCache = new RecentMap()

/** The result of `parse`, from the cache if it is there. */
export function cached(source: string, options: SFCParseOptions, parse: () => SFCParseResult): SFCParseResult {
  const { filename, sourceMap, sourceRoot, pad, ignoreEmpty, vueVersion, templateParseOptions } = options
  const hasOthers = (sourceRoot ?? pad ?? ignoreEmpty ?? vueVersion ?? templateParseOptions) !== undefined
  const others = hasOthers ? optionsKey([sourceRoot, pad, ignoreEmpty, vueVersion, templateParseOptions]) : ''
  // Hashing the text is slow, so it is part of the key only if another text of its length is in the way.
  let key = `${numberField(source.length)}${sourceMap}${others}\0${filename}`
  let result = parseCache.get(key)
  if (result && result.descriptor.source !== source) result = parseCache.get((key += `\0${source}`))
  if (!result) parseCache.set(key, (result = parse()))
  return result
}
