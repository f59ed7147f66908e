/**
 * A copy of `options` that has the same hidden class as the last one with these keys.
 *
 * Callers spread their options together, which gives each object a class of its own, and then each look-up
 * costs V8 a trip to its runtime. An object that may inherit options is not copied, since it would lose them.
 */
export function inFixedShape<Options extends object>(options: Options): Options {
  return Object.getPrototypeOf(options) === Object.prototype ? Object.assign({}, options) : options
}
