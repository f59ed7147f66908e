// Types that depend on inference. The native side reports each as an error, the project's TypeScript is asked,
// and the component is compiled again with the answer.
import type { Answer } from './answer'
import type { Question } from './ask'

/** The code of the error whose place is a type that needs the checker. */
export const NEEDS_CHECKER = 1123

let checker: typeof import('./ask') | undefined

/** The answers so far for one component. */
export class CheckedTypes {
  readonly #answers = new Map<string, Answer>()
  /** Why TypeScript was of no help, as sentences to add to the error. */
  excuse = ''

  constructor(private readonly question: Question) {}

  /** Asks about the type between two offsets of the source. Returns whether to compile again. */
  add(start: number, end: number): boolean {
    const text = this.question.source.slice(start, end)
    if (this.#answers.has(text)) return false
    checker ??= require('./ask') as typeof import('./ask')
    try {
      const answer = checker.ask(this.question, text)
      if (answer) this.#answers.set(text, answer)
      return answer !== undefined
    } catch (error) {
      this.excuse = ` The project's TypeScript was asked. ${(error as Error).message}`
      return false
    }
  }

  /** The value of the native option `checkedTypes`. */
  encode(): string {
    return JSON.stringify(Object.fromEntries(this.#answers))
  }
}

export function forgetCheckedFile(filename: string): void {
  checker?.forget(filename)
}
