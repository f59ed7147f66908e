// `/* @vue-ignore */` means nothing to TypeScript, so what it marks is taken out of the text that TypeScript reads.
import { parse } from '@babel/parser'
import type { Node } from '@babel/types'

/** `text`, where each marked base or part declares nothing. A marked type of a prop is left to the native side. */
export function withoutIgnored(text: string, filename: string): string {
  if (!text.includes('@vue-ignore')) return text
  const isMarked = (node: Node) => node.leadingComments?.some(({ value }) => value.includes('@vue-ignore'))
  const marked: Node[] = []
  function visit(node: Node): void {
    // A comment before `A & B` is meant for `A`.
    if (node.type === 'TSIntersectionType')
      marked.push(...node.types.filter((part, at) => isMarked(part) || (at === 0 && isMarked(node))))
    else if (node.type === 'TSInterfaceDeclaration') marked.push(...(node.extends ?? []).filter(isMarked))
    for (const child of Object.values(node).flat()) if (child?.type && !marked.includes(child)) visit(child)
  }
  const typescript = ['typescript', { dts: /\.d\.[cm]?ts$/.test(filename) }] as ['typescript', { dts: boolean }]
  const jsx = filename.endsWith('x') ? (['jsx'] as const) : []
  try {
    visit(
      parse(text, { sourceType: 'module', errorRecovery: true, plugins: [typescript, 'decorators-legacy', ...jsx] })
        .program,
    )
  } catch (error) {
    // A syntax error only matters to a type that needs this file.
    if (!(error instanceof SyntaxError)) throw error
  }
  return marked
    .toSorted((a, b) => b.start! - a.start!)
    .reduce((rest, { start, end }) => `${rest.slice(0, start!)}Record<never, never>${rest.slice(end!)}`, text)
}
