import { type Native, toMessage, type WireMessage } from './native'
import { isProduction } from './options'
import type { SFCBlock, SFCDescriptor, SFCParserOptions } from './types'

interface WireBlock extends Pick<SFCBlock, 'type' | 'content' | 'start' | 'end'> {
  attributes: [name: string, value: string][]
}

interface WireBlocks {
  blocks: WireBlock[]
  errors: WireMessage[]
  /** The limit that the file is past. */
  error?: WireMessage
}

function addBlock(descriptor: SFCDescriptor, { attributes, ...rest }: WireBlock): void {
  const attrs = Object.fromEntries(attributes.map(([name, value]) => [name, value || (true as const)]))
  const block: SFCBlock = { ...rest, attrs }
  if (typeof attrs.src === 'string') block.src = attrs.src
  if (!/^(template|script|style)$/i.test(block.type)) return void descriptor.customBlocks.push(block)

  if (attrs.lang) block.lang = attrs.lang === true ? '' : attrs.lang
  if (attrs.scoped) block.scoped = true
  if (attrs.module) block.module = attrs.module
  if (block.type === 'style') descriptor.styles.push(block)
  else if (block.type === 'script' && attrs.setup) descriptor.scriptSetup = Object.assign(block, { setup: attrs.setup })
  else Object.assign(descriptor, { [block.type]: block })
}

export function parseComponent(native: Native, source: string, options: SFCParserOptions): SFCDescriptor {
  const padding = options.pad === 'space' ? 'space' : options.pad ? 'line' : ''
  const deindent = typeof options.deindent === 'boolean' ? options.deindent : undefined
  const { blocks, errors, error }: WireBlocks = JSON.parse(native.vue2SplitBlocks(source, padding, deindent))
  // Hosts do not look at `errors`, which every `<br>` adds to, and would take the file for an empty one.
  if (error) throw new Error(error.msg)
  const descriptor: SFCDescriptor = {
    source,
    filename: 'anonymous.vue',
    template: null,
    script: null,
    scriptSetup: null,
    styles: [],
    customBlocks: [],
    cssVars: [],
    errors: isProduction(native) ? [] : errors.map(error => toMessage(error, Boolean(options.outputSourceRange))),
    shouldForceReload: null,
  }
  for (const block of blocks) addBlock(descriptor, block)
  return descriptor
}
