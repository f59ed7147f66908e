/** Answers the native compiler's calls. `crates/olivine_bridge/src/template` describes the messages. */
export type Host = (message: number | string) => number | string

/** The native compiler: the addon, or the WebAssembly module. */
export interface Backend {
  isProduction: boolean
  /** The version of Vue to compile for, given the option of that name. It is empty for the default. */
  vueVersion(option: unknown, filename?: string): string
  /** Whether that version has Vapor mode. */
  hasVapor(option: unknown, filename?: string): boolean
  templateCompile(source: string, flags: number, json?: string, host?: Host): string
  templateParse(source: string, flags: number, json?: string, host?: Host): string
  templateRead(what: number): string
  templateAccess(request: string): string
  /** Loads Babel's parser, for transforms that read the `ast` of an expression. */
  babel?(): typeof import('@babel/parser')
  /** The CommonJS modules that the process has loaded, each with its file. */
  loadedModules?(): [string, unknown][]
}
