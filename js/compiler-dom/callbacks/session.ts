// Runs the node and directive transforms of one compilation, as the native compiler reaches each node.
import { type DirectiveNode, type ElementNode, NodeTypes, type TemplateChildNode } from '../ast'
import type { Backend, Host } from '../backend'
import { helperName } from '../helpers'
import { answerTagQuestion, withHost } from '../options'
import { hydrate } from '../parse'
import type { CompilerOptions, ParserOptions } from '../types'
import { Context } from './context'
import { MIRROR, Mirror } from './mirror'
import { expressionRecord, type LooseNode, Recorder, refuseEdit } from './records'

/** The signal to leave a node. Any other number is a node to enter: its handle, then four bits of type. */
const LEAVE = 15

/** The session whose callback is running. A callback may itself compile another template. */
let running: Session | undefined

interface Exit {
  mirror: Mirror
  root: Mirror | undefined
  callbacks: (() => void)[]
}

export class Session {
  readonly context: Context
  /** Goes up whenever the native tree may have changed. */
  step = 0
  current: Mirror | undefined = undefined
  root: Mirror | undefined = undefined
  firstRoot: Mirror | undefined = undefined
  /** The mirrors that the running callback has read, and all that ever have been. */
  readonly touched = new Set<Mirror>()
  readonly fetched: Mirror[] = []
  private readonly mirrors: Mirror[] = []
  private readonly exits: Exit[] = []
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
    for (const mirror of this.fetched) {
      const [name] = mirror.editedFields()
      if (name)
        refuseEdit(
          `\`${name}\` of a node of type ${NodeTypes[mirror.type]} was changed through a kept reference, after that node had been compiled`,
        )
    }
    return result
  }

  request(request: unknown): string {
    if (!this.isRunning)
      throw new Error(
        'olivine fills in nodes when a transform reads them, so this one cannot be read after its transform has returned.',
      )
    return this.backend.templateAccess(JSON.stringify(request))
  }

  access(request: unknown): any {
    return JSON.parse(this.request(request))
  }

  mirror(reference: number): Mirror {
    return (this.mirrors[reference >> 4] ??= new Mirror(this, reference >> 4, reference & 15))
  }

  private answer(message: number | string): number | string {
    if (typeof message === 'number') return message === LEAVE ? this.leave() : this.enter(this.mirror(message))
    return message[0] === '['
      ? this.transformDirective(...(JSON.parse(message) as [DirectiveNode, number, number]))
      : answerTagQuestion(message, this.parserOptions, this.options)
  }

  private begin(mirror: Mirror): void {
    this.step++
    this.current = mirror
    mirror.refresh()
    this.context.refreshAssets()
  }

  private end(): void {
    if (this.touched.size) {
      this.flush()
      this.touched.clear()
    }
    this.context.flushAssets()
  }

  private enter(mirror: Mirror): number {
    // The walk comes back from a root of the server's slots unannounced, so those are always left.
    const outerRoot = this.root
    const isRoot = mirror.type === NodeTypes.ROOT
    if (isRoot) this.firstRoot ??= mirror
    if (isRoot) this.root = mirror
    let callbacks: (() => void)[] | undefined = isRoot && outerRoot ? [() => (this.root = outerRoot)] : undefined
    this.begin(mirror)
    for (const transform of this.options.nodeTransforms!) {
      const onExit = transform(this.current!.node as TemplateChildNode, this.context)
      if (onExit) (callbacks ??= []).push(...[onExit].flat())
      if (!this.current) break
    }
    this.end()
    if (!callbacks || !this.current) return 0
    this.exits.push({ mirror: this.current, root: this.root, callbacks })
    return 1
  }

  private leave(): number {
    const { mirror, root, callbacks } = this.exits.pop()!
    this.root = root
    this.begin(mirror)
    for (const callback of callbacks.reverse()) callback()
    this.end()
    return 0
  }

  private transformDirective(directive: DirectiveNode, owner: number, root: number): string {
    this.root = this.mirror(root)
    this.begin(this.mirror(owner))
    const transform = this.options.directiveTransforms![directive.name]!
    const {
      props,
      needRuntime,
      ssrTagParts = [],
    } = transform(hydrate(directive, this.source), this.current!.node as ElementNode, this.context)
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
    const recorder = new Recorder(this.backend, node => this.mirrorOf(node)?.handle)
    for (const mirror of this.touched) mirror.recordEdits(recorder)
    if (extra) recorder.reference(extra)
    if (!recorder.records.length) return
    const handles: number[] = this.access({ write: recorder.records })
    for (const [index, node] of recorder.created) {
      const mirror = (this.mirrors[handles[index]] = new Mirror(this, handles[index], node.type, node))
      ;(this.adopted ??= new Map()).set(node, mirror)
      this.touched.add(mirror)
    }
  }

  replaceNode(node: LooseNode): void {
    this.flush(node)
    const mirror = this.mirrorOf(node)!
    if (!this.access({ replace: mirror.handle }))
      refuseEdit('replacing the root, a branch of a `v-if`, or a node that has been removed')
    this.step++
    this.current = mirror
  }

  removeNode(node?: LooseNode): void {
    this.flush()
    const mirror = node ? this.mirrorOf(node) : this.current
    if (!mirror || !this.access({ remove: mirror.handle }))
      refuseEdit('removing a node that is neither the current one nor its sibling')
    this.step++
    if (mirror === this.current) this.current = undefined
  }
}
