// Runs the node and directive transforms of one compilation, as the native compiler reaches each node.
import { numberField } from '../../request'
import { type DirectiveNode, type ElementNode, NodeTypes, type TemplateChildNode } from '../ast'
import type { Backend, Host } from '../backend'
import { helperName } from '../helpers'
import { answerTagQuestion, withHost } from '../options'
import type { CompilerOptions, NodeTransform, ParserOptions } from '../types'
import { Assets } from './assets'
import { Change } from './compiler'
import { Context } from './context'
import { expressionParser, type ParseExpression } from './expression-ast'
import type { HelperCounts } from './helper-counts'
import { MIRROR, Mirror } from './mirror'
import { NodeReply, type Part } from './node-reply'
import { Places } from './places'
import { expressionRecord, type LooseNode, Recorder, refuseEdit } from './records'

/** A node is named by one number: its handle, a free bit, and four bits of type. */
const enum Reference {
  Type = 15,
  /** In a signal: there are new assets. In a list of nodes: the node's head follows. */
  FreeBit = 16,
  HandleShift = 5,
}

/** The type of the signal to leave a node. Any other signal is a node to enter. */
const LEAVE = 15

/** The session whose callback is running. A callback may itself compile another template. */
let running: Session | undefined

interface Exit {
  mirror: Mirror
  /** The root that was current before the node was entered. */
  outerRoot: Mirror | undefined
  callbacks: (() => void)[]
}

export class Session {
  readonly context: Context
  /** Goes up whenever the native tree may have changed. */
  step = 0
  current: Mirror | undefined = undefined
  root: Mirror | undefined = undefined
  firstRoot: Mirror | undefined = undefined
  readonly places: Places
  readonly assets: Assets
  /** Set once a callback has read `context.helpers`. */
  helpers: HelperCounts | undefined = undefined
  /** The props in the lists that callbacks have edited. */
  writtenProps: Set<LooseNode> | undefined = undefined
  /** The mirrors that have a field which a callback could edit. */
  readonly watched: Mirror[] = []
  /** Those of them that the running callback has reached. */
  private readonly touched: Mirror[] = []
  private readonly mirrors: Mirror[] = []
  private readonly exits: Exit[] = []
  private readonly transforms: NodeTransform[]
  private readonly parseExpression: ParseExpression | undefined
  /** The mirrors of the nodes that callbacks made. */
  private adopted: Map<LooseNode, Mirror> | undefined = undefined

  constructor(
    readonly backend: Backend,
    readonly source: string,
    readonly options: CompilerOptions,
    private readonly parserOptions: ParserOptions,
    readonly flags: number,
  ) {
    this.context = new Context(this)
    this.places = new Places(source)
    this.assets = new Assets(this)
    this.transforms = options.nodeTransforms ?? []
    this.parseExpression =
      backend.babel && this.context.prefixIdentifiers ? expressionParser(backend.babel, options) : undefined
  }

  get isRunning(): boolean {
    return running === this
  }

  /** Makes the native call that compiles the template. */
  run<T>(compile: (host: Host) => T): T {
    const outer = running
    running = this // oxlint-disable-line no-this-alias
    let result: T
    try {
      result = withHost(message => this.answer(message), compile)
    } finally {
      running = outer
    }
    for (const mirror of this.watched) {
      const name = mirror.editedField()
      if (name)
        refuseEdit(
          `\`${name}\` of a node of type ${NodeTypes[mirror.type]} was changed through a kept reference, after that node had been compiled`,
        )
    }
    return result
  }

  private checkRunning(): void {
    if (!this.isRunning)
      throw new Error(
        'olivine fills in nodes when a transform reads them, so this one cannot be read after its transform has returned.',
      )
  }

  /** A part of a node, or of the context. */
  readText(part: Part, handle = this.firstRoot!.handle): string {
    this.checkRunning()
    return this.backend.templateRead((handle << 4) | part)
  }

  read(part: Part, handle?: number): NodeReply {
    return this.replyOf(this.readText(part, handle))
  }

  replyOf(text: string): NodeReply {
    return new NodeReply(text, this.places, this.parseExpression)
  }

  /** Asks for a change. */
  request(change: Change, fields: string): string {
    this.checkRunning()
    return this.backend.templateAccess(numberField(change) + fields)
  }

  private mirror(reference: number): Mirror {
    const handle = reference >> Reference.HandleShift
    return (this.mirrors[handle] ??= new Mirror(this, handle, reference & Reference.Type))
  }

  /** Reads a list of nodes. */
  nodesIn(reply: NodeReply): LooseNode[] {
    const nodes: LooseNode[] = []
    for (let count = reply.number(); count > 0; count--) {
      const reference = reply.number()
      const mirror = this.mirror(reference)
      if (reference & Reference.FreeBit) mirror.takeHead(reply)
      nodes.push(mirror.node)
    }
    return nodes
  }

