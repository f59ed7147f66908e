// Where two pieces of generated code differ, and what differences of one cause have in common.

const MOST_LINES = 3
const WIDTH = 110

export interface TextDifference {
  /** In the official code. */
  line: number
  /** The first lines that differ: `-` before the official ones, and `+` before Olivine's. */
  diff: string
  /** The first tokens that differ, with the user's own names and texts left out. */
  shape: string
}

/** The helpers that are imported follow from the code, which says more. */
const LISTS_HELPERS = /^;?(import \{ \w+ as _|const \{ \w+: _.* = (_?Vue|require))/

export function compareTexts(official: string, olivine: string): TextDifference {
  const whole = [official, olivine].map(text => text.split('\n'))
  const bodies = whole.map(lines => lines.map(line => (LISTS_HELPERS.test(line) ? '' : line)))
  const [theirs, ours] = bodies[0].join('\n') === bodies[1].join('\n') ? whole : bodies
  const first = firstDifference(theirs, ours)
  let sameAtEnd = 0
  const most = Math.min(theirs.length, ours.length) - first
  while (sameAtEnd < most && theirs.at(-1 - sameAtEnd) === ours.at(-1 - sameAtEnd)) sameAtEnd++

  // Generated lines can be endless, so the first one is shown from just before its difference.
  const column = firstDifference(theirs[first] ?? '', ours[first] ?? '')
  const cut = (line: string, index: number): string => {
    const start = index === 0 && column > WIDTH - 30 ? column - 30 : 0
    return (start > 0 ? '…' : '') + line.slice(start, start + WIDTH) + (line.length > start + WIDTH ? '…' : '')
  }
  const side = (mark: string, lines: string[]): string[] =>
    lines
      .slice(first, Math.min(first + MOST_LINES, lines.length - sameAtEnd))
      .map((line, index) => `${mark} ${cut(line, index)}`)
  const diff = [...side('-', theirs), ...side('+', ours)].join('\n')
  return { line: first + 1, diff, shape: shapeOf(theirs[first] ?? '', ours[first] ?? '') }
}

function firstDifference(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  return at
}

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\*.*?\*\/|[\p{L}\d_$]+|\S/gu
/** Words that a compiler writes, and that so tell causes apart. */
const GENERATED = /^([_$]\w+|const|let|import|export|return|null|true|false|key|type|default|required|skip\w+)$/
const CONSTRUCTOR = /^(Array|Boolean|Function|Number|Object|String)$/

function describeToken(token: string | undefined): string {
  if (token === undefined) return 'nothing'
  if (/^["']./.test(token)) return 'a string'
  if (/^\d+$/.test(token)) return 'a number'
  const isUsers = /^[\p{L}\d]/u.test(token) && !GENERATED.test(token) && !CONSTRUCTOR.test(token)
  return isUsers ? 'a name' : `\`${token.replace(/^(_[a-z]+_)\w+/, '$1…').replace(/^\/\* .*/, '/* … */')}\``
}

function shapeOf(official: string, olivine: string): string {
  const tokens = [official, olivine].map(line => line.match(TOKEN) ?? [])
  const at = firstDifference(tokens[0], tokens[1])
  const [theirs, ours] = tokens.map(all => describeToken(all[at]))
  if (theirs === ours) return theirs === 'nothing' ? 'the white space differs' : `${theirs} differs`
  return `Olivine writes ${ours} in place of ${theirs}`
}
