// JavaScript that no compiler of the explorer reads by itself: a template's data, and the script of a Vue 2 file.
import { compileSfc } from '../../../js/wasm/api'
import type { Diagnostic } from './types'

/** Compiles `code` as the whole script of a component. Its faults are placed as if it stood at `shift`. */
export function compileScript(code: string, lang: string, shift: number): { code: string; problems: Diagnostic[] } {
  const tag = `<script lang="${lang}">`
  const { code: compiled, errors } = compileSfc(`${tag}${code};</script>`, { stripTypes: lang === 'ts' })
  const place = (offset: number): number => Math.min(Math.max(offset - tag.length, 0), code.length) + shift
  return {
    code: compiled,
    problems: errors.map(({ reason, loc }) => ({
      message: reason,
      severity: 'error',
      range: loc && { from: place(loc.start.offset), to: place(loc.end.offset) },
    })),
  }
}

/** A module whose default export makes the data. */
export const dataModule = (data: string): string => `export default () => (${data.trim().replace(/;$/, '') || '{}'}\n)`

export function dataDiagnostics(data: string): Diagnostic[] {
  const [start, text] = ['export default ', data.trimEnd()]
  if (!text) return []
  // Only the syntax counts here, so a string that would end the block can be spoilt.
  const { problems } = compileScript(`${start}${text.replace(/<\/(?=script)/gi, '<_')}\n`, 'js', -start.length)
  const atEnd: Diagnostic = {
    message: 'The data ends too soon. It must be one whole object, such as `{ count: 0 }`.',
    severity: 'error',
    range: { from: text.length - 1, to: text.length },
  }
  return problems.map(problem => (problem.range && problem.range.from < text.length ? problem : atEnd))
}
