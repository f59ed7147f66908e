import { addon } from '../addon'
import { withSource } from '../last-source'
import type { Backend, Host } from './backend'

const { templateCompile, templateParse, templateAccess } = addon as Omit<Backend, 'templateCompile'> & {
  templateCompile(source: string | undefined, ticket: number, flags: number, json?: string, host?: Host): string | null
}

/** The addon. Like the official compiler, it takes its flavour from `NODE_ENV` when it is loaded. */
export const native: Backend = {
  templateCompile: (source, flags, json, host) =>
    withSource(source, (text, ticket) => templateCompile(text, ticket, flags, json, host)),
  templateParse,
  templateAccess,
  isProduction: process.env.NODE_ENV === 'production',
  loadedModules: () => Object.entries(require.cache).map(([file, module]) => [file, module?.exports]),
}
