// The language of a script, which the official options give in Babel's terms.
import { STANDARD_SYNTAX, refuse } from '../compiler-dom/options'
import { ScriptFlag } from '../wire'
import type { ParserPlugin, SFCScriptBlock } from './types'

/** The languages that the compiler reads, each with its flags. It hands any other back unchanged. */
export const LANGUAGES = new Map<string, number>([
  ['js', 0],
  ['jsx', ScriptFlag.Jsx],
  ['ts', ScriptFlag.Typescript],
  ['tsx', ScriptFlag.Typescript | ScriptFlag.Jsx],
])

export const pluginName = (plugin: ParserPlugin): string => (typeof plugin === 'string' ? plugin : plugin[0])

/** The flags for the syntax that `plugins` add. Refuses those for syntax that cannot be parsed. */
export function pluginFlags(plugins: readonly ParserPlugin[] = []): number {
  let flags = 0
  for (const plugin of plugins) {
    const name = pluginName(plugin)
    const settings =
      typeof plugin === 'string' ? undefined : (plugin[1] as { deprecatedAssertSyntax?: boolean } | undefined)
    if (name === 'importAssertions' || name === 'deprecatedImportAssert' || settings?.deprecatedAssertSyntax)
      flags |= ScriptFlag.ImportAssertions
    else if (name !== 'jsx' && !STANDARD_SYNTAX.test(name)) refuse(`the Babel parser plugin \`${name}\``)
  }
  return flags
}

type Statements = NonNullable<SFCScriptBlock['scriptAst']>

/** Babel's statements for a script. Only hot reloading and a few plugins read them. */
export function statementsOf(content: string, flags: number, given: readonly ParserPlugin[] = []): Statements {
  const plugins = given.filter(plugin => plugin !== 'jsx')
  const hasDecorators = plugins.some(plugin => pluginName(plugin) === 'decorators')
  plugins.push(
    'explicitResourceManagement',
    'decoratorAutoAccessors',
    hasDecorators ? 'decorators' : 'decorators-legacy',
  )
  if (flags & ScriptFlag.Typescript) plugins.push('typescript')
  if (flags & ScriptFlag.Jsx) plugins.push('jsx')
  // The script has compiled, so what Babel is stricter about must not stop a hot update.
  return require('@babel/parser').parse(content, { sourceType: 'module', errorRecovery: true, plugins }).program.body
}
