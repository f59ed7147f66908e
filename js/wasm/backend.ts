// The module behind the interfaces that the addon has. A call that traps gets the reply of a compilation that
// found one error, so that it reaches the caller as any other error does.
import type { Backend } from '../compiler-dom/backend'
import type { WireDiagnostic } from '../compiler-dom/errors'
import { replyOf } from '../reply'
import { describeTarget } from '../target'
import type { Details, Native } from '../vue2/native'
import type { Module } from './module'

let loaded: Module | undefined

export function use(module: Module, isProduction: boolean): void {
  loaded = module
  backend.isProduction = isProduction
}

export function current(): Module {
  if (!loaded) throw new Error('olivine/wasm is not loaded yet. Call `await init()` first.')
  return loaded
}

const diagnostic = (reason: string): WireDiagnostic => [reason, null, null, null]

function refusedTemplate(reason: string): string {
  return replyOf(
    '[[],[],[],[]]',
    JSON.stringify({ parsing: [[true, diagnostic(reason)]], later: [], map: null }),
    '',
    '',
  )
}

function refusedTree(reason: string): string {
  const place = { offset: 0, line: 1, column: 1 }
  return JSON.stringify([{ children: [], loc: { start: place, end: place } }, [[true, diagnostic(reason)]]])
}

function refusedVue2Template(reason: string): string[] {
  const details: Details = { root: null, messages: [{ msg: reason, isTip: false }] }
  return [JSON.stringify(details), 'with(this){return _c("div")}']
}

function refusedComponent(reason: string): string {
  return replyOf(JSON.stringify({ errors: [diagnostic(reason)] }), '', 'js', '', '')
}

const describe = (version: string): string[] => current().call(instance => instance.describeTarget(version))

export const backend: Backend & Native = {
  isProduction: false,
  vueVersion: option =>
    option == null ? '' : describeTarget(describe, option, 'the option `vueVersion`').check(3).version,
  hasVapor: option => option != null && describeTarget(describe, option, 'the option `vueVersion`').hasVapor,
  templateCompile: (...args) => current().call(instance => instance.templateCompile(...args), refusedTemplate),
  templateParse: (...args) => current().call(instance => instance.templateParse(...args), refusedTree),
  templateRead: what => current().callBack(instance => instance.templateRead(what)),
  templateAccess: request => current().callBack(instance => instance.templateAccess(request)),
  vue2Compile: (...args) => current().call(instance => instance.vue2Compile(...args), refusedVue2Template),
  vue2Target: version =>
    version == null ? undefined : describeTarget(describe, version, 'the option `vueVersion`').check(2),
  vue2SplitBlocks: (source, ...rest) => {
    if (typeof source !== 'string') throw new TypeError(`A component must be a string, not ${typeof source}.`)
    return current().call(instance => instance.vue2SplitBlocks(source, ...rest))
  },
}

export function compileComponent(source: string, filename: string, flags: number, json?: string): string {
  if (!current().hasComponents)
    throw new Error('compileSfc() needs the whole compiler. Call `init` without `templatesOnly`.')
  return current().call(instance => instance.compileSfc(source, filename, flags, json), refusedComponent)
}
