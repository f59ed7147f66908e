// Links the symbols of Vue's run-time helpers to their names.
import type { Backend } from './backend'

export const helperNameMap: Record<symbol, string> = {}

/** Names symbols for further exports of Vue, so that `context.helper` takes them. */
export function registerRuntimeHelpers(helpers: Record<symbol, string>): void {
  Object.assign(helperNameMap, helpers)
}

/**
 * The name of a helper. A transform may use the symbols of the official package, which in production have no
 * descriptions. If it does, it has loaded that package itself, and the names are read from there.
 */
export function helperName(symbol: symbol, backend: Backend): string {
  if (!(symbol in helperNameMap)) {
    const loaded = backend.loadedModules?.().filter(([file]) => /compiler-core[\\/]/.test(file)) ?? []
    const names = loaded.map(
      ([, exports]) => (exports as { helperNameMap?: typeof helperNameMap }).helperNameMap?.[symbol],
    )
    const name = names.find(Boolean) ?? symbol.description
    if (!name) throw new Error('A transform used a helper that has no name. Name it with registerRuntimeHelpers().')
    helperNameMap[symbol] = name
  }
  return helperNameMap[symbol]
}

const symbolsByName = new Map<string, symbol>()

/** The symbol for a helper's name. */
export function helperSymbol(name: string): symbol {
  let symbol = symbolsByName.get(name)
  if (!symbol) {
    symbolsByName.set(name, (symbol = Symbol.for(name)))
    helperNameMap[symbol] = name
  }
  return symbol
}
