// In Vapor mode, a transform edits the tree before it is compiled. It has no part in making the code.
import type { Backend } from '../backend'
import { refuse } from '../options'
import type { CompilerOptions, NodeTransform, TransformContext } from '../types'

/** What only the compiler for the virtual DOM has, and then the insides of the official one for Vapor. */
const REFUSED = `helper helpers helperString removeHelper hoist components directives identifiers parent grandParent
  ir block dynamic template childrenTemplate component directive slots effectiveParent inVFor inVOnce enterBlock
  reference increaseId pushTemplate registerTemplate registerEffect registerOperation create`.split(/\s+/)

/** A view of the context for one transform, which knows whose it is. */
function viewOf(context: TransformContext, name: string, options: CompilerOptions): TransformContext {
  return new Proxy(context, {
    get(_, key): unknown {
      if (REFUSED.includes(key as string))
        refuse(`\`context.${String(key)}\` in Vapor mode, which ${name} uses`, 'A transform can only edit the tree.')
      return key === 'options' ? options : Reflect.get(context, key === 'node' ? 'currentNode' : key)
    },
    set: (_, key, value) => Reflect.set(context, key, value),
  })
}

export function forVapor(backend: Backend, options: CompilerOptions): CompilerOptions {
  if (!backend.hasVapor(options.vueVersion, options.filename)) return options
  const nodeTransforms = options.nodeTransforms?.map((transform, index): NodeTransform => {
    const name = transform.name ? `the transform \`${transform.name}\`` : `\`nodeTransforms[${index}]\``
    let view: TransformContext | undefined
    return (node, context) => transform(node, (view ??= viewOf(context, name, options)))
  })
  return { ...options, nodeTransforms }
}
