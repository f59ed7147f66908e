// The addon's functions for blocks and scripts. crates/olivine_node/src/{descriptor,script}.rs define them.
import { addon } from '../addon'
import type { Host } from '../compiler-dom/backend'

/** Takes the name of a method of the `fs` option and a path. It must not throw. */
export type AskFileSystem = (method: 'fileExists' | 'readFile' | 'realpath', path: string) => string | undefined

export const native = addon as {
  parseDescriptor(source: string, flags: number, json: string | undefined, keepsEmpty: boolean, host?: Host): string
  compileScript(
    fileId: number,
    text: string | undefined,
    request: string,
    host?: Host,
    fs?: AskFileSystem,
  ): string | null
  blockMappings(content: string, line: number, column: number, indent: number): string
  templateNames(source: string, json?: string): string[]
  serverCssVars(expressions: string[], id: string, isProd: boolean, vueVersion: string): string
  rewriteDefault(source: string, name: string, flags: number): [code: string, errors: string]
  forgetOptionTypes(): void
}
