// The context that transforms get.
import {
  createSimpleExpression,
  type ExpressionNode,
  type ImportItem,
  type JSChildNode,
  type ParentNode,
  type RootNode,
  type SimpleExpressionNode,
  type TemplateChildNode,
} from '../ast'
import { type CompilerError, printWarning, throwError } from '../errors'
import { helperName } from '../helpers'
import { Flag } from '../options'
import { hydrate } from '../parse'
import type { CompilerOptions, TransformContext } from '../types'
import { expressionRecord, refuseEdit } from './records'
import type { Session } from './session'

interface Assets {
  components: Set<string>
  directives: Set<string>
  imports: ImportItem[]
}

interface WireAssets {
  components: string[]
  directives: string[]
  imports: [string, string][]
}

/** The options that the context repeats, with the values that they have by default. */
const OPTIONS: CompilerOptions = {
  filename: '',
  hoistStatic: false,
  hmr: false,
  cacheHandlers: false,
  nodeTransforms: [],
  directiveTransforms: {},
  isCustomElement: () => false,
  expressionPlugins: [],
  scopeId: null,
  slotted: true,
  ssrCssVars: '',
  bindingMetadata: {},
  inline: false,
  isTS: false,
}

/** The parts of the official context that only mean something inside the official compiler. */
const INTERNALS = [
  'helpers',
  'hoists',
  'cached',
  'cache',
  'temps',
  'scopes',
  'inVOnce',
  'constantCache',
  'addIdentifiers',
  'removeIdentifiers',
]

export class Context implements TransformContext {
  onError: (error: CompilerError) => void
  onWarn: (warning: CompilerError) => void
  readonly #session: Session
  #assets: Assets | undefined
  /** The assets as they last agreed with the native side. */
  #agreed: WireAssets | undefined

  constructor(session: Session) {
    this.#session = session
    this.onError = session.options.onError ?? throwError
    this.onWarn = session.options.onWarn ?? printWarning
  }

  static {
    for (const [name, fallback] of Object.entries(OPTIONS)) {
      const get = function (this: Context): unknown {
        return this.#session.options[name as keyof CompilerOptions] ?? fallback
      }
      const set = (): never => refuseEdit(`setting \`context.${name}\``)
      Object.defineProperty(this.prototype, name, { get, set })
    }
    for (const name of INTERNALS) {
      const refuse = (): never => refuseEdit(`using \`context.${name}\``)
      Object.defineProperty(this.prototype, name, { get: refuse, set: refuse })
    }
  }

  get prefixIdentifiers(): boolean {
    return (this.#session.flags & (Flag.PrefixIdentifiers | Flag.Module | Flag.Ssr)) !== 0
  }

  get inSSR(): boolean {
    return (this.#session.flags & Flag.Ssr) !== 0
  }

  /** On the server, the vnode form of each slot is compiled under a root of its own. */
  get ssr(): boolean {
    return this.inSSR && this.#session.root === this.#session.firstRoot
  }

  get root(): RootNode {
    return this.#session.root!.node as RootNode
  }

  get currentNode(): RootNode | TemplateChildNode | null {
    return (this.#session.current?.node as TemplateChildNode) ?? null
  }

  #position(): { ancestors: number[]; index: number; variables: string[] } {
    return this.#session.access('position')
  }

  #ancestor(level: number): ParentNode | null {
    const reference = this.#position().ancestors[level]
    return reference === undefined ? null : (this.#session.mirror(reference).node as ParentNode)
  }

  get parent(): ParentNode | null {
    return this.#ancestor(0)
  }

  get grandParent(): ParentNode | null {
    return this.#ancestor(1)
  }

  get childIndex(): number {
    return this.#position().index
  }

  get identifiers(): Readonly<Record<string, number>> {
    const counts: Record<string, number> = Object.create(null)
    for (const name of this.#position().variables) counts[name] = (counts[name] ?? 0) + 1
    return Object.freeze(counts)
  }

  get components(): Set<string> {
    return this.#fetchedAssets().components
  }

  set components(names: Set<string>) {
    this.#fetchedAssets().components = names
  }

  get directives(): Set<string> {
    return this.#fetchedAssets().directives
  }

  set directives(names: Set<string>) {
    this.#fetchedAssets().directives = names
  }

  get imports(): ImportItem[] {
    return this.#fetchedAssets().imports
  }

  set imports(imports: ImportItem[]) {
    this.#fetchedAssets().imports = imports
  }

  // These are getters, so that they still work when a transform takes them out of the context.
  get helper(): TransformContext['helper'] {
    return name => (this.helperString(name), name)
  }

  get helperString(): TransformContext['helperString'] {
    return symbol => {
      const name = helperName(symbol, this.#session.backend)
      this.#session.access({ useHelper: name })
      return `_${name}`
    }
  }

  get removeHelper(): TransformContext['removeHelper'] {
    return symbol => this.#session.access({ releaseHelper: helperName(symbol, this.#session.backend) })
  }

  get replaceNode(): TransformContext['replaceNode'] {
    return node => this.#session.replaceNode(node)
  }

  get removeNode(): TransformContext['removeNode'] {
    return node => this.#session.removeNode(node)
  }

  get hoist(): TransformContext['hoist'] {
    return value => this.#rework('hoist', value) as SimpleExpressionNode
  }

  /** What `processExpression` does. */
  prefixExpression(node: ExpressionNode): ExpressionNode {
    return this.#rework('prefix', node)
  }

  #rework(how: 'hoist' | 'prefix', value: string | JSChildNode): ExpressionNode {
    const session = this.#session
    return hydrate(session.access({ [how]: expressionRecord(value, session.backend) }), session.source)
  }

  #fetchedAssets(): Assets {
    if (!this.#assets) {
      this.#assets = { components: new Set(), directives: new Set(), imports: [] }
      this.refreshAssets()
    }
    return this.#assets
  }

  /** Once the assets have been read, a callback may hold them, so they are kept up to date in place. */
  refreshAssets(): void {
    const assets = this.#assets
    if (!assets) return
    const fresh: WireAssets = this.#session.access('assets')
    for (const kind of ['components', 'directives'] as const) {
      assets[kind].clear()
      for (const name of fresh[kind]) assets[kind].add(name)
    }
    for (const [binding, path] of fresh.imports.slice(assets.imports.length))
      assets.imports.push({ exp: createSimpleExpression(binding), path })
    this.#agreed = fresh
  }

  /** Sends the edits to the assets. */
  flushAssets(): void {
    if (!this.#assets) return
    const { components, directives, imports } = this.#assets
    const session = this.#session
    const requests = [
      ['setComponents', [...components], this.#agreed?.components],
      ['setDirectives', [...directives], this.#agreed?.directives],
      [
        'setImports',
        imports.map(({ exp, path }) => [expressionRecord(exp, session.backend).text, path]),
        this.#agreed?.imports,
      ],
    ] as const
    for (const [request, value, agreed] of requests) {
      if (JSON.stringify(value) !== JSON.stringify(agreed)) session.access({ [request]: value })
    }
  }
}
