// Runs `modules`, `directives` and the platform predicates when the native compiler asks for them.
import { Mirror } from './mirror'
import type { Host, WireElement, WireMessage } from './native'
import { TAG_PREDICATES } from './options'
import type { ASTElement, CompilerOptions, ModuleContext, Warn } from './types'

interface Request {
  kind: string
  id: number
  argument: any
  elements?: WireElement[]
}

const THROWN = '{"hasThrown":true}'

/** The callbacks of one compilation. */
export class Callbacks {
  readonly mirror = new Mirror()
  private readonly replies: string[] = []
  private readonly context: ModuleContext
  private messages: WireMessage[] = []
  private failure?: { exception: unknown }

  constructor(options: CompilerOptions) {
    const warn: Warn = (message, range, isTip) => {
      const msg = typeof message === 'string' ? message : String((message as { msg?: string }).msg)
      this.messages.push({ msg, start: range?.start, end: range?.end, isTip: Boolean(isTip) })
    }
    this.context = { ...options, warn }
  }

  /** An exception must not unwind through native code, so it waits here for `rethrow`. */
  readonly host: Host = request => {
    if (this.failure) return THROWN
    try {
      const reply = this.reply(JSON.parse(request))
      this.replies.push(reply)
      return reply
    } catch (exception) {
      this.failure = { exception }
      return THROWN
    }
  }

  rethrow(): void {
    if (this.failure) throw this.failure.exception
  }

  /** A host that repeats this one's replies, to compile the same template again without running callbacks twice. */
  replay(): Host {
    let next = 0
    return () => this.replies[next++]
  }

  private reply(request: Request): string {
    if (!request.elements) return JSON.stringify({ result: this.answer(request) })
    this.mirror.receive(request.elements)
    const result = this.run(request, this.mirror.at(request.id))
    const { created, edits } = this.mirror.takeEdits()
    if (result === undefined && edits.length === 0 && this.messages.length === 0) return ''
    const editsJson = edits.map(([id, field, json]) => `[${id},${JSON.stringify(field)},${json}]`)
    const rest = JSON.stringify({ created, result, messages: this.messages.splice(0) })
    return `{"edits":[${editsJson.join()}],${rest.slice(1)}`
  }

  private answer({ kind, argument }: Request): unknown {
    const { context } = this
    if (kind === 'mustUseProp') return Boolean(context.mustUseProp!(argument[0], argument[1] ?? undefined, argument[2]))
    const given = TAG_PREDICATES.filter(name => context[name])
    return Object.fromEntries(given.map(name => [name, context[name]!(argument) || false]))
  }

  private run({ kind, argument }: Request, element: ASTElement): unknown {
    const { context } = this
    const modules = context.modules ?? []
    switch (kind) {
      case 'preTransformNode':
      case 'transformNode': {
        const last = modules.reduce((current, module) => module[kind]?.(current, context) || current, element)
        return last === element ? undefined : this.mirror.idOf(last)
      }
      case 'postTransformNode':
        for (const module of modules) module.postTransformNode?.(element, context)
        return undefined
      case 'genData':
        return modules.reduce((data, module) => (module.genData ? data + module.genData(element) : data), '')
      case 'transformCode': {
        const code = modules.reduce(
          (code, module) => (module.transformCode ? module.transformCode(element, code) : code),
          argument,
        )
        return code === argument ? undefined : String(code)
      }
      case 'wrapData':
      case 'wrapListeners':
        return String(element[kind]!(argument))
      default: {
        const directive = element.directives![argument]
        const compile = context.directives![directive.name]
        return !compile || Boolean(compile(element, directive, context.warn))
      }
    }
  }
}
