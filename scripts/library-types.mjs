// Writes the list of the global names in TypeScript's library, by which the evaluator of types knows them.
// Run it after an upgrade of TypeScript.
import fs from 'node:fs'
import { fileURLToPath } from 'node:url'
import ts from 'typescript'

export const listFile = new URL('../crates/olivine_sfc/src/types/evaluate/library.txt', import.meta.url)

/** A line for each name: alone for a plain interface, or with `function`, `text` (a union of strings) or `other`. */
export function libraryTypes() {
  const options = { target: ts.ScriptTarget.ESNext, types: [], strict: true }
  const program = ts.createProgram([ts.getDefaultLibFilePath({ target: ts.ScriptTarget.ESNext })], options)
  const checker = program.getTypeChecker()
  const { Interface, Type, Namespace } = ts.SymbolFlags
  const line = symbol => {
    const type = checker.getDeclaredTypeOfSymbol(symbol)
    if (symbol.flags & Interface && !checker.isArrayLikeType(type)) {
      const isCallable = type.getCallSignatures().length + type.getConstructSignatures().length > 0
      return isCallable ? `${symbol.name} function` : symbol.name
    }
    const isText = (type.isUnion() ? type.types : [type]).every(member => member.isStringLiteral())
    return `${symbol.name} ${isText ? 'text' : 'other'}`
  }
  const symbols = checker.getSymbolsInScope(program.getSourceFiles()[0], Type | Namespace)
  return `${symbols.map(line).toSorted().join('\n')}\n`
}

if (process.argv[1] === fileURLToPath(import.meta.url)) fs.writeFileSync(listFile, libraryTypes())
