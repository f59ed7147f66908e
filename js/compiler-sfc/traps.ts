// In development, traps are reported where people see them: in the bundler's log.
import { printWarning } from '../warn'

/** A trap in a file. It has no line if a preprocessor has made its place unknown. */
export interface Trap {
  name: string
  reason: string
  line?: number
  column?: number
}

/** Reading the environment is slow. Like the official compiler, this takes its flavour when it is loaded. */
const isProduction = process.env.NODE_ENV === 'production'

/** Whether to look for the traps of a file. Those of a dependency are not the user's to mend. */
export const wantsTraps = (filename: unknown, isProd: boolean | undefined): boolean =>
  !isProd && !isProduction && typeof filename === 'string' && !/(^|[\\/])node_modules[\\/]/.test(filename)

/** It grows with the mistakes that a user makes in one run of a development server. */
const reported = new Set<string>()

/** Prints those that are new. A file is compiled again for the server and after each edit, which may move its lines. */
export function reportTraps(filename: string, traps: Trap[]): void {
  const counts = new Map<string, number>()
  for (const { name, reason, line, column } of traps) {
    counts.set(reason, (counts.get(reason) ?? 0) + 1)
    const key = [filename, reason, counts.get(reason)].join('\0')
    if (reported.has(key)) continue
    reported.add(key)
    printWarning(`${filename}${line ? `:${line}:${column}` : ''}: ${reason} [${name}]`)
  }
}
