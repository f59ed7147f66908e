// `bindingMetadata` on its way to and from the native side. Hosts take it from `compileScript` and hand it to
// `compileTemplate` unread, and an object with new keys for each file is costly in V8. So it stays JSON until it is read.
import { lazily, unreadJson } from '../lazy'
import { type BindingMetadata, BindingTypes } from './types'

/** `crates/olivine_bridge/src/bindings.rs` has the same format. `types` has a digit for each name. */
type Wire = [names: string[], types: string, aliases: [local: string, prop: string][], isPlainScript: boolean]

/** A type's digit is its index here. The enum has the same order in Rust. */
const TYPES: string[] = Object.values(BindingTypes)

export const decodeBindings = (json: string): BindingMetadata => lazily({}, () => fromWire(JSON.parse(json)), json)

/** The same, for JSON that is not there yet. */
export const lazyBindings = (json: () => string): BindingMetadata => lazily({}, () => fromWire(JSON.parse(json())))

export const encodeBindings = (bindings: BindingMetadata): string =>
  unreadJson(bindings) ?? JSON.stringify(toWire(bindings))

function fromWire([names, types, aliases, isPlainScript]: Wire): BindingMetadata {
  const entries = names.map((name, at): [string, any] => [name, TYPES[Number(types[at])]])
  if (aliases.length > 0) entries.push(['__propsAliases', Object.fromEntries(aliases)])
  return Object.defineProperties(
    Object.fromEntries(entries),
    isPlainScript ? { __isScriptSetup: { value: false } } : {},
  )
}

function toWire(bindings: BindingMetadata): Wire {
  const names: string[] = []
  let types = ''
  for (const name in bindings) {
    const digit = TYPES.indexOf(bindings[name] as string)
    if (digit < 0) continue
    names.push(name)
    types += digit
  }
  const aliases = Object.entries(bindings.__propsAliases ?? {}).filter(([local]) => bindings[local] === 'props-aliased')
  return [names, types, aliases, bindings.__isScriptSetup === false]
}
