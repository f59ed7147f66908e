// `bindingMetadata` on its way to and from the native side. Hosts take it from `compileScript` and hand it to
// `compileTemplate` unread, and an object with new keys for each file is costly in V8. So it stays JSON until it is read.
import { lazily, unreadJson } from '../lazy'
import type { BindingMetadata } from './types'

/** `crates/olivine_bridge/src/bindings.rs` has the same format. `types` holds each name, then its type. */
type Wire = [types: string[], aliases: [local: string, prop: string][], isPlainScript: boolean]

export const decodeBindings = (json: string): BindingMetadata => lazily({}, () => fromWire(JSON.parse(json)), json)

export const encodeBindings = (bindings: BindingMetadata): string => unreadJson(bindings) ?? JSON.stringify(toWire(bindings))

function fromWire([types, aliases, isPlainScript]: Wire): BindingMetadata {
  const entries: [string, any][] = []
  for (let at = 0; at < types.length; at += 2) entries.push([types[at], types[at + 1]])
  if (aliases.length > 0) entries.push(['__propsAliases', Object.fromEntries(aliases)])
  return Object.defineProperties(Object.fromEntries(entries), isPlainScript ? { __isScriptSetup: { value: false } } : {})
}

function toWire(bindings: BindingMetadata): Wire {
  const types: string[] = []
  for (const name in bindings) {
    const type = bindings[name]
    if (typeof type === 'string') types.push(name, type)
  }
  const aliases = Object.entries(bindings.__propsAliases ?? {}).filter(([local]) => bindings[local] === 'props-aliased')
  return [types, aliases, bindings.__isScriptSetup === false]
}
