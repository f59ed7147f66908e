// Repeatable randomness for generated tests.

/** A function like `Math.random` that gives the same numbers for the same whole `seed`. */
export function seeded(seed) {
  let state = seed
  return () => {
    // A Weyl sequence through an integer hash, so that neighbouring seeds give unrelated numbers.
    let bits = (state = (state + 0x9e3779b9) | 0)
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad)
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32
  }
}
