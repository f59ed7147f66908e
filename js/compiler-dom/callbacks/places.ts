import type { Position, SourceLocation } from '../ast'

/** Turns offsets in a source into places. It looks for line breaks only as far as it has been asked. */
export class Places {
  private readonly lineStarts = [0]
  /** Where the search for line breaks has got to. */
  private searched = 0
  /** The line of the last position. The next is most often on the same one, or on the one after it. */
  private line = 0

  constructor(private readonly source: string) {}

  between(start: number, end: number): SourceLocation {
    return { start: this.position(start), end: this.position(end), source: this.source.slice(start, end) }
  }

  private position(offset: number): Position {
    const { lineStarts } = this
    while (this.searched <= offset) {
      // The last entry stands for the end of the source, so that every line has an end.
      this.searched = this.source.indexOf('\n', this.searched) + 1 || 2 ** 30 - 1
      lineStarts.push(this.searched)
    }
    let { line } = this
    if (offset >= lineStarts[line + 1]) line++
    if (offset < lineStarts[line] || offset >= lineStarts[line + 1]) {
      line = 0
      for (let after = lineStarts.length - 1; after - line > 1;) {
        const middle = (line + after) >> 1
        if (lineStarts[middle] <= offset) line = middle
        else after = middle
      }
    }
    this.line = line
    return { column: offset - lineStarts[line] + 1, line: line + 1, offset }
  }
}
