// Which fixes a difference comes from.
import { addon } from '../addon'

export interface Fix {
  name: string
  /** What the official code does. */
  official: string
}

export const FIXES: Fix[] = JSON.parse((addon as { describeFixes(): string }).describeFixes())

const turnedOff = (process.env.OLIVINE_BUG_FOR_BUG ?? '').split(',').map(name => name.trim())
const turnedOn = turnedOff.includes('all') ? [] : FIXES.map(fix => fix.name).filter(name => !turnedOff.includes(name))

/** The fixes among `names` that change a result. `changes` compiles with those that it is given turned off too. */
export function fixesBehind(changes: (bugForBug: string[]) => boolean, names = turnedOn): string[] {
  if (names.length === 0 || !changes([...turnedOff, ...names])) return []
  if (names.length === 1) return names
  const half = names.length >> 1
  const found = [names.slice(0, half), names.slice(half)].flatMap(some => fixesBehind(changes, some))
  // Where each of two fixes would do alone, one shows only once the other is off.
  const withoutFirstHalf = (bugForBug: string[]): boolean => changes([...bugForBug, ...names.slice(0, half)])
  return found.length > 0 ? found : fixesBehind(withoutFirstHalf, names.slice(half))
}
