// One compilation of a template: its options on the wire, its callbacks, and its errors. The native call is the caller's.
import { NodeTypes, type RootNode } from './ast'
import type { Backend, Host } from './backend'
import type * as Records from './callbacks/records'
import type * as Sessions from './callbacks/session'
import type * as Vapor from './callbacks/vapor'
import { type ErrorHandlingOptions, type WireDiagnostic, report } from './errors'
import { pendingParse } from './lazy-root'
import { answerTagQuestion, EncodedOptions, Flag, withHost } from './options'
import { checkSource } from './parse'
import type { AssetUrlOptions, CompilerOptions, ParserOptions } from './types'

export interface Extras {
  ssr?: boolean
  vapor?: boolean
  /**
   * The options are `compileTemplate`'s own copy. Vapor's render function then takes the parameters that go with
   * `bindingMetadata`, even if there is none.
   */
  isOfComponent?: boolean
  assetUrls?: AssetUrlOptions
}

/** What the native side has to say beside the code. A diagnostic comes with whether it is an error. */
export interface Details {
  parsing: [boolean, WireDiagnostic][]
  later: [boolean, WireDiagnostic][]
  map: [mappings: string, names: string[]] | null
}

// Most compilations have no callbacks and start from text, so these load on first use.
let sessions: typeof Sessions | undefined
const loadSessions = (): typeof Sessions => (sessions ??= require('./callbacks/session'))
const loadVapor = (): typeof Vapor => require('./callbacks/vapor')
const loadRecords = (): typeof Records => require('./callbacks/records')

const isOfOptions = ([, diagnostic]: [boolean, WireDiagnostic]): boolean => diagnostic[2] === null

export class Compilation {
  readonly source: string
  readonly flags: number
  readonly json: string | undefined
  private readonly parserOptions: ParserOptions
  /** Transforms can put their own handlers on their context. */
  private handlers: ErrorHandlingOptions

  constructor(
    private readonly backend: Backend,
    input: string | RootNode,
    private readonly options: CompilerOptions,
    extras: Extras,
  ) {
    const isTree = (input as RootNode | null)?.type === NodeTypes.ROOT
    const source = isTree ? ((input as RootNode).source ?? '') : input
    checkSource(source)
    const ofFile = isTree ? pendingParse(input as RootNode) : undefined
    this.source = source
    this.parserOptions = ofFile ?? options
    this.handlers = options

    const version = backend.vueVersion(options.vueVersion ?? ofFile?.vueVersion, options.filename)
    const bugForBug = options.bugForBug ?? ofFile?.bugForBug
    const encoded = new EncodedOptions(backend.isProduction, version, bugForBug).addParserOptions(this.parserOptions)
    if (ofFile) {
      // Only the syntax that the compilation's own options allow, and their refusals, still count.
      const own = new EncodedOptions(false).addParserOptions(options).flags
      encoded.flags = (encoded.flags & ~Flag.PrefixIdentifiers) | (own & Flag.Jsx) | Flag.TemplateOfFile
    } else if (isTree) {
      encoded.set('tree', loadRecords().recordsOfTree(input as RootNode, backend))
    }
    encoded.addCompilerOptions(options, extras.ssr ?? false)
    if (extras.vapor) encoded.flags |= Flag.Vapor
    if (extras.vapor && !extras.ssr) {
      if (extras.isOfComponent) encoded.flags |= Flag.AssumesBindings
      // Only the official compiler for Vapor takes a `slotted` that is given as undefined for false.
      const isUnslotted = options.scopeId && 'slotted' in options && !options.slotted
      if (isUnslotted && version && backend.hasVapor(version)) encoded.flags |= Flag.NotSlotted
    }
    if (extras.assetUrls) encoded.addAssetUrls(extras.assetUrls)
    this.flags = encoded.flags
    this.json = encoded.json
  }

  /** Makes the native call, with a host if the options have callbacks. */
  run(call: (host?: Host) => string): string {
    const { backend, source, options, parserOptions, flags } = this
    if (flags & Flag.NodeTransforms || options.directiveTransforms) {
      const hooked = (flags & (Flag.Vapor | Flag.Ssr)) === Flag.Vapor ? loadVapor().forVapor(backend, options) : options
      const session = new (loadSessions().Session)(backend, source, hooked, parserOptions, flags)
      this.handlers = session.context
      return session.run(call)
    }
    if (flags & (Flag.TagQuestions | Flag.CustomElementsAfterParsing))
      return withHost(question => answerTagQuestion(question as string, parserOptions, options), call)
    return call()
  }

  report({ parsing, later }: Details): void {
    // Errors in the options have no place, and come first.
    const inTemplate = later.filter(entry => !isOfOptions(entry))
    report([...later.filter(isOfOptions), ...parsing], this.source, this.options)
    report(inTemplate, this.source, this.handlers)
  }
}
