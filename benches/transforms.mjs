// Transforms that read as much as the two that Nuxt installs: one searches the whole tree, and one sees every node.
const [ROOT, ELEMENT] = [0, 1]
const COMPONENT = 1

/** @typedef {import('olivine/compiler-dom').NodeTransform} NodeTransform */

/** @type {(parent: any, found: unknown[]) => void} */
function findOuterLinks(parent, found) {
  for (const node of parent.children) {
    if (node.type !== ELEMENT) continue
    for (const prop of node.props)
      if (prop.name === 'href' && prop.value?.content.startsWith('//')) found.push(prop.loc)
    findOuterLinks(node, found)
  }
}

/** @type {NodeTransform} */
function checkLinks(node) {
  if (node.type === ROOT) findOuterLinks(node, [])
}

/** @type {NodeTransform} */
function importComponents(node, context) {
  const { components, imports } = context
  if (node.type === ELEMENT && node.tagType === COMPONENT) {
    const { tag } = node
    const isKnown = context.isBuiltInComponent(tag) || tag in context.bindingMetadata || !/^[A-Z]\w+$/.test(tag)
    if (!isKnown && imports.every(({ path }) => path !== tag)) imports.push({ exp: `_component_${tag}`, path: tag })
  }
  if (node.type !== ROOT) return undefined
  return () => {
    for (const { path } of imports) components.delete(path)
    if (components.size > 0) return
    for (const helper of context.helpers.keys())
      if (context.helperString(helper) === '_resolveComponent') return void context.helpers.delete(helper)
  }
}

export const FRAMEWORK_TRANSFORMS = [checkLinks, importComponents]
