// Values that are only worked out if something reads them. Hosts pass most of a result on, or drop it, unread.

/** Node's `console.log` looks past a proxy, but calls what it finds under this key. */
const FILL = Symbol.for('nodejs.util.inspect.custom')

type Pending = object & { [FILL]?: () => object }

function filled(target: Pending): object {
  const fill = target[FILL]
  if (fill) {
    Object.defineProperties(target, Object.getOwnPropertyDescriptors(fill()))
    delete target[FILL]
  }
  return target
}

const handler: ProxyHandler<Pending> = {
  get: (target, key) => Reflect.get(filled(target), key),
  set: (target, key, value) => Reflect.set(filled(target), key, value),
  has: (target, key) => Reflect.has(filled(target), key),
  ownKeys: target => Reflect.ownKeys(filled(target)),
  getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(filled(target), key),
  defineProperty: (target, key, property) => Reflect.defineProperty(filled(target), key, property),
  deleteProperty: (target, key) => Reflect.deleteProperty(filled(target), key),
  preventExtensions: target => Reflect.preventExtensions(filled(target)),
}

/**
 * An object that starts as `empty` and gets its contents when something looks into it. It stays unread in a result
 * that is spread. But it is a proxy, which `structuredClone` refuses: where that matters, use `lazyFields`.
 */
export function lazily<T extends object>(empty: T, fill: () => T): T {
  ;(empty as Pending)[FILL] = fill
  return new Proxy<T>(empty, handler)
}

/** What the getters of an object need, and the values of those that have been read or set. */
interface LazyState<Input> {
  input: Input
  values: Record<string, unknown> | undefined
}

export interface LazyFields<Input> {
  /** Gives `target` the fields, which are worked out from `input`. */
  addTo<T extends object>(target: T, input: Input): T
  /** The input of an object that has the fields, unless one of them has been read or set. */
  unreadInput(target: object): Input | undefined
}

/**
 * Fields that are plain data to whoever reads, copies, clones or freezes them. They are getters of the object
 * itself, and all objects share the functions, so that they also share a hidden class.
 */
export function lazyFields<Input>(fields: Record<string, (input: Input) => unknown>): LazyFields<Input> {
  const STATE = Symbol('lazy fields')
  type Target = { [STATE]: () => LazyState<Input> }
  const descriptors = Object.entries(fields).map(([name, compute]): [string, PropertyDescriptor] => [
    name,
    {
      enumerable: true,
      configurable: true,
      get(this: Target) {
        const state = this[STATE]()
        if (state.values && name in state.values) return state.values[name]
        const value = compute(state.input)
        return ((state.values ??= {})[name] = value)
      },
      set(this: Target, value: unknown) {
        if (Object.isFrozen(this)) throw new TypeError(`Cannot set \`${name}\` of a frozen object.`)
        ;(this[STATE]().values ??= {})[name] = value
      },
    },
  ])
  return {
    addTo(target, input) {
      const state: LazyState<Input> = { input, values: undefined }
      // Behind a function, it is out of reach of a deep freeze and of Vue's `reactive`.
      Object.defineProperty(target, STATE, { value: () => state })
      for (const [name, descriptor] of descriptors) Object.defineProperty(target, name, descriptor)
      return target
    },
    unreadInput(target) {
      const state = (target as Partial<Target>)[STATE]?.()
      return state?.values ? undefined : state?.input
    },
  }
}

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
