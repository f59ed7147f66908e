// The switch that turns fixes off. Their names are known only natively, in `crates/olivine_base/src/fix`.

export interface BugForBugOption {
  /**
   * Write the official compiler's code even where it is wrong: everywhere, or for the fixes of these names.
   * By default it is the variable `OLIVINE_BUG_FOR_BUG`.
   */
  bugForBug?: boolean | readonly string[]
}

const suffixFor = (names: string): string => names && ` bug-for-bug=${names.replaceAll('\n', ' ')}`

/** Reading the environment is slow, so it is read once. A browser has none. */
let ofVariable: string | undefined

/** The name of the native target for a version of Vue and the option `bugForBug`. See `Target::parse`. */
export function targetName(version: string, bugForBug: unknown): string {
  if (bugForBug == null) return version + (ofVariable ??= suffixFor(globalThis.process?.env?.OLIVINE_BUG_FOR_BUG ?? ''))
  if (typeof bugForBug === 'boolean') return version + suffixFor(bugForBug ? 'all' : '')
  if (Array.isArray(bugForBug)) return version + suffixFor(bugForBug.join())
  throw new TypeError('The option `bugForBug` must be true, false, or an array of the names of fixes.')
}
