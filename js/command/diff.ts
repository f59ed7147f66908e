const MOST_LINES = 3
const WIDTH = 110

/** The first lines in which two texts differ: `-` before the official ones, and `+` before Olivine's. */
export function shortDiff(official: string, olivine: string): { line: number; diff: string } {
  const [theirs, ours] = [official.split('\n'), olivine.split('\n')]
  let first = 0
  while (first < theirs.length && theirs[first] === ours[first]) first++
  let sameAtEnd = 0
  const most = Math.min(theirs.length, ours.length) - first
  while (sameAtEnd < most && theirs.at(-1 - sameAtEnd) === ours.at(-1 - sameAtEnd)) sameAtEnd++

  // Generated lines can be endless, so the first one is shown from just before its difference.
  let column = 0
  while (column < (theirs[first]?.length ?? 0) && theirs[first][column] === ours[first]?.[column]) column++
  const cut = (line: string, index: number): string => {
    const start = index === 0 && column > WIDTH - 30 ? column - 30 : 0
    return (start > 0 ? '…' : '') + line.slice(start, start + WIDTH) + (line.length > start + WIDTH ? '…' : '')
  }
  const side = (mark: string, lines: string[]): string[] =>
    lines
      .slice(first, Math.min(first + MOST_LINES, lines.length - sameAtEnd))
      .map((line, index) => `${mark} ${cut(line, index)}`)
  return { line: first + 1, diff: [...side('-', theirs), ...side('+', ours)].join('\n') }
}
