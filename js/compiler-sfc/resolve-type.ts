// What the `resolveType` option of Vue's JSX plugin calls, for the types in `defineComponent((props: Props) => ...)`.
//
// The module becomes the plain script of a component whose <script setup> hands the type to a macro.
import type { Node, ObjectExpression } from '@babel/types'
import type { LikeOfficial } from '../official-signature'
import { compileScript } from './script'
import type { SFCDescriptor, SFCScriptBlock, SFCScriptCompileOptions } from './types'

export interface SimpleTypeResolveContext {
  filename: string
  source: string
  options: Partial<SFCScriptCompileOptions>
  propsTypeDecl?: Node
  propsRuntimeDefaults?: Node
  emitsTypeDecl?: Node
  isCE?: boolean
  deps?: Set<string>
  error(message: string, node: Node): never
  /** Has the helper imported from Vue, and returns its local name. */
  helper(name: string): string
  getString(node: Node): string
}

/** The code of the `props` option, or `undefined` if the type declares none. */
export const extractRuntimeProps: LikeOfficial<(context: SimpleTypeResolveContext) => string | undefined> = (
  context: SimpleTypeResolveContext,
) => {
  const { propsTypeDecl: type, propsRuntimeDefaults: defaults } = context
  const wrap = (call: string) => (defaults ? `withDefaults(${call}, ${context.getString(defaults)})` : call)
  const [content, value] = compileOption(context, 'props', type!, text => wrap(`defineProps<${text}>()`))
  if (value?.type !== 'CallExpression') return value && content.slice(value.start!, value.end!)
  const list = value.arguments.map(({ start, end }) => content.slice(start!, end!))
  return `/*@__PURE__*/${context.helper('mergeDefaults')}(${list.join(', ')})`
}

export const extractRuntimeEmits: LikeOfficial<(context: SimpleTypeResolveContext) => Set<string>> = (
  context: SimpleTypeResolveContext,
) => {
  const [, value] = compileOption(context, 'emits', context.emitsTypeDecl!, text => `defineEmits<${text}>()`)
  const names = value?.type === 'ArrayExpression' ? value.elements : []
  return new Set(names.flatMap(name => (name?.type === 'StringLiteral' ? name.value : [])))
}

/** The compiled module, and the value of one option of its component. */
function compileOption(
  context: SimpleTypeResolveContext,
  option: string,
  type: Node,
  call: (type: string) => string,
): [content: string, value: Node | undefined] {
  const { filename, source, options } = context
  // The plugin makes a literal of the body of an interface, which has no place in the source.
  const isMadeUp = type.type === 'TSTypeLiteral' && type.start == null
  const text = isMadeUp ? `{\n${type.members.map(it => context.getString(it)).join('\n')}\n}` : context.getString(type)
  const [setup, lang] = [call(text), /\.[cm]?ts$/.test(filename) ? 'ts' : 'tsx']
  const block = (content: string, offset: number) =>
    ({
      content,
      lang,
      attrs: {},
      loc: { start: { offset }, end: { offset: offset + content.length } },
    }) as SFCScriptBlock
  const descriptor = {
    filename,
    source: `${source}\n${setup}`,
    script: block(source, 0),
    scriptSetup: block(setup, source.length + 1),
    template: null,
    styles: [],
    cssVars: [],
  } as unknown as SFCDescriptor

  let compiled: SFCScriptBlock
  try {
    compiled = compileScript(descriptor, {
      ...options,
      id: 'types',
      sourceMap: false,
      customElement: context.isCE,
      genDefaultAs: undefined,
    })
  } catch (error) {
    const { reason } = error as { reason?: string }
    const at = type.type === 'TSTypeLiteral' && isMadeUp ? type.members[0] : type
    if (reason === undefined || !at) throw error
    return context.error(reason, at)
  }
  for (const file of compiled.deps ?? []) (context.deps ??= new Set()).add(file)

  const { parse } = require('@babel/parser') as typeof import('@babel/parser')
  const plugins = ['typescript', 'decorators-legacy', ...(lang === 'tsx' ? (['jsx'] as const) : [])] as const
  const { body } = parse(compiled.content, { sourceType: 'module', errorRecovery: true, plugins: [...plugins] }).program
  const component = body.findLast(node => node.type === 'ExportDefaultDeclaration')!.declaration
  const { properties } = (component.type === 'CallExpression' ? component.arguments[0] : component) as ObjectExpression
  const entries = properties.filter(node => node.type === 'ObjectProperty')
  return [compiled.content, entries.find(({ key }) => key.type === 'Identifier' && key.name === option)?.value]
}
