// What a template uses of its script. The native side works that out from markup.
import { type ExpressionNode, NodeTypes, type TemplateChildNode } from '../compiler-dom/ast'
import { pendingParse } from '../compiler-dom/lazy-root'
import { native } from './native'
import type { ImportBinding, SFCDescriptor } from './types'

/** How to read the template: from the file with `delimiters`, or from `template` in its place. */
export type UsageOptions = {
  delimiters?: [string, string]
  template?: string
}

export function usageOptions({ template }: SFCDescriptor): UsageOptions | undefined {
  if (!template?.ast) return undefined
  const parserOptions = pendingParse(template.ast)
  if (!parserOptions) return { template: `<template>${template.ast.children.map(outline).join('')}</template>` }
  return parserOptions.delimiters && { delimiters: parserOptions.delimiters }
}

const textOf = (node: ExpressionNode): string =>
  node.type === NodeTypes.SIMPLE_EXPRESSION ? node.content : node.loc.source
const quoted = (text: string): string => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`
const reading = (node: ExpressionNode): string => `<i :a=${quoted(textOf(node))}/>`

/** Flat markup that uses the same names as `node`, whose tree may have been edited. */
function outline(node: TemplateChildNode): string {
  if (node.type === NodeTypes.INTERPOLATION) return reading(node.content)
  if (node.type !== NodeTypes.ELEMENT) return ''
  const props = node.props.map(prop => {
    if (prop.type === NodeTypes.ATTRIBUTE)
      return prop.name === 'ref' && prop.value ? `<i ref=${quoted(prop.value.content)}/>` : ''
    const { name, arg, exp } = prop
    const isDynamic = arg && !(arg.type === NodeTypes.SIMPLE_EXPRESSION && arg.isStatic)
    const argument = arg && !isDynamic ? `:${textOf(arg)}` : ''
    return `<i v-${name}${argument}${exp ? `=${quoted(textOf(exp))}` : ''}/>${isDynamic ? reading(arg) : ''}`
  })
  return `<${node.tag}/>${props.join('')}${node.children.map(outline).join('')}`
}

/** TypeScript drops unused imports, so a template that starts to use one needs the script compiled again. */
export function needsReload(descriptor: SFCDescriptor, previousImports: Record<string, ImportBinding>): boolean {
  const lang = descriptor.scriptSetup?.lang
  if (lang !== 'ts' && lang !== 'tsx') return false
  const unused = Object.keys(previousImports).filter(name => !previousImports[name].isUsedInTemplate)
  if (unused.length === 0) return false
  const used = new Set(native.templateNames(descriptor.source, JSON.stringify(usageOptions(descriptor))))
  return unused.some(name => used.has(name))
}
