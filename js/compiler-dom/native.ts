import { addon } from '../addon'
import type { Backend } from './backend'

const { templateCompile, templateParse, templateAccess } = addon as Backend

/** The addon. Like the official compiler, it takes its flavour from `NODE_ENV` when it is loaded. */
export const native: Backend = {
  templateCompile,
  templateParse,
  templateAccess,
  isProduction: process.env.NODE_ENV === 'production',
  loadedModules: () => Object.entries(require.cache).map(([file, module]) => [file, module?.exports]),
}
