/** A place in a file. Lines and columns count from 1; offsets and columns are in UTF-16 units. */
export interface SfcPosition {
  offset: number
  line: number
  column: number
}

/** An error in a component. Its message starts with the file, the line and the column. */
export interface SfcDiagnostic extends SyntaxError {
  /** The number that the official compiler gives this error, if it has one. */
  code: number | undefined
  /** The message without the place. */
  reason: string
  filename: string
  loc: { start: SfcPosition; end: SfcPosition } | undefined
}

export type Place = [offset: number, line: number, column: number]

/** A diagnostic as the native side sends it. */
export type WireDiagnostic = [message: string, code: number | string | null, start: Place | null, end: Place | null]

export const toPosition = (place: Place): SfcPosition => ({ column: place[2], line: place[1], offset: place[0] })

export function toDiagnostic([reason, code, start, end]: WireDiagnostic, filename: string): SfcDiagnostic {
  const error = new SyntaxError(`${filename}${start ? `:${start[1]}:${start[2]}` : ''}: ${reason}`)
  const loc = start && end ? { start: toPosition(start), end: toPosition(end) } : undefined
  return Object.assign(error, { code: typeof code === 'number' ? code : undefined, reason, filename, loc })
}
