import { type WireDiagnostic, toPosition } from '../diagnostic'
import { isLeftOut } from '../optimize'
import type { SourceLocation } from './ast'

export type { WireDiagnostic }

/** An error in a template. */
export interface CompilerError extends SyntaxError {
  /** The official compiler's number for the error, if it has one. */
  code?: any
  loc?: SourceLocation
}

/** One that the compiler has made. The official type requires `code`, which is `undefined` if there is none. */
export interface ReportedError extends CompilerError {
  code: any
}

export function toCompilerError([message, code, start, end]: WireDiagnostic, source: string): ReportedError {
  const loc =
    start && end
      ? { start: toPosition(start), end: toPosition(end), source: source.slice(start[0], end[0]) }
      : undefined
  return Object.assign(new SyntaxError(message), { code: code ?? undefined, loc })
}

/** Makes an error for `context.onError`. Olivine's own messages are native, so `messages` should name the code. */
export function createCompilerError(
  code: number,
  loc?: SourceLocation,
  messages?: Record<number, string>,
  detail = '',
): ReportedError {
  return Object.assign(new SyntaxError((messages?.[code] ?? `Template error ${code}. `) + detail), { code, loc })
}

export interface ErrorHandlingOptions {
  /** Gets each error. By default, the first one is thrown. */
  onError?(error: CompilerError): void
  /** Gets each warning. By default, they are printed except in production. */
  onWarn?(warning: CompilerError): void
}

export function throwError(error: CompilerError): never {
  throw error
}

export function printWarning(warning: CompilerError): void {
  console.warn(`[olivine] ${warning.message}`)
}

/** Hands diagnostics, each with whether it is an error, to their handlers. */
export function report(diagnostics: [boolean, WireDiagnostic][], source: string, handlers: ErrorHandlingOptions): void {
  for (const [isError, diagnostic] of diagnostics) {
    if (isLeftOut(diagnostic[1], diagnostic[0])) continue
    const handle = isError ? (handlers.onError ?? throwError) : (handlers.onWarn ?? printWarning)
    handle(toCompilerError(diagnostic, source))
  }
}
