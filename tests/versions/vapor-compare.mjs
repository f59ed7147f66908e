// Olivine against @vue/compiler-vapor, through `compileTemplate` as hosts call it.
import '../support/bug-for-bug.mjs'
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import * as olivine from 'olivine/compiler-sfc'
import { installPackages } from '../support/packages.mjs'

const require = createRequire(path.join(installPackages(new URL('packages', import.meta.url)), 'index.js'))
const official = require('@vue/compiler-sfc')
const { parse } = require('@babel/parser')

function outcome(compiler, source, { customElements, ...options }) {
  const compilerOptions = { ...options, sourceMap: false }
  if (customElements) compilerOptions.isCustomElement = tag => tag.startsWith('x-')
  const { code, preamble, multiRoot, errors } = compiler.compileTemplate({
    source,
    filename: 'src/Example.vue',
    id: 'x',
    vapor: true,
    vueVersion: official.version,
    compilerOptions,
  })
  if (errors.length) return { errors: errors.map(({ code, loc }) => [code, loc?.start.offset]) }
  return { code: options.inline ? `${preamble}\nfunction setup() {${code}}` : code, preamble, multiRoot }
}

export const ours = (source, options = {}) => outcome(olivine, source, options)

/** Undefined if it crashes. */
export function theirs(source, options = {}) {
  try {
    return outcome(official, source, options)
  } catch {
    return undefined
  }
}

export function parses(code) {
  try {
    return Boolean(parse(code, { sourceType: 'module', plugins: ['typescript'] }))
  } catch {
    return false
  }
}

/** Like `compare` of tests/template. */
export function compare(source, options, label) {
  const [actual, expected] = [ours(source, options), theirs(source, options)]
  if (isDeepStrictEqual(actual, expected)) return actual.errors ? 'refused' : 'compiled'
  const message = `${label}: ${JSON.stringify(source)} with ${JSON.stringify(options)}`
  if (expected && (expected.errors || parses(expected.code)))
    assert.deepEqual({ message, ...actual }, { message, ...expected })
  assert.ok(actual.errors || parses(actual.code), `broken code and no error: ${message}`)
  return 'unjudged'
}
