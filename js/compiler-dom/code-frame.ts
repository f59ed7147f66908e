const CONTEXT_LINES = 2

const gutter = (label: string): string => `${label.padEnd(3)}|  `

/** The lines of `source` around a range, with the range underlined, laid out as Vue 3 does it. */
export function generateCodeFrame(source: string, start = 0, end = source.length): string {
  const [from, to] = [start, end].map(offset => Math.min(Math.max(offset, 0), source.length))
  if (from > to) return ''
  const lines = source.split(/\r?\n/)
  const starts = [0, ...Array.from(source.matchAll(/\n/g), match => match.index + 1), source.length]
  // As in Vue, a range that starts right after a line break is shown from the end of the line before.
  const first = starts.findIndex((_, line) => starts[line + 1] >= from)

  const frame: string[] = []
  for (let line = Math.max(0, first - CONTEXT_LINES); line < lines.length; line++) {
    const isReached = line > first && to > starts[line]
    if (line > first + CONTEXT_LINES && !isReached) break
    frame.push(gutter(String(line + 1)) + lines[line])
    if (line !== first && !isReached) continue
    const column = line === first ? from - starts[line] : 0
    const rest = lines[line].length - column
    const width = line === first ? (to > starts[line + 1] ? rest : to - from) : Math.min(to - starts[line], rest)
    frame.push(gutter('') + ' '.repeat(column) + '^'.repeat(Math.max(1, width)))
  }
  return frame.join('\n')
}
