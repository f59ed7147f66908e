// The root of a file's template, whose tree is only built if something looks into it. Hosts pass it from `parse`
// to `compileTemplate` far more often than they read it.
import { lazyFields } from '../lazy'
import { locStub, NodeTypes, type RootNode } from './ast'
import type { Backend } from './backend'
import { Flag } from './options'
import { parseWith } from './parse'
import type { ParserOptions } from './types'

const tree = lazyFields<{ backend: Backend; source: string; options: ParserOptions }>({
  children: ({ backend, source, options }) => parseWith(backend, source, options, Flag.TemplateOfFile).children,
})

/** The root of the `<template>` of the component `source`, whose errors have been reported. It keeps `options`. */
export function lazyTemplateRoot(backend: Backend, source: string, options: ParserOptions): RootNode {
  const root: Omit<RootNode, 'children'> = {
    type: NodeTypes.ROOT,
    source,
    helpers: new Set(),
    components: [],
    directives: [],
    hoists: [],
    imports: [],
    cached: [],
    temps: 0,
    codegenNode: undefined,
    loc: locStub,
  }
  return tree.addTo(root, { backend, source, options }) as RootNode
}

/** The options that the template of a file is parsed with, unless its tree has been built and may have been edited. */
export function pendingParse(root: RootNode): ParserOptions | undefined {
  const input = tree.unreadInput(root)
  return input?.source === root.source ? input?.options : undefined
}
