// Splits a file into its blocks.
import { DEFAULT_FILENAME, checkFile } from '../compile-sfc'
import { printWarning, toCompilerError } from '../compiler-dom/errors'
import { lazyTemplateRoot } from '../compiler-dom/lazy-root'
import { native as templates } from '../compiler-dom/native'
import { EncodedOptions, withTagHost } from '../compiler-dom/options'
import type { ParserOptions } from '../compiler-dom/types'
import type { WireDiagnostic, SfcPosition } from '../diagnostic'
import { rememberParsed } from '../parsed-file'
import { Reply } from '../reply'
import { blockMap } from './block-map'
import { native } from './native'
import { cached } from './parse-cache'
import { checkCompiler } from './template'
import { refuseVue2Sfc } from '../vue2-api'
import type {
  SFCBlock,
  SFCDescriptor,
  SFCParseOptions,
  SFCParseResult,
  SFCScriptBlock,
  SFCStyleBlock,
  SFCTemplateBlock,
} from './types'
import { needsReload } from './usage'

interface Details {
  cssVars?: string[]
  slotted?: true
  vapor?: boolean
  errors?: WireDiagnostic[]
  warnings?: WireDiagnostic[]
}

/** The field of the descriptor that a block belongs in. crates/olivine_bridge/src/descriptor.rs has the same order. */
const enum Kind {
  Template,
  Script,
  ScriptSetup,
  Style,
  Custom,
}

/** The tag of each kind but the last. */
const TAGS = ['template', 'script', 'script', 'style']

/** Splits a file into blocks. The same input gives the same object, while it is in `parseCache`. */
export function parse(source: string, options: SFCParseOptions = {}): SFCParseResult {
  const { filename = DEFAULT_FILENAME } = options
  if (typeof source !== 'string' && (source as { source?: string } | null)?.source !== undefined) refuseVue2Sfc()
  checkFile(source, filename)
  checkCompiler(options.compiler)
  return cached(source, options, () => split(source, filename, options))
}

function split(source: string, filename: string, options: SFCParseOptions): SFCParseResult {
  const { templateParseOptions: given, ignoreEmpty = true } = options
  const version = templates.vueVersion(options.vueVersion ?? given?.vueVersion, filename)
  const parserOptions: ParserOptions = { prefixIdentifiers: true, vueVersion: undefined }
  if (given) Object.assign(parserOptions, given)
  parserOptions.vueVersion = version || undefined
  const { flags, json } = new EncodedOptions(templates.isProduction, version, parserOptions.bugForBug).addParserOptions(
    parserOptions,
  )
  const reply = new Reply(
    withTagHost(parserOptions, flags, host => native.parseDescriptor(source, flags, json, !ignoreEmpty, host)),
  )
  rememberParsed(source, reply.number())
  const details = reply.json<Details>()
  for (const diagnostic of details?.warnings ?? [])
    (parserOptions.onWarn ?? printWarning)(toCompilerError(diagnostic, source))

  const descriptor = emptyDescriptor(filename, source)
  for (let count = reply.number(); count > 0; count--) {
    const kind: Kind = reply.number()
    const block = readBlock(reply, kind, source)
    finish(block, descriptor, options)
    if (kind === Kind.Template) descriptor.template = block as SFCTemplateBlock
    else if (kind === Kind.Script) descriptor.script = block as SFCScriptBlock
    else if (kind === Kind.ScriptSetup) descriptor.scriptSetup = block as SFCScriptBlock
    else if (kind === Kind.Style) descriptor.styles.push(block as SFCStyleBlock)
    else descriptor.customBlocks.push(block)
  }
  if (details?.cssVars) descriptor.cssVars = details.cssVars
  if (details?.slotted) descriptor.slotted = true
  if (details?.vapor !== undefined) descriptor.vapor = details.vapor
  if (descriptor.template && !descriptor.template.attrs.src)
    descriptor.template.ast = lazyTemplateRoot(templates, source, parserOptions)
  return { descriptor, errors: details?.errors?.map(diagnostic => toCompilerError(diagnostic, source)) ?? [] }
}

/** It is a function of its own, so that the cached descriptor's method keeps nothing else alive. */
function emptyDescriptor(filename: string, source: string): SFCDescriptor {
  const descriptor: SFCDescriptor = {
    filename,
    source,
    template: null,
    script: null,
    scriptSetup: null,
    styles: [],
    customBlocks: [],
    cssVars: [],
    slotted: false,
    shouldForceReload: previousImports => needsReload(descriptor, previousImports),
  }
  return descriptor
}

/** Dedents or pads a block, and gives it its map. */
function finish(block: SFCBlock, { filename, source }: SFCDescriptor, options: SFCParseOptions): void {
  const { sourceMap = true, sourceRoot = '', pad = false } = options
  const { line, column } = block.loc.start
  let origin = { line: line - 1, column: column - 1, indent: 0 }
  if (block.type === 'template') {
    if (block.lang === 'pug' || block.lang === 'jade') origin.indent = dedent(block)
  } else if (pad) {
    block.content = padding(block, source, pad) + block.content
    origin = { line: 0, column: 0, indent: 0 }
  }
  if (sourceMap && !block.src && !('setup' in block))
    block.map = blockMap(filename, source, sourceRoot, block.content, origin)
}

const readPosition = (reply: Reply): SfcPosition => ({
  column: reply.number(),
  line: reply.number(),
  offset: reply.number(),
})

function readBlock(reply: Reply, kind: Kind, source: string): SFCBlock {
  const type = kind === Kind.Custom ? reply.text() : TAGS[kind]
  const start = readPosition(reply)
  const end = readPosition(reply)
  const content = source.slice(start.offset, end.offset)
  const attrs: SFCBlock['attrs'] = {}
  const block: SFCBlock & Pick<SFCStyleBlock, 'scoped' | 'module'> & Pick<SFCScriptBlock, 'setup'> = {
    type,
    content,
    loc: { start, end, source: content },
    attrs,
  }
  for (let count = reply.number(); count > 0; count--) {
    const name = reply.text()
    const value = reply.number() > 0 ? reply.text() : undefined
    attrs[name] = value || true
    if (name === 'lang') block.lang = value
    else if (name === 'src') block.src = value
    else if (type === 'script' && name === 'setup') block.setup = value || true
    else if (type === 'style' && name === 'scoped') block.scoped = true
    else if (type === 'style' && name === 'module') block.module = value || true
  }
  return block
}

function padding({ type, loc: { start } }: SFCBlock, source: string, pad: SFCParseOptions['pad']): string {
  if (pad === 'space') return source.slice(0, start.offset).replace(/./g, ' ')
  return (type === 'script' ? '//\n' : '\n').repeat(start.line - 1)
}

/** Cuts the indentation that all lines share, which Pug would refuse. Returns its width. */
function dedent(block: SFCBlock): number {
  const lines = block.content.split('\n')
  const width = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  block.content = lines.map(line => line.slice(width)).join('\n')
  return Number.isFinite(width) ? width : 0
}