  touch(mirror: Mirror): void {
    if (mirror.isTouched) return
    mirror.isTouched = true
    this.touched.push(mirror)
  }

  private answer(message: number | string): number | string {
    if (typeof message === 'number')
      return (message & Reference.Type) === LEAVE ? this.leave(message) : this.enter(message)
    return message[0] === 'v'
      ? this.transformDirective(this.replyOf(message.slice(1)))
      : answerTagQuestion(message, this.parserOptions, this.options)
  }

  private begin(mirror: Mirror, signal: number): void {
    this.step++
    this.current = mirror
    mirror.refresh()
    if (signal & Reference.FreeBit) this.assets.refresh()
    this.helpers?.refresh()
  }

  private end(): void {
    const { touched } = this
    if (touched.length) this.flush()
    while (touched.length) touched.pop()!.isTouched = false
    this.assets.flush()
    this.helpers?.flush()
  }

  private enter(signal: number): number {
    const mirror = this.mirror(signal)
    const outerRoot = this.root
    let callbacks: (() => void)[] | undefined
    if (mirror.type === NodeTypes.ROOT) {
      this.firstRoot ??= mirror
      this.root = mirror
      this.assets.enterRoot()
      callbacks = []
    }
    this.begin(mirror, signal)
    for (const transform of this.transforms) {
      const onExit = transform(this.current!.node as TemplateChildNode, this.context)
      if (Array.isArray(onExit)) (callbacks ??= []).push(...onExit)
      else if (onExit) (callbacks ??= []).push(onExit)
      if (!this.current) break
    }
    this.end()
    if (!callbacks || !this.current) return 0
    this.exits.push({ mirror: this.current, outerRoot, callbacks })
    return 1
  }

  private leave(signal: number): number {
    const { mirror, outerRoot, callbacks } = this.exits.pop()!
    // A root is left even if no transform has asked for that, and then nothing can have been edited.
    if (callbacks.length) this.begin(mirror, signal)
    else if (signal & Reference.FreeBit) this.assets.refresh()
    for (const callback of callbacks.reverse()) callback()
    this.end()
    if (mirror.type === NodeTypes.ROOT) this.assets.leaveRoot()
    this.root = outerRoot ?? this.firstRoot
    return 0
  }

  private transformDirective(request: NodeReply): string {
    const signal = request.number()
    const directive = request.prop() as DirectiveNode
    this.begin(this.mirror(signal), signal)
    const transform = this.options.directiveTransforms![directive.name]!
    const {
      props,
      needRuntime,
      ssrTagParts = [],
    } = transform(directive, this.current!.node as ElementNode, this.context)
    this.end()
    const { backend } = this
    return JSON.stringify({
      props: props.map(({ key, value }) => [key, value].map(part => expressionRecord(part, backend))),
      runtime: typeof needRuntime === 'symbol' ? helperName(needRuntime, backend) : needRuntime ? '' : undefined,
      tagParts: ssrTagParts.map(part =>
        typeof part === 'string' ? { text: part, isStatic: true, constType: 3 } : expressionRecord(part, backend),
      ),
    })
  }

  private mirrorOf(node: LooseNode): Mirror | undefined {
    const mirror: Mirror | undefined = (node as any)?.[MIRROR] ?? this.adopted?.get(node)
    return mirror && this.mirrors[mirror.handle] === mirror ? mirror : undefined
  }

  /** Sends the edits that the running callback has made so far, and `extra` if it is a new node. */
  flush(extra?: LooseNode): void {
    let recorder: Recorder | undefined
    for (const mirror of this.touched) if (mirror.editedField()) mirror.recordEdits((recorder ??= this.newRecorder()))
    if (extra) (recorder ??= this.newRecorder()).reference(extra)
    if (!recorder?.records.length) return
    const handles: number[] = JSON.parse(this.request(Change.Write, JSON.stringify(recorder.records)))
    for (const [index, node] of recorder.created) {
      const mirror = (this.mirrors[handles[index]] = new Mirror(this, handles[index], node.type, node))
      ;(this.adopted ??= new Map()).set(node, mirror)
      this.touch(mirror)
    }
  }

  private newRecorder(): Recorder {
    return new Recorder(this.backend, node => this.mirrorOf(node)?.handle)
  }

  replaceNode(node: LooseNode): void {
    this.flush(node)
    const mirror = this.mirrorOf(node)!
    if (this.request(Change.Replace, numberField(mirror.handle)) !== 'true')
      refuseEdit('replacing the root, a branch of a `v-if`, or a node that has been removed')
    this.step++
    this.current = mirror
  }

  removeNode(node?: LooseNode): void {
    this.flush()
    const mirror = node ? this.mirrorOf(node) : this.current
    if (!mirror || this.request(Change.Remove, numberField(mirror.handle)) !== 'true')
      refuseEdit('removing a node that is neither the current one nor its sibling')
    this.step++
    if (mirror === this.current) this.current = undefined
  }
}
