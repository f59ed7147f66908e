// A program written against the types of 0.1.0. It is checked, and not run.
import * as olivine from 'olivine'
import * as dom from 'olivine/compiler-dom'
import * as sfc from 'olivine/compiler-sfc'
import * as vue2 from 'olivine/vue2'
import * as wasm from 'olivine/wasm'

const options: olivine.CompileSfcOptions = { filename: 'A.vue', isProd: true, globalTypeFiles: [] }
const file: olivine.SfcFile = { filename: 'A.vue', source: '' }
const result: olivine.CompileSfcResult = olivine.compileSfc(file.source, options)
export const parts: [olivine.SfcSourceMap | undefined, olivine.SfcStyle[], olivine.SfcCustomBlock[]] = [
  result.map,
  result.styles,
  result.customBlocks,
]
export const place = ({ loc }: olivine.SfcDiagnostic): olivine.SfcPosition | undefined => loc?.start
export const render: olivine.RenderFunction = (olivine.compileToFunction satisfies olivine.CompileToFunction)('')

const { descriptor }: sfc.SFCParseResult = sfc.parse('', { pad: 'line' } satisfies sfc.SFCParseOptions)
const fs: sfc.FileSystem = { fileExists: () => false, readFile: () => undefined }
const script: sfc.SFCScriptBlock = sfc.compileScript(descriptor, { id: 'a', fs, babelParserPlugins: ['jsx'] })
const bindings: sfc.BindingMetadata = { a: 'props', b: dom.BindingTypes.DATA }
const inMap: sfc.RawSourceMap = { version: 3, sources: [], names: [], mappings: '' }
const step = { id: 'a', filename: 'A.vue', source: '', inMap }
export const template: sfc.SFCTemplateCompileResults = sfc.compileTemplate({
  ...step,
  compilerOptions: { bindingMetadata: bindings },
  transformAssetUrls: { base: '/' } satisfies sfc.AssetURLOptions,
})
export const style: Promise<sfc.SFCStyleCompileResults> = sfc.compileStyleAsync({ ...step, modules: true })
export const imports: Record<string, sfc.ImportBinding> | undefined = script.imports

const rule: dom.ElementNode = {
  type: dom.NodeTypes.ELEMENT,
  tag: 'hr',
  tagType: dom.ElementTypes.ELEMENT,
  ns: dom.Namespaces.HTML,
  props: [],
  children: [],
  loc: dom.locStub,
}
const fault: dom.CompilerError = new SyntaxError('Mine.')

const addRules: dom.NodeTransform = (node, context) => {
  if (node.type === dom.NodeTypes.ROOT || node.type === dom.NodeTypes.FOR) {
    node.children.push(rule)
    node.children = node.children.filter(child => child.type !== dom.NodeTypes.COMMENT)
    const [first] = node.children
    if (first.type === dom.NodeTypes.ELEMENT) first.children = [rule, ...first.children]
  }
  if (node.type === dom.NodeTypes.ELEMENT) node.props = node.props.filter(prop => prop.name !== 'data-test')
  context.replaceNode(rule)
  context.onWarn(fault)
  context.onError = error => void error.loc?.start.line
  return () => void context.imports.push({ exp: 'a', path: 'b' })
}
const tip: dom.DirectiveTransform = ({ exp }): dom.DirectiveTransformResult => ({
  props: [dom.createObjectProperty('title', dom.createCallExpression(dom.UNREF, [exp!]))],
})
const compilerOptions: dom.CompilerOptions = { nodeTransforms: [addRules], directiveTransforms: { tip } }
const compiled: dom.CodegenResult = dom.compile(dom.createRoot([rule]), compilerOptions)
export const numbers: (number | undefined)[] = [compiled.map?.version, fault.code]

const module: vue2.ModuleOptions = { preTransformNode: (element: vue2.ASTElement) => void element.attrsList.pop() }
export const messages: [string[], vue2.ErrorWithRange[]] = [
  vue2.compile('', { modules: [module] }).errors,
  vue2.ssrCompile('', { outputSourceRange: true }).errors,
]
export const block: vue2.SFCBlock | null = vue2.parseComponent('', { pad: true }).template
export const blocks: ReturnType<typeof vue2.parseComponent>['styles'] = []

export const ready: Promise<unknown> = wasm.init({ production: true, fs } satisfies wasm.InitOptions)
