// Compares `compileSfc` with the official compiler's steps, taken and joined as @vitejs/plugin-vue does.
import '../support/bug-for-bug.mjs'
import assert from 'node:assert/strict'
import path from 'node:path'
import test from 'node:test'
import { compileSfc } from 'olivine'
import { realComponents } from '../support/corpus.mjs'
import { ID, official } from './support.mjs'

/** The module up to its export, what the plugin then attaches to the component, and the plain CSS. */
function assemble({ source, filename }, { isProd, ssr }) {
  official.parseCache.clear()
  const { descriptor, errors } = official.parse(source, { filename, sourceMap: false })
  if (errors.length > 0) throw errors[0]
  const { template, script, scriptSetup, styles, slotted, cssVars } = descriptor
  const scoped = styles.some(style => style.scoped)
  const expressionPlugins = /^tsx?$/.test((scriptSetup ?? script)?.lang) ? ['typescript'] : []
  const compilerOptions = { expressionPlugins, sourceMap: false }
  const templateOptions = { id: ID, filename, scoped, slotted, isProd, ssr, ssrCssVars: cssVars, compilerOptions }
  const inlineTemplate = isProd && !!scriptSetup
  const scriptOptions = { id: ID, isProd, inlineTemplate, templateOptions, genDefaultAs: '_sfc_main', sourceMap: false }
  const compiled = (script ?? scriptSetup) && official.compileScript(descriptor, scriptOptions)

  let code = compiled ? compiled.content : 'const _sfc_main = {}'
  const attached = {}
  if (template && !inlineTemplate) {
    compilerOptions.bindingMetadata = compiled?.bindings
    const render = official.compileTemplate({ ...templateOptions, source: template.content, ast: template.ast })
    if (render.errors.length > 0) throw render.errors[0]
    const name = ssr ? 'ssrRender' : 'render'
    code += `\n${render.code.replace(`\nexport function ${name}`, `\nfunction _sfc_${name}`)}`
    attached[name] = `_sfc_${name}`
  }
  if (scoped) attached.__scopeId = `"data-v-${ID}"`
  if (!isProd) attached.__file = JSON.stringify(path.basename(filename))
  const compileCss = ({ content, scoped }) =>
    official.compileStyle({ source: content, filename, id: `data-v-${ID}`, scoped, isProd }).code
  return { code, attached, css: styles.filter(style => !style.lang && !style.src).map(compileCss) }
}

const EXPORT =
  /\nexport default (?:_sfc_main|\/\*@__PURE__\*\/Object\.assign\((?:_sfc_main\.__vccOpts \|\| )?_sfc_main, \{ (.*) \}\))\n$/

/** The same parts of a result of `compileSfc`. */
function takeApart({ code, styles }) {
  const found = EXPORT.exec(code)
  assert.ok(found, code.slice(-200))
  return {
    code: code.slice(0, found.index),
    attached: Object.fromEntries(found[1]?.split(', ').map(entry => entry.split(': ')) ?? []),
    css: styles.filter(style => !style.lang && !style.src).map(style => style.code),
  }
}

/** The official compiler takes its flavour from NODE_ENV as it loads, so each flavour has a test file. */
export function compareWithPipeline(isProd, expectedCounts) {
  for (const ssr of [false, true]) {
    test(`compileSfc gives the official pipeline's modules, for the ${ssr ? 'server' : 'client'}`, t => {
      t.mock.method(console, 'warn', () => {})
      const counts = { same: 0, refusedByOfficial: 0 }
      for (const file of realComponents()) {
        const ours = compileSfc(file.source, {
          filename: file.filename,
          id: ID,
          isProd,
          ssr,
          vueVersion: official.version,
        })
        let theirs
        try {
          theirs = assemble(file, { isProd, ssr })
        } catch {
          // Olivine reads some types that the official compiler gives up on.
          assert.ok(ours.errors.length > 0 || takeApart(ours).code, file.name)
          counts.refusedByOfficial++
          continue
        }
        assert.deepEqual(ours.errors, [], file.name)
        assert.deepEqual({ name: file.name, ...takeApart(ours) }, { name: file.name, ...theirs })
        counts.same++
      }
      assert.deepEqual(counts, expectedCounts)
    })
  }
}
