import { addon } from '../addon'
import { withSource } from '../parsed-file'
import { findTarget } from '../vue-version'
import type { Backend, Host } from './backend'

const { templateCompile, templateParse, templateRead, templateAccess } = addon as Omit<Backend, 'templateCompile'> & {
  templateCompile(fileId: number, text: string | undefined, flags: number, json?: string, host?: Host): string | null
}

/** The addon. Like the official compiler, it takes its flavour from `NODE_ENV` when it is loaded. */
export const native: Backend = {
  templateCompile: (source, flags, json, host) =>
    withSource(source, (fileId, text) => templateCompile(fileId, text, flags, json, host)),
  templateParse,
  vueVersion: (option, filename) => findTarget(3, option, typeof filename === 'string' ? filename : '').version,
  hasVapor: (option, filename) => findTarget(3, option, filename).hasVapor,
  templateRead,
  templateAccess,
  babel: () => require('@babel/parser'),
  isProduction: process.env.NODE_ENV === 'production',
  loadedModules: () => Object.entries(require.cache).map(([file, module]) => [file, module?.exports]),
}
