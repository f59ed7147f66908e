/** Node's `console.log` looks past a proxy, but calls what it finds under this key. */
const FILL = Symbol.for('nodejs.util.inspect.custom')
const JSON_TEXT = Symbol('json')

type Pending = object & { [FILL]?: () => object; [JSON_TEXT]?: string }

function filled(target: Pending): object {
  const fill = target[FILL]
  if (fill) {
    Object.defineProperties(target, Object.getOwnPropertyDescriptors(fill()))
    delete target[JSON_TEXT]
    delete target[FILL]
  }
  return target
}

const handler: ProxyHandler<Pending> = {
  get: (target, key) => Reflect.get(key === JSON_TEXT ? target : filled(target), key),
  set: (target, key, value) => Reflect.set(filled(target), key, value),
  has: (target, key) => Reflect.has(filled(target), key),
  ownKeys: target => Reflect.ownKeys(filled(target)),
  getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(filled(target), key),
  defineProperty: (target, key, property) => Reflect.defineProperty(filled(target), key, property),
  deleteProperty: (target, key) => Reflect.deleteProperty(filled(target), key),
  preventExtensions: target => Reflect.preventExtensions(filled(target)),
}

/**
 * An object or array that starts as `empty` and gets its contents when something looks into it.
 * A getter would not do: hosts spread the results that hold these.
 */
export function lazily<T extends object>(empty: T, fill: () => T, json?: string): T {
  ;(empty as Pending)[FILL] = fill
  if (json !== undefined) (empty as Pending)[JSON_TEXT] = json
  return new Proxy<T>(empty, handler)
}

/** The `json` that `value` was given by `lazily`, unless something has looked into it and may have changed it. */
export const unreadJson = (value: Pending): string | undefined => value[JSON_TEXT]

export type AnyFunction = (...parameters: any[]) => any

/** Stands in for the function or class that `load` returns. */
export function standIn<T = AnyFunction>(load: () => any): T {
  let loaded: any
  const real = () => (loaded ??= load())
  const proxy: unknown = new Proxy(function () {}, {
    apply: (_, self, parameters) => Reflect.apply(real(), self, parameters),
    construct: (_, parameters, subclass) =>
      Reflect.construct(real(), parameters, subclass === proxy ? real() : subclass),
    // Interop code probes every export for these, which must not load it.
    get: (_, key) => (key === '__esModule' || key === 'then' ? undefined : real()[key]),
  })
  return proxy as T
}
