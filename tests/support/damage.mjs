// What typing does to a file.

/** `source` cut short, or with one token removed. `random()` gives a number from 0 up to 1. */
export function damaged(source, random) {
  const tokens = source.match(/\w+|\s+|./gsu) ?? []
  const at = Math.floor(random() * tokens.length)
  tokens.splice(at, random() < 0.4 ? Infinity : 1)
  return tokens.join('')
}
