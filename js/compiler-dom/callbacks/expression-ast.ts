// Gives expressions the official `ast`. Few transforms read it, so Babel only parses it when one does.
import type { Backend } from '../backend'
import type { CompilerOptions } from '../types'

/** How the text of an expression is read, which depends on its directive. */
export const enum Grammar {
  /** It has no `ast`. */
  None,
  Expression,
  Parameters,
  /** An expression, or statements if it has a semicolon. */
  Handler,
}

export type ParseExpression = (text: string, grammar: Grammar) => object | false

export function expressionParser(babel: NonNullable<Backend['babel']>, options: CompilerOptions): ParseExpression {
  return (text, grammar) => {
    const { parse, parseExpression } = babel()
    const settings = { plugins: [...(options.expressionPlugins ?? []), 'typescript'] } as Parameters<typeof parse>[1]
    // The official offsets count one character before the text.
    try {
      if (grammar === Grammar.Handler && text.includes(';')) return parse(` ${text} `, settings).program
      return parseExpression(grammar === Grammar.Parameters ? `(${text})=>{}` : `(${text})`, settings)
    } catch {
      return false
    }
  }
}

/** An expression whose `ast` is on its prototype until it is read, so that a copy of it parses nothing. */
export class Parsable {
  [field: string]: unknown
  readonly #parse: ParseExpression
  readonly #grammar: Grammar
  /** The text of a compound expression, as it was written. */
  readonly #written: string | undefined

  constructor(parse: ParseExpression, grammar: Grammar, written: string | undefined) {
    this.#parse = parse
    this.#grammar = grammar
    this.#written = written
  }

  get ast(): unknown {
    const text = this.#written ?? (this.content as string)
    return (this.ast = text.trim() ? this.#parse(text, this.#grammar) : undefined)
  }

  set ast(value: unknown) {
    Reflect.defineProperty(this, 'ast', { value, writable: true, enumerable: true, configurable: true })
  }
}
