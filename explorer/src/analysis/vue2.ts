import { parseComponent } from '../../../js/vue2/blocks'
import { compile } from '../../../js/vue2/compile'
import type { Details } from '../../../js/vue2/native'
import { Flag, toNativeOptions } from '../../../js/vue2/options'
import type { ASTElement, ASTNode, CompilerOptions, SFCBlock } from '../../../js/vue2/types'
import { backend, current } from '../../../js/wasm/backend'
import { StyleFlag, styleFlags } from '../../../js/wire'
import type { Program } from '../preview/messages'
import type { State } from '../state'
import type { Analysis, Decision, DecisionKind, Link, Problem } from './types'

const SCOPE_ID = 'data-v-7ba5bd90'

/** Vue 2 nodes have places only while templates are checked, so the tree is always built that way. */
const checking = { ...backend, isProduction: false }

function decisionsOf(node: ASTNode, shift: number): Decision[] {
  if (node.type !== 1) return []
  const kinds: (DecisionKind | false | undefined)[] = [
    node.staticRoot ? 'staticRoot' : node.static && 'staticNode',
    node.staticInFor && 'staticInFor',
    node.once && 'once',
  ]
  const own = kinds.flatMap(kind =>
    kind ? [{ start: node.start! + shift, end: node.end! + shift, kind, names: [] }] : [],
  )
  // What is inside a static tree goes with it.
  if (node.static) return own
  const branches = node.ifConditions?.slice(1).map(({ block }) => block) ?? []
  return [
    ...own,
    ...[...node.children, ...Object.values(node.scopedSlots ?? {}), ...branches].flatMap(inner =>
      decisionsOf(inner, shift),
    ),
  ]
}

/** The functions as one text, and where the body of each starts. */
function present(bodies: string[]): { code: string; starts: number[] } {
  let code = ''
  const starts = bodies.map((body, index) => {
    code +=
      index === 0
        ? 'function render() {\n  '
        : `\n// staticRenderFns[${index - 1}]\nfunction static${index - 1}() {\n  `
    const start = code.length
    code += `${body}\n}\n`
    return start
  })
  return { code, starts }
}

/** Compiles a template that stands at `shift` in the source. */
function analyse(
  template: string,
  shift: number,
  { options: chosen }: State,
): Omit<Analysis, 'css' | 'program'> & { bodies: string[] } {
  const compiler = { ...backend, isProduction: chosen.production }
  const options: CompilerOptions = {
    outputSourceRange: true,
    whitespace: chosen.condense ? 'condense' : 'preserve',
    comments: chosen.comments,
    optimize: chosen.optimize,
  }
  const { flags, rare } = toNativeOptions(compiler, options, false)
  const [details, ...bodies] = compiler.vue2Compile(template, flags | Flag.Regions, rare)
  const { messages, regions = [] }: Details = JSON.parse(details)
  const { code, starts } = present(bodies)
  const links = regions.map(([fn, from, to, sourceFrom, sourceTo]): Link => ({
    source: { from: sourceFrom + shift, to: sourceTo + shift },
    generated: [{ from: starts[fn + 1] + from, to: starts[fn + 1] + to }],
  }))
  links.sort((a, b) => a.source.to - a.source.from - (b.source.to - b.source.from))

  const ast: ASTElement | undefined = compile(checking, template, options, false).ast
  return {
    code,
    bodies,
    problems: messages.map(({ msg, isTip, start, end }) => ({
      message: msg,
      severity: isTip ? 'warning' : 'error',
      range: start === undefined ? undefined : { from: start + shift, to: (end ?? start) + shift },
    })),
    // The places of nodes leave out the white space before the template.
    decisions: ast ? decisionsOf(ast, shift + template.length - template.trimStart().length) : [],
    ast,
    linkAt: offset => links.find(({ source }) => source.from <= offset && offset <= source.to),
  }
}

export function analyseTemplate(state: State): Analysis {
  const { bodies, ...analysis } = analyse(state.source, 0, state)
  const script = `export default { data: () => (${state.data.trim() || '{}'}\n) }`
  return { ...analysis, css: '', program: () => ({ vue: 2, script, bodies, css: '' }) }
}

function compileStyle({ content, start, scoped, lang }: SFCBlock, problems: Problem[]): string {
  if (lang && lang !== 'css') return `/* This block is in ${lang}, which needs a preprocessor. */`
  const [code, details = '{}'] = current().call(it =>
    it.compileStyle(content, SCOPE_ID, StyleFlag.Trim | styleFlags({ scoped })),
  )
  const { error }: { error?: { reason: string; line: number; column: number } } = JSON.parse(details)
  if (error) {
    const from =
      start + content.split('\n', error.line - 1).reduce((sum, line) => sum + line.length + 1, 0) + error.column - 1
    problems.push({ message: error.reason, severity: 'error', range: { from, to: from + 1 } })
  }
  return code.trim()
}

export function analyseComponent(state: State): Analysis {
  const { template, script, scriptSetup, styles } = parseComponent(checking, state.source, { deindent: false })
  const { bodies, ...analysis } = analyse(template?.content ?? '', template?.start ?? 0, state)
  if (!template)
    analysis.problems.push({
      message: 'The file has no complete <template> block.',
      severity: 'error',
      range: undefined,
    })
  const css = styles.map(style => compileStyle(style, analysis.problems)).join('\n\n')
  const program = (): Program => {
    if (scriptSetup || script?.lang) throw new Error('For Vue 2, only a plain <script> in JavaScript can be previewed.')
    const scopeId = styles.some(style => style.scoped) ? SCOPE_ID : undefined
    return { vue: 2, script: script?.content ?? 'export default {}', bodies, scopeId, css }
  }
  return { ...analysis, css, program }
}
