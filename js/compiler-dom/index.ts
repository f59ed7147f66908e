// Stands in for @vue/compiler-dom.
import type { ExpressionNode, RootNode } from './ast'
import type { Context } from './callbacks/context'
import { compileWith } from './compile'
import { native } from './native'
import { parseWith } from './parse'
import type { CodegenResult, CompilerOptions, ParserOptions, TransformContext } from './types'

export * from './ast'
export { generateCodeFrame } from './code-frame'
export * from './error-codes'
export { type CompilerError, createCompilerError } from './errors'
export * from './helper-symbols'
export { helperNameMap, registerRuntimeHelpers } from './helpers'
export * from './queries'
export * from './types'

/** Compiles a template, or its tree, to a render function for the client. */
export function compile(template: string | RootNode, options: CompilerOptions = {}): CodegenResult {
  return compileWith(native, template, options)
}

/** Parses a template into a tree of the official shape. */
export function parse(template: string, options: ParserOptions = {}): RootNode {
  return parseWith(native, template, options)
}

/** For a transform: prefixes the identifiers of a new expression, as the options ask, in the current scope. */
export function processExpression(node: ExpressionNode, context: TransformContext): ExpressionNode {
  return (context as Context).prefixExpression(node)
}
