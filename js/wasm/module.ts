// The compiled module, and the instance of it that is in use.
//
// WebAssembly can neither grow its call stack nor unwind it. A call that overflows it, runs out of memory or
// panics leaves its instance half changed, so the next call gets a new one.
import type * as Bindings from './bindings'
import type { Instance } from './bindings'
import { type FileSystem, neverThrowing } from './files'

/** An instance's memory never shrinks, so one that a huge file has swollen is let go. */
const MOST_KEPT_BYTES = 256 << 20

interface Running {
  instance: Instance
  memory: WebAssembly.Memory
}

function explain(trap: Error): string {
  // V8 and JavaScriptCore throw a RangeError, and Firefox an InternalError.
  if (/call stack|recursion/i.test(trap.message)) {
    return 'The source nests deeper than the limit of the WebAssembly call stack.'
  }
  // Rust stops like this, with no message, when it cannot allocate.
  if (/unreachable/i.test(trap.message)) return 'The source needs more than the limit of WebAssembly memory.'
  return `Olivine failed on this source, which is a bug: ${trap.message}`
}

function throwError(reason: string): never {
  throw new Error(reason)
}

export class Module {
  /** One for each level of compilations that callbacks start, so that a trap spoils only its own. */
  private readonly running: (Running | undefined)[]
  private depth = 0
  /** Whether it is the whole compiler, and not that for templates alone. */
  readonly hasComponents: boolean

  constructor(
    private readonly compiled: WebAssembly.Module,
    private readonly files: FileSystem | undefined,
  ) {
    this.hasComponents = WebAssembly.Module.exports(compiled).some(({ name }) => name === 'compileSfc')
    if (!this.hasComponents) this.files = undefined
    this.running = [this.start()]
  }

  private start(): Running {
    // Loaded late, so that a package built without WebAssembly can say so in `init`.
    const bindings = require('./bindings') as typeof Bindings
    const instance = this.hasComponents ? bindings.createBindings() : bindings.createTemplateBindings()
    const { memory } = instance.initSync({ module: this.compiled })
    if (this.files) instance.useFiles(neverThrowing(this.files))
    return { instance, memory }
  }

  /** Makes one call. If it cannot finish, `refuse` gets the reason and gives the result. */
  call<T>(work: (instance: Instance) => T, refuse: (reason: string) => T = throwError): T {
    const { instance, memory } = (this.running[this.depth] ??= this.start())
    const level = this.depth++
    try {
      return work(instance)
    } catch (thrown) {
      return refuse(this.recover(thrown, level))
    } finally {
      this.depth = level
      if (memory.buffer.byteLength > MOST_KEPT_BYTES) this.running[level] = undefined
    }
  }

  /** Makes a call from a callback, into the compilation that is waiting for it. */
  callBack<T>(work: (instance: Instance) => T): T {
    const level = this.depth - 1
    const { instance } = this.running[level] ?? throwError('The compilation of this template has failed.')
    try {
      return work(instance)
    } catch (thrown) {
      return throwError(this.recover(thrown, level))
    }
  }

  invalidateTypeCache(path: string): void {
    if (this.hasComponents) for (const running of this.running) running?.instance.invalidateTypeCache(path)
  }

  /** Drops an instance that has trapped, and gives the reason. A string is Rust's own `Err`, and no trap. */
  private recover(thrown: unknown, level: number): string {
    if (typeof thrown === 'string') throw new Error(thrown)
    this.running[level] = undefined
    return explain(thrown as Error)
  }
}
