// Bundles sources that use olivine/wasm into one module for browsers.
import path from 'node:path'
import { root } from './tasks.mjs'

/**
 * @param {string} input
 * @param {string} output Both paths start from the project's root.
 * @param {'esm' | 'iife'} format
 */
export async function bundle(input, output, format = 'esm') {
  // Not imported at the top, since the calling script may have yet to install it.
  const { build } = await import('rolldown')
  await build({
    input: path.resolve(root, input),
    platform: 'browser',
    resolve: {
      alias: { './bindings': path.join(root, 'dist/wasm/bindings.js') },
      extensionAlias: { '.js': ['.ts', '.js'], '.mjs': ['.mts', '.mjs'] },
    },
    output: { file: path.resolve(root, output), format, minify: true },
  })
}
