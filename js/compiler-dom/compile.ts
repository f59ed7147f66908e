import { Reply } from '../reply'
import { createSimpleExpression, NodeTypes, type RootNode } from './ast'
import type { Backend } from './backend'
import type * as Records from './callbacks/records'
import type * as Sessions from './callbacks/session'
import { type ErrorHandlingOptions, type Fault, report } from './errors'
import { helperSymbol } from './helpers'
import { lazyRoot, pendingParse } from './lazy-root'
import { answerTagQuestion, EncodedOptions, Flag, withHost } from './options'
import { checkSource, parseWith } from './parse'
import type { AssetUrlOptions, CodegenResult, CompilerOptions, ParserOptions } from './types'

export interface Extras {
  ssr?: boolean
  assetUrls?: AssetUrlOptions
}

interface Details {
  parsing: [boolean, Fault][]
  later: [boolean, Fault][]
  map: [mappings: string, names: string[]] | null
}

type Summary = [helpers: string[], components: string[], directives: string[], imports: [string, string][]]

// Most compilations have no callbacks and start from text, so these load on first use.
let sessions: typeof Sessions | undefined
const loadSessions = (): typeof Sessions => (sessions ??= require('./callbacks/session'))
const loadRecords = (): typeof Records => require('./callbacks/records')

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
  const options = Object.assign({}, given)
  const isTree = (input as RootNode | null)?.type === NodeTypes.ROOT
  const source = isTree ? ((input as RootNode).source ?? '') : input
  checkSource(source)
  const ofFile = isTree ? pendingParse(input as RootNode) : undefined
  const parserOptions = ofFile ?? options

  const encoded = new EncodedOptions(backend.isProduction).addParserOptions(parserOptions)
  if (ofFile) {
    // Only the syntax that the compilation's own options allow, and their refusals, still count.
    const own = new EncodedOptions(false).addParserOptions(options).flags
    encoded.flags = (encoded.flags & ~Flag.PrefixIdentifiers) | (own & Flag.Jsx) | Flag.TemplateOfFile
  } else if (isTree) {
    encoded.set('tree', loadRecords().recordsOfTree(input as RootNode, backend))
  }
  encoded.addCompilerOptions(options, extras.ssr ?? false)
  if (extras.assetUrls) encoded.addAssetUrls(extras.assetUrls)
  const { flags, json } = encoded

  let reply: string
  let handlers: ErrorHandlingOptions = options
  // Callbacks must not run again when the result's tree is read, so their summary is fetched now.
  if (flags & Flag.NodeTransforms || options.directiveTransforms) {
    const session = new (loadSessions().Session)(backend, source, options, parserOptions, flags)
    reply = session.run(host => backend.templateCompile(source, flags | Flag.Summary, json, host))
    handlers = session.context
  } else if (flags & (Flag.TagQuestions | Flag.CustomElementsAfterParsing)) {
    const answer = (question: number | string): string => answerTagQuestion(question as string, parserOptions, options)
    reply = withHost(answer, host => backend.templateCompile(source, flags | Flag.Summary, json, host))
  } else {
    reply = backend.templateCompile(source, flags, json)
  }

  const fields = new Reply(reply)
  const sentSummary = fields.text()
  const ast = lazyRoot(source, () => {
    const summary = sentSummary || new Reply(backend.templateCompile(source, flags | Flag.Summary, json)).text()
    return summarized(isTree ? (input as RootNode) : reparse(backend, source, options), JSON.parse(summary))
  })
  const details = fields.json<Details>()
  const result: CodegenResult = { ast, code: fields.code, preamble: fields.text(), map: undefined }
  if (!details) return result

  const { parsing, later, map } = details
  // Faults in the options have no place, and come first.
  const isOfOptions = ([, fault]: Details['later'][number]): boolean => fault[2] === null
  report([...later.filter(isOfOptions), ...parsing], source, options)
  report(
    later.filter(entry => !isOfOptions(entry)),
    source,
    handlers,
  )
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
