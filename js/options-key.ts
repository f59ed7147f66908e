const functionIds = new WeakMap<object, number>()
let functionCount = 0

function identify(_key: string, value: unknown): unknown {
  if (typeof value !== 'function') return value
  if (!functionIds.has(value)) functionIds.set(value, ++functionCount)
  return functionIds.get(value)
}

/** Options as the key of a cache. Functions count by identity: two with the same text can answer differently. */
export const optionsKey = (options: object): string => JSON.stringify(options, identify)
