import { createRoot, NodeTypes, type RootNode } from './ast'
import type { Backend } from './backend'
import { type WireDiagnostic, report } from './errors'
import { EncodedOptions, withTagHost } from './options'
import type { ParserOptions } from './types'

/** The fields that the official nodes have even when they are empty, which JSON cannot say. */
const OPTIONAL_FIELDS: Partial<Record<NodeTypes, string[]>> = {
  [NodeTypes.ELEMENT]: ['codegenNode'],
  [NodeTypes.ATTRIBUTE]: ['value'],
  [NodeTypes.DIRECTIVE]: ['exp', 'arg'],
}

/** Completes nodes from the native side: each place gets the source that it covers. */
export function hydrate<T>(value: T, source: string): T {
  const node = value as Record<string, any>
  for (const key in node) {
    const field = node[key]
    if (typeof field !== 'object' || field === null) continue
    if (field.start) field.source = source.slice(field.start.offset, field.end.offset)
    else hydrate(field, source)
  }
  for (const key of OPTIONAL_FIELDS[node.type as NodeTypes] ?? []) node[key] ??= undefined
  if ('finalized' in node) for (const key of ['value', 'key', 'index']) node[key] ??= undefined
  return value
}

export function checkSource(source: unknown): asserts source is string {
  if (typeof source !== 'string')
    throw new TypeError(`A template must be a string, and this is ${source === null ? 'null' : typeof source}.`)
}

export function parseWith(backend: Backend, source: string, options: ParserOptions, extraFlags = 0): RootNode {
  checkSource(source)
  const { flags, json } = new EncodedOptions(
    backend.isProduction,
    backend.vueVersion(options.vueVersion),
    options.bugForBug,
  ).addParserOptions(options)
  const reply = withTagHost(options, flags, host => backend.templateParse(source, flags | extraFlags, json, host))
  const [tree, diagnostics]: [RootNode, [boolean, WireDiagnostic][]] = JSON.parse(reply)
  report(diagnostics, source, options)
  const { children, loc } = hydrate(tree, source)
  return { ...createRoot(children, source), loc }
}
