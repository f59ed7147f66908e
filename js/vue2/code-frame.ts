const CONTEXT_LINES = 2

const gutter = (label: string): string => `${label.padEnd(3)}|  `
const repeated = (text: string, count: number): string => text.repeat(Math.max(0, count))

/** The lines of `source` around a range, with the range underlined, laid out as Vue 2 does it. */
export function generateCodeFrame(source: string, start = 0, end = source.length): string {
  const lines = source.split(/\r?\n/)
  // Like Vue, this counts a line break as one character.
  let offset = 0
  const ends = lines.map(line => (offset += line.length + 1))
  const first = ends.findIndex(lineEnd => lineEnd >= start)
  if (first < 0) return ''

  const frame: string[] = []
  for (let at = Math.max(0, first - CONTEXT_LINES); at < lines.length; at++) {
    const isReached = at > first && end > ends[at - 1]
    if (at > first + CONTEXT_LINES && !isReached) break
    const { length } = lines[at]
    frame.push(gutter(String(at + 1)) + lines[at])
    if (at === first) {
      const column = start - (ends[at] - length - 1)
      frame.push(gutter('') + repeated(' ', column) + repeated('^', end > ends[at] ? length - column : end - start))
    } else if (isReached) {
      frame.push(gutter('') + repeated('^', Math.min(end - ends[at - 1], length)))
    }
  }
  return frame.join('\n')
}
