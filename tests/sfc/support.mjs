import assert from 'node:assert/strict'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parse as babelParse } from '@babel/parser'
import * as official from '@vue/compiler-sfc'
import { compileSfc } from 'olivine'
import * as olivine from 'olivine/compiler-sfc'
import typescript from 'typescript'
import { createSSRApp } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { scratch } from '../support/scratch.mjs'

official.registerTS(() => typescript)

export { official, olivine }

export const ID = '7ba5bd90'

/** The `fs` option for `files`, a record of absolute paths and contents. */
export function memoryFs(files) {
  const readFile = file => files[path.posix.normalize(file)]
  return { fileExists: file => readFile(file) !== undefined, readFile }
}

/** The wording of an error is free. Its code and its place are not. */
export const places = errors =>
  errors.map(({ code, loc }) => (loc ? [code, loc.start.offset, loc.start.line, loc.start.column] : []))

const describeBlock = block => block && { ...block, ast: undefined, map: undefined }

/** All that a bundler plugin gets for one file, styles aside, as plain data. */
export function outcome(compiler, source, { filename = '/app/Example.vue', files = {}, ...options } = {}) {
  compiler.parseCache.clear()
  for (const file of Object.keys(files)) compiler.invalidateTypeCache(file)
  const { descriptor, errors } = compiler.parse(source, { filename, sourceMap: false })
  if (errors.length > 0) return { errors: places(errors) }

  const { template, script, scriptSetup, styles, customBlocks, cssVars, slotted } = descriptor
  const result = {
    blocks: [template, script, scriptSetup, ...styles, ...customBlocks].map(describeBlock),
    cssVars,
    slotted,
    errors: [],
  }
  const templateOptions = {
    id: ID,
    filename,
    slotted,
    isProd: options.isProd,
    ssrCssVars: cssVars,
    ...options.templateOptions,
  }
  if (script || scriptSetup) {
    const fs = Object.keys(files).length > 0 ? memoryFs(files) : undefined
    try {
      const { content, bindings, imports } = compiler.compileScript(descriptor, {
        // What the official compiler refuses must then be refused too.
        officialTypesOnly: true,
        ...options,
        id: ID,
        sourceMap: false,
        fs,
        templateOptions,
      })
      Object.assign(result, { script: content, bindings, imports: { ...imports } })
    } catch (thrown) {
      return { thrown }
    }
  }
  if (!template || template.src || template.lang || (scriptSetup && options.inlineTemplate)) return result
  const compilerOptions = { bindingMetadata: result.bindings, expressionPlugins: ['typescript'], sourceMap: false }
  const scoped = styles.some(style => style.scoped)
  const render = compiler.compileTemplate({
    ...templateOptions,
    source: template.content,
    ast: template.ast,
    scoped,
    compilerOptions,
  })
  return render.errors.length > 0 ? { errors: places(render.errors) } : { ...result, render: render.code }
}

function parses(code = '') {
  return [['typescript'], ['typescript', 'jsx']].some(plugins => {
    try {
      return babelParse(code, {
        sourceType: 'module',
        plugins: [...plugins, 'decorators-legacy', 'explicitResourceManagement'],
      })
    } catch {
      return false
    }
  })
}

const isSound = ({ script, render }) => parses(script) && parses(render)
const isCrash = error =>
  error instanceof TypeError ||
  error instanceof RangeError ||
  /^Cannot (split|overwrite|move)|^Codegen node is missing/.test(error?.message)

/**
 * Asserts that both compilers give the same for a file. Returns 'compiled' or 'refused', or 'unjudged' if the
 * official result is no standard: a crash, or broken code with no error.
 */
export function compare(source, options, label) {
  let theirs
  try {
    theirs = outcome(official, source, options)
  } catch (thrown) {
    theirs = { thrown }
  }
  const ours = outcome(olivine, source, options)
  if (isCrash(ours.thrown)) throw ours.thrown
  if (theirs.thrown && !isCrash(theirs.thrown)) {
    assert.ok(ours.thrown, `${label}\nis accepted, but the official compiler says: ${theirs.thrown.message}`)
    // Faults in an inlined template have official codes. Those in scripts have only Olivine's.
    if (typeof theirs.thrown.code === 'number')
      assert.deepEqual({ label, errors: places([ours.thrown]) }, { label, errors: places([theirs.thrown]) })
    return 'refused'
  }
  if (theirs.thrown || ((ours.script !== theirs.script || ours.render !== theirs.render) && !isSound(theirs))) {
    assert.ok(isSound(ours), `${label}\ngives broken code and no error:\n${ours.script}\n${ours.render}`)
    return 'unjudged'
  }
  assert.ifError(ours.thrown && `${label}\nis refused: ${ours.thrown.message}`)
  assert.equal(ours.script, theirs.script, `${label}\nofficial:\n${theirs.script}\nolivine:\n${ours.script}`)
  assert.deepEqual({ label, ...ours }, { label, ...theirs })
  return ours.errors.length > 0 ? 'refused' : 'compiled'
}

/** Compiles a component with `compileSfc`, and imports the module. `files` are written beside it. */
export async function importCompiled(t, source, options = {}, files = {}) {
  const { code, errors, map } = compileSfc(source, { filename: 'Example.vue', stripTypes: true, ...options })
  assert.deepEqual(errors, [])
  const file = path.join(scratch(t, { ...files, 'Example.mjs': code }, { packages: true }), 'Example.mjs')
  return { module: await import(pathToFileURL(file)), map, code }
}

export const toHtml = (component, props) => renderToString(createSSRApp(component, props))
