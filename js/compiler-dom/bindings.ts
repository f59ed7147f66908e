// `bindingMetadata` on its way to and from the native side.
import { type BindingMetadata, BindingTypes } from './types'

/** `crates/olivine_bridge/src/bindings.rs` has the same format. `types` has a digit for each name. */
type Wire = [names: string[], types: string, aliases: [local: string, prop: string][], isPlainScript: boolean]

/** A type's digit is its index here. The enum has the same order in Rust. */
const TYPES: string[] = Object.values(BindingTypes)
const ZERO = 48

export const encodeBindings = (bindings: BindingMetadata): string => JSON.stringify(toWire(bindings))

export function decodeBindings(json: string): BindingMetadata {
  const [names, types, aliases, isPlainScript]: Wire = JSON.parse(json)
  // Each file has other keys. An object that starts with no prototype is a table, and gets no hidden class for each.
  const bindings: BindingMetadata = Object.create(null)
  for (let at = 0; at < names.length; at++) bindings[names[at]] = TYPES[types.charCodeAt(at) - ZERO]
  if (aliases.length > 0) bindings.__propsAliases = Object.fromEntries(aliases)
  if (isPlainScript) Object.defineProperty(bindings, '__isScriptSetup', { value: false })
  return Object.setPrototypeOf(bindings, Object.prototype)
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
