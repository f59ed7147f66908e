import { lazily } from '../lazy'
import { Reply } from '../reply'
import { createSimpleExpression, type RootNode } from './ast'
import type { Backend } from './backend'
import { Compilation, type Details, type Extras } from './compilation'
import { helperSymbol } from './helpers'
import { Flag } from './options'
import { parseWith } from './parse'
import type { CodegenResult, CompilerOptions, ParserOptions } from './types'

type Summary = [helpers: string[], components: string[], directives: string[], imports: [string, string][]]

const NO_EXTRAS: Extras = {}
const ignore = (): void => {}

/** Compiles a template, or a tree, with the official options. */
export function compileWith(
  backend: Backend,
  input: string | RootNode,
  given: CompilerOptions,
  extras = NO_EXTRAS,
): CodegenResult {
  // The official compiler reads no inherited options. A copy is also quicker to read: see js/fixed-shape.ts.
  // Those of a component are a copy already.
  const options = extras.isOfComponent ? given : Object.assign({}, given)
  const compilation = new Compilation(backend, input, options, extras)
  const { source, flags, json } = compilation
  // Callbacks must not run again when the result's tree is read, so their summary is fetched now.
  const reply = compilation.run(host =>
    backend.templateCompile(source, host ? flags | Flag.Summary : flags, json, host),
  )

  const fields = new Reply(reply)
  const sentSummary = fields.text()
  const ast = lazily({} as RootNode, () => {
    const summary = sentSummary || new Reply(backend.templateCompile(source, flags | Flag.Summary, json)).text()
    return summarized(typeof input === 'string' ? reparse(backend, source, options) : input, JSON.parse(summary))
  })
  const details = fields.json<Details>()
  const result: CodegenResult = { ast, code: fields.code, preamble: fields.text(), map: undefined }
  const roots = fields.number()
  if (roots > 0) {
    result.multiRoot = roots > 1
    result.preamble ||= result.code.slice(0, fields.number())
  }
  if (!details) return result

  compilation.report(details)
  const { map } = details
  if (map)
    result.map = {
      version: 3,
      sources: [options.filename ?? 'template.vue.html'],
      names: map[1],
      mappings: map[0],
      sourcesContent: [source],
    }
  return result
}

const reparse = (backend: Backend, source: string, options: ParserOptions): RootNode =>
  parseWith(backend, source, { ...options, onError: ignore })

function summarized(root: RootNode, [helpers, components, directives, imports]: Summary): RootNode {
  const importItems = imports.map(([binding, path]) => ({ exp: createSimpleExpression(binding), path }))
  return { ...root, helpers: new Set(helpers.map(helperSymbol)), components, directives, imports: importItems }
}
