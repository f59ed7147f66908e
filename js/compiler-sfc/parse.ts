// Splits a file into its blocks.
import { DEFAULT_FILENAME, checkFile } from '../compile-sfc'
import { toCompilerError } from '../compiler-dom/errors'
import { lazyTemplateRoot } from '../compiler-dom/lazy-root'
import { native as templates } from '../compiler-dom/native'
import { encodeOptions, withTagHost } from '../compiler-dom/options'
import { type Fault, type Place, toPosition } from '../diagnostic'
import { ticketFor } from '../last-source'
import { checkVueVersion } from '../warn'
import { blockMap } from './block-map'
import { native } from './native'
import { cached } from './parse-cache'
import { checkCompiler } from './template'
import type { SFCBlock, SFCDescriptor, SFCParseOptions, SFCParseResult, SFCScriptBlock, SFCStyleBlock, SFCTemplateBlock } from './types'
import { needsReload } from './usage'

type WireBlock = [tag: string, start: Place, end: Place, attributes: [name: string, value: string | null][]]

type WireDescriptor = [
  template: WireBlock | null,
  script: WireBlock | null,
  scriptSetup: WireBlock | null,
  styles: WireBlock[],
  customBlocks: WireBlock[],
  cssVars: string[],
  slotted: boolean,
  errors: Fault[],
]

/** Splits a file into blocks. The same input gives the same object, while it is in `parseCache`. */
export function parse(source: string, options: SFCParseOptions = {}): SFCParseResult {
  const { filename = DEFAULT_FILENAME } = options
  checkFile(source, filename)
  checkCompiler(options.compiler)
  return cached(source, options, () => split(source, filename, options))
}

function split(source: string, filename: string, options: SFCParseOptions): SFCParseResult {
  checkVueVersion()
  const { sourceMap = true, sourceRoot = '', pad = false, ignoreEmpty = true } = options
  const parserOptions = { prefixIdentifiers: true, ...options.templateParseOptions }
  const [flags, json] = encodeOptions(parserOptions, templates.isProduction)
  const reply = withTagHost(parserOptions, flags, host => native.parseDescriptor(source, ticketFor(source), flags, json, !ignoreEmpty, host))
  const [template, script, scriptSetup, styles, customBlocks, cssVars, slotted, faults]: WireDescriptor = JSON.parse(reply)

  const finish = (wire: WireBlock): SFCBlock => {
    const block = toBlock(wire, source)
    const { line, column } = block.loc.start
    let origin = { line: line - 1, column: column - 1, indent: 0 }
    if (wire === template) {
      if (block.lang === 'pug' || block.lang === 'jade') origin.indent = dedent(block)
    } else if (pad) {
      block.content = padding(block, source, pad) + block.content
      origin = { line: 0, column: 0, indent: 0 }
    }
    if (sourceMap && !block.src && wire !== scriptSetup) block.map = blockMap(filename, source, sourceRoot, block.content, origin)
    return block
  }
  const descriptor: SFCDescriptor = {
    filename,
    source,
    template: template && (finish(template) as SFCTemplateBlock),
    script: script && (finish(script) as SFCScriptBlock),
    scriptSetup: scriptSetup && (finish(scriptSetup) as SFCScriptBlock),
    styles: styles.map(finish) as SFCStyleBlock[],
    customBlocks: customBlocks.map(finish),
    cssVars,
    slotted,
    shouldForceReload: previousImports => needsReload(descriptor, previousImports),
  }
  if (descriptor.template && !descriptor.template.attrs.src) descriptor.template.ast = lazyTemplateRoot(templates, source, parserOptions)
  return { descriptor, errors: faults.map(fault => toCompilerError(fault, source)) }
}

function toBlock([type, start, end, attributes]: WireBlock, source: string): SFCBlock {
  const content = source.slice(start[0], end[0])
  const attrs: SFCBlock['attrs'] = {}
  const block: SFCBlock & Pick<SFCStyleBlock, 'scoped' | 'module'> & Pick<SFCScriptBlock, 'setup'> = {
    type,
    content,
    loc: { start: toPosition(start), end: toPosition(end), source: content },
    attrs,
  }
  for (const [name, value] of attributes) {
    attrs[name] = value || true
    if (name === 'lang' || name === 'src') block[name] = value ?? undefined
    else if (type === 'style' && name === 'scoped') block.scoped = true
    else if ((type === 'style' && name === 'module') || (type === 'script' && name === 'setup')) block[name] = value || true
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
  return width
}
