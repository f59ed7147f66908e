// Turns the default export of a module into a constant.
import type { ExportNamedDeclaration, ExportSpecifier, Statement } from '@babel/types'
import type MagicString from 'magic-string' with { 'resolution-mode': 'import' }
import type { WireDiagnostic } from '../diagnostic'
import { ScriptFlag } from '../wire'
import { native } from './native'
import { framed } from './script'
import { pluginFlags, pluginName } from './syntax'
import type { ParserPlugin } from './types'

/** The module `source`, with its default export assigned to the constant `name` and no longer exported. */
export function rewriteDefault(source: string, name: string, plugins: ParserPlugin[] = []): string {
  const names = new Set(plugins.map(pluginName))
  const flags =
    pluginFlags(plugins) |
    (names.has('typescript') ? ScriptFlag.Typescript : 0) |
    (names.has('jsx') ? ScriptFlag.Jsx : 0)
  const [code, errors] = native.rewriteDefault(source, name, flags)
  const [diagnostic]: WireDiagnostic[] = JSON.parse(errors)
  if (diagnostic) throw framed(diagnostic, 'script', source)
  return code
}

const isDefault = ({ exported }: ExportNamedDeclaration['specifiers'][number]): boolean =>
  exported.type === 'Identifier' && exported.name === 'default'

/** The same, for a caller that has Babel's statements and is making other edits to the text. */
export function rewriteDefaultAST(statements: Statement[], text: MagicString, name: string): void {
  const assign = (value: string): void => void text.append(`\nconst ${name} = ${value}`)
  for (const statement of statements) {
    if (statement.type === 'ExportDefaultDeclaration') {
      const { declaration } = statement
      if (declaration.type !== 'ClassDeclaration' || !declaration.id)
        return void text.overwrite(statement.start!, declaration.start!, `const ${name} = `)
      text.overwrite(declaration.decorators?.at(-1)?.end ?? statement.start!, declaration.id.start!, ' class ')
      return assign(declaration.id.name)
    }
    if (statement.type !== 'ExportNamedDeclaration') continue
    const specifier = statement.specifiers.find(isDefault) as ExportSpecifier | undefined
    if (specifier?.type !== 'ExportSpecifier') continue
    const comma = /^\s*,/.exec(text.original.slice(specifier.end!, statement.end!))?.[0] ?? ''
    text.remove(specifier.start!, specifier.end! + comma.length)
    if (!statement.source) return assign(specifier.local.name)
    text.prepend(`import { ${specifier.local.name} as __VUE_DEFAULT__ } from '${statement.source.value}'\n`)
    return assign('__VUE_DEFAULT__')
  }
  assign('{}')
}
