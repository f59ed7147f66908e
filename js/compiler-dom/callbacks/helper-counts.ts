import { numberField, textField } from '../../request'
import { helperName, helperSymbol } from '../helpers'
import { Change, type WaitingCompiler } from './compiler'
import { Part } from './node-reply'

/**
 * The context's `helpers`: how often each is used, in the order of the imports. A symbol of the official package
 * finds the entry for its name.
 */
export class HelperCounts extends Map<symbol, number> {
  readonly #session: WaitingCompiler
  #isEdited = false

  constructor(session: WaitingCompiler) {
    super()
    this.#session = session
    this.refresh()
  }

  #key(symbol: symbol): symbol {
    if (typeof symbol !== 'symbol' || super.has(symbol)) return symbol
    return helperSymbol(helperName(symbol, this.#session.backend))
  }

  override get(symbol: symbol): number | undefined {
    return super.get(this.#key(symbol))
  }

  override has(symbol: symbol): boolean {
    return super.has(this.#key(symbol))
  }

  override set(symbol: symbol, count: number): this {
    this.#isEdited = true
    return super.set(this.#key(symbol), count)
  }

  override delete(symbol: symbol): boolean {
    this.#isEdited = true
    return super.delete(this.#key(symbol))
  }

  override clear(): void {
    this.#isEdited = true
    super.clear()
  }

  /** Counts one use more, or one fewer. A helper that nothing uses loses its place. */
  count(symbol: symbol, change: 1 | -1): void {
    const key = this.#key(symbol)
    const count = (super.get(key) ?? 0) + change
    if (count > 0) super.set(key, count)
    else super.delete(key)
    this.#isEdited = true
  }

  /** Takes the native counts. A loop over the map goes on where it was, unless an entry has lost its place. */
  refresh(): void {
    const reply = this.#session.read(Part.Helpers)
    const fresh: [symbol, number][] = []
    for (let count = reply.number(); count > 0; count--) fresh.push([helperSymbol(reply.text()), reply.number()])
    if (this.size && [...this.keys()].some((key, index) => key !== fresh[index]?.[0])) super.clear()
    for (const [key, count] of fresh) super.set(key, count)
  }

  flush(): void {
    if (!this.#isEdited) return
    this.#isEdited = false
    let fields = ''
    this.forEach((count, key) => (fields += textField(helperName(key, this.#session.backend)) + numberField(count)))
    this.#session.request(Change.SetHelpers, fields)
  }
}
