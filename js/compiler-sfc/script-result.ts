// The result of `compileScript`, whose parts are only built if a host reads them, and its map.
import { decodeBindings } from '../compiler-dom/bindings'
import { lazyFields } from '../lazy'
import type { Reply } from '../reply'
import { statementsOf } from './syntax'
import type { ImportBinding, ParserPlugin, RawSourceMap, SFCScriptBlock } from './types'

export interface ScriptParts {
  bindings: Reply
  imports: Reply
  /** The content of each script, and what it takes to parse it. */
  script: string | undefined
  scriptSetup: string | undefined
  flags: number
  plugins: ParserPlugin[] | undefined
}

function decodeImports(reply: Reply): Record<string, ImportBinding> {
  const imports: Record<string, ImportBinding> = Object.create(null)
  for (let count = reply.number(); count > 0; count--) {
    const [local, imported, source] = [reply.text(), reply.text(), reply.text()]
    const [isType, isFromSetup, isUsedInTemplate] = [reply.number() > 0, reply.number() > 0, reply.number() > 0]
    imports[local] = { isType, imported, local, source, isFromSetup, isUsedInTemplate }
  }
  return imports
}

const bindings = (parts: ScriptParts) => decodeBindings(parts.bindings)
const scriptAst = ({ script, flags, plugins }: ScriptParts) => statementsOf(script!, flags, plugins)
const OF_SETUP = {
  imports: ({ imports }: ScriptParts) => decodeImports(imports),
  scriptSetupAst: ({ scriptSetup, flags, plugins }: ScriptParts) => statementsOf(scriptSetup!, flags, plugins),
}

// Each getter takes as long to define as a line takes to compile, so a script that is absent gets none.
const plainFields = lazyFields({ bindings, scriptAst })
const setupFields = lazyFields({ bindings, ...OF_SETUP })
const bothFields = lazyFields({ bindings, scriptAst, ...OF_SETUP })

export function plainResult(script: SFCScriptBlock, content: string, parts: ScriptParts): SFCScriptBlock {
  // In Node 20, adding to a spread copy takes several times as long as Object.assign.
  const result = Object.assign({}, script)
  result.content = content
  result.map = script.map
  return plainFields.addTo(result, parts)
}

export function setupResult(
  scriptSetup: SFCScriptBlock,
  content: string,
  map: RawSourceMap | undefined,
  deps: string[] | undefined,
  parts: ScriptParts,
): SFCScriptBlock {
  const result = Object.assign({}, scriptSetup)
  result.content = content
  result.map = map
  result.deps = deps
  if (parts.script !== undefined) return bothFields.addTo(result, parts)
  result.scriptAst = undefined
  return setupFields.addTo(result, parts)
}

/** The official map is magic-string's, which has these. */
const MAP_METHODS: PropertyDescriptorMap & ThisType<object> = {
  toString: {
    writable: true,
    value(this: object) {
      return JSON.stringify(this)
    },
  },
  toUrl: {
    writable: true,
    value(this: object) {
      return `data:application/json;charset=utf-8;base64,${Buffer.from(String(this)).toString('base64')}`
    },
  },
}

export function scriptMap(
  filename: string,
  source: string,
  names: string[],
  mappings: string,
  hasTemplate: boolean,
): RawSourceMap {
  let name = filename.replaceAll('\\', '/')
  // Upstream joins the template's map to the script's with source-map-js, which tidies paths.
  if (hasTemplate && /[./]\//.test(name)) name = require('source-map-js/lib/util').normalize(name)
  return Object.defineProperties(
    { version: 3, sources: [name], sourcesContent: [source], names, mappings },
    MAP_METHODS,
  )
}
