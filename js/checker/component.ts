// A component as a TypeScript module, for the checker.
import { parse } from '@babel/parser'
import type { CallExpression, Node } from '@babel/types'
import type { SFCDescriptor } from '../compiler-sfc/types'

export type Scripts = Pick<SFCDescriptor, 'script' | 'scriptSetup'>

/** The export whose result has the type that is asked about. */
export const ASKED = '__asked'

const PRELUDE = "import * as __vue from 'vue'\n"

export const hasJsx = ({ script, scriptSetup }: Scripts): boolean =>
  /^[jt]sx$/.test((scriptSetup ?? script)?.lang ?? '')

/** The scripts, and a function that returns a value of the type `asked`, seen from the end of them. */
export function questionModule(scripts: Scripts, asked: string): string {
  return withSetupScope(scripts, `export const ${ASKED} =`, `return null as unknown as (${asked}\n)`)
}

/** The scripts, with a default export that has the props and events of the component. */
export function componentModule(scripts: Scripts): string {
  const { script, scriptSetup } = scripts
  if (!scriptSetup) return script?.content ?? `${PRELUDE}export default __vue.defineComponent({})`

  const textOf = (node: Node): string => scriptSetup.content.slice(node.start!, node.end!)
  const [values, props, options]: string[][] = [[], ['{}'], []]
  /** The type of the props that an object of options declares. */
  const fromOptions = (value: string): string =>
    `__vue.ExtractPublicPropTypes<typeof __options${values.push(`const __options${values.length + 1} = ${value} as const`)}>`

  for (const { callee, typeParameters, arguments: list } of statements(scripts, scriptSetup.content).flatMap(
    macroCalls,
  )) {
    const [macro, type] = [textOf(callee), typeParameters?.params[0]]
    if (macro === 'defineProps' && type) props.push(textOf(type))
    else if (macro === 'defineProps' && list[0]?.type === 'ArrayExpression')
      props.push(`{ [Name in ${textOf(list[0])}[number]]?: any }`)
    else if (macro === 'defineProps' && list[0])
      props.push(fromOptions(list[0].type === 'ObjectExpression' ? textOf(list[0]) : `{ ...${textOf(list[0])} }`))
    else if (macro === 'defineEmits' && type) options.push(`__typeEmits: {} as (${textOf(type)})`)
    else if (macro === 'defineEmits' && list[0]) options.push(`emits: ${textOf(list[0])}`)
    else if (macro === 'defineModel') {
      const name = list[0]?.type === 'StringLiteral' ? list[0].value : 'modelValue'
      const given = list.find(argument => argument.type === 'ObjectExpression')
      const check = type ? `type: {} as __vue.PropType<${textOf(type)}>` : ''
      props.push(fromOptions(`{ ${JSON.stringify(name)}: { ...${given ? textOf(given) : '{}'} as const, ${check} } }`))
      props.push(`{ ${JSON.stringify(`onUpdate:${name}`)}?: (value: any) => any }`)
    }
  }
  options.push(`__typeProps: {} as ${props.map(type => `(${type})`).join(' & ')}`)
  const result = `${values.join('\n')}\nreturn __vue.defineComponent({ ${options.join(', ')} })`
  return `${PRELUDE}${withSetupScope(scripts, 'const __make =', result)}\nexport default __make()`
}

/** The scripts, and then `declaration` of a function with this `body`, which sees all their names. */
function withSetupScope(scripts: Scripts, declaration: string, body: string): string {
  const [plain, setup] = [scripts.script?.content ?? '', scripts.scriptSetup?.content ?? '']
  const generic = scripts.scriptSetup?.attrs.generic
  const own = statements(scripts, plain).find(({ type }) => type === 'ExportDefaultDeclaration')
  const outside = [own ? plain.slice(0, own.start!) + plain.slice(own.end!) : plain]
  if (typeof generic !== 'string') return `${outside[0]}\n;${setup}\n;${declaration} function () {\n${body}\n}`

  // Only a function can have type parameters, and it cannot have imports or exports.
  const inside: string[] = []
  for (const { type, start, end } of statements(scripts, setup))
    (/^(Import|Export)/.test(type) ? outside : inside).push(setup.slice(start!, end!))
  return `${outside.join('\n;')}\n;${declaration} function <${generic}>() {\n${[...inside, body].join('\n;')}\n}`
}

function statements(scripts: Scripts, code: string): Node[] {
  const plugins = ['typescript', 'decorators-legacy', ...(hasJsx(scripts) ? (['jsx'] as const) : [])] as const
  return parse(code, { sourceType: 'module', errorRecovery: true, plugins: [...plugins] }).program.body
}

/** The calls that stand where a macro can. */
function macroCalls(node: Node | null | undefined): CallExpression[] {
  switch (node?.type) {
    case 'ExpressionStatement':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
      return macroCalls(node.expression)
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ init }) => macroCalls(init))
    case 'CallExpression':
      return node.callee.type === 'Identifier' && node.callee.name === 'withDefaults'
        ? macroCalls(node.arguments[0])
        : [node]
    default:
      return []
  }
}
