// Roots whose trees are only built if something looks into them. Hosts pass trees around, and spread the
// objects that hold them, far more often than they read them.
import { locStub, NodeTypes, type RootNode } from './ast'
import type { Backend } from './backend'
import { Flag } from './options'
import { parseWith } from './parse'
import type { ParserOptions } from './types'

const STATE = Symbol('lazy root')

interface LazyState {
  /** It is gone once the tree has been built. */
  build: (() => RootNode) | undefined
  /** Set for the template of a file, which can then be compiled from the file's text. */
  parserOptions: ParserOptions | undefined
}

type Target = RootNode & { [STATE]: LazyState }

function filled(target: Target): Target {
  const state = target[STATE]
  const root = state.build?.()
  state.build = undefined
  return Object.assign(target, root)
}

const CHEAP_FIELDS = new Set<string | symbol>([STATE, 'type', 'source', 'transformed', 'then'])

const handler: ProxyHandler<Target> = {
  get: (target, key) => Reflect.get(CHEAP_FIELDS.has(key) ? target : filled(target), key),
  set: (target, key, value) => Reflect.set(filled(target), key, value),
  has: (target, key) => Reflect.has(filled(target), key),
  ownKeys: target => Object.getOwnPropertyNames(filled(target)),
  getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(filled(target), key),
  deleteProperty: (target, key) => Reflect.deleteProperty(filled(target), key),
}

export function lazyRoot(source: string, build: () => RootNode, parserOptions?: ParserOptions): RootNode {
  return new Proxy({ type: NodeTypes.ROOT, source, [STATE]: { build, parserOptions } } as Target, handler)
}

/** The root of the `<template>` of the component `source`, whose faults have been reported. */
export function lazyTemplateRoot(backend: Backend, source: string, options: ParserOptions): RootNode {
  const parserOptions = { prefixIdentifiers: true, ...options }
  return lazyRoot(
    source,
    () => ({ ...parseWith(backend, source, parserOptions, Flag.TemplateOfFile), loc: locStub }),
    parserOptions,
  )
}

/** The options that the template of a file is parsed with, unless its tree has been built and may have been edited. */
export function pendingParse(root: RootNode): ParserOptions | undefined {
  const state = (root as Partial<Target>)[STATE]
  return state?.build && state.parserOptions
}

/** Whether this is the template of a file, and nothing has looked into it. */
export const isUntouched = (root: RootNode): boolean => pendingParse(root) !== undefined
