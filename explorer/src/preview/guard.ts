// Readies a module for the frame. In some browsers a frame shares its thread with the page, so an endless loop
// has to stop itself.
import { javascriptLanguage } from '@codemirror/lang-javascript'
import { TICK } from './messages'

const IMPORTABLE = ['vue', 'vue/server-renderer']
const LOOPS = ['ForStatement', 'WhileStatement', 'DoStatement']
const IMPORTS = ['ImportDeclaration', 'ExportDeclaration', 'DynamicImport']
/** Most code has no loop and no other import, and a long template's takes long to parse. */
const WORTH_PARSING = /\b(for|while)\b|\b(from|import)\s*\(?\s*["'](?!vue(\/server-renderer)?["'])/

/** `code` with a call of the frame's clock in each loop. It throws if the code imports what the frame lacks. */
export function guarded(code: string): string {
  if (!WORTH_PARSING.test(code)) return code
  const insertions: [offset: number, text: string][] = []
  javascriptLanguage.parser.parse(code).iterate({
    enter({ name, node }) {
      if (LOOPS.includes(name)) {
        const body = name === 'DoStatement' ? node.getChild('while')?.prevSibling : node.lastChild
        if (body?.type.is('Statement') || body?.name === ';')
          insertions.push([body.from, `{${TICK}();`], [body.to, '}'])
      } else if (IMPORTS.includes(name) && (name !== 'ExportDeclaration' || node.getChild('from'))) {
        const literal = node.getChild('String')
        const specifier = literal && code.slice(literal.from + 1, literal.to - 1)
        if (specifier && !IMPORTABLE.includes(specifier))
          throw new Error(`The preview can import only \`vue\`, and this needs \`${specifier}\`.`)
      }
    },
  })
  let [out, copied] = ['', 0]
  for (const [offset, text] of insertions.sort((a, b) => a[0] - b[0])) {
    out += code.slice(copied, offset) + text
    copied = offset
  }
  return out + code.slice(copied)
}
