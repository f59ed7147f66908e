// Which options each compiler has, and how they depend on each other.
import type { Options, State } from './state'

export const DESCRIPTIONS: Record<keyof Options, string> = {
  production: 'Compile as for a production build',
  module: 'Write an ES module, not the body of a function',
  prefixIdentifiers: 'Write _ctx.name, not a with block. Modules always do',
  hoistStatic: 'Make what never changes only once',
  cacheHandlers: 'Make each event handler only once. It needs prefixed identifiers',
  scopeId: 'Add the attribute of scoped styles. It needs a module',
  preserveWhitespace: 'Keep white space as it is written',
  stripTypes: 'Turn TypeScript into JavaScript',
  customElement: 'Keep the types of props in production',
  optimize: 'Find static trees',
  condense: 'Condense white space',
  comments: 'Keep HTML comments',
}

export function optionsFor({ kind, target }: State): (keyof Options)[] {
  if (target === 'vue2') return ['production', 'optimize', 'condense', 'comments']
  if (kind === 'component') return ['production', 'stripTypes', 'customElement']
  if (target === 'vapor') return ['production', 'preserveWhitespace']
  if (target === 'server') return ['production', 'module', 'scopeId', 'preserveWhitespace']
  return ['production', 'module', 'prefixIdentifiers', 'hoistStatic', 'cacheHandlers', 'preserveWhitespace']
}

/** The options that the others leave no choice about. */
export function forcedOptions({ module, prefixIdentifiers }: Options): Partial<Options> {
  if (module) return { prefixIdentifiers: true }
  return prefixIdentifiers ? { scopeId: false } : { scopeId: false, cacheHandlers: false }
}
