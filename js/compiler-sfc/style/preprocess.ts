// Sass, Less and Stylus, through the user's own packages.
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { chain } from './maps'
import { requireFromProject } from '../../packages'
import type { PreprocessLang, SFCStyleCompileOptions, Sheet } from './types'

export interface Preprocessed extends Sheet {
  dependencies: string[]
}

type Render = (tool: any, source: string, options: any, wantsMap: boolean) => Preprocessed

function withAdditionalData(source: string, { additionalData, filename }: any): string {
  return typeof additionalData === 'function' ? additionalData(source, filename) : (additionalData ?? '') + source
}

const toPath = (url: URL | string): string => (String(url).startsWith('file:') ? fileURLToPath(url) : String(url))

const renderScss: Render = (sass, source, options, sourceMap) => {
  const data = withAdditionalData(source, options)
  const result = sass.compileString(data, { ...options, url: pathToFileURL(options.filename), sourceMap })
  const map = result.sourceMap && { ...result.sourceMap, sources: result.sourceMap.sources.map(toPath) }
  return { code: result.css, map, dependencies: result.loadedUrls.map(toPath) }
}

const renderSass: Render = (sass, source, options, wantsMap) =>
  renderScss(sass, source, { syntax: 'indented', ...options }, wantsMap)

const renderLess: Render = (less, source, options, wantsMap) => {
  const sourceMap = wantsMap ? { disableSourcemapAnnotation: true } : undefined
  let outcome: [error: unknown, output: any] = [
    new Error(`${options.filename}: Less did not finish synchronously.`),
    null,
  ]
  const finish = (...given: typeof outcome): void => void (outcome = given)
  less.render(withAdditionalData(source, options), { sourceMap, ...options, syncImport: true }, finish)
  const [error, output] = outcome
  if (error) throw error
  return {
    code: output.css,
    map: wantsMap && output.map ? JSON.parse(output.map) : undefined,
    dependencies: output.imports,
  }
}

const renderStylus: Render = (stylus, source, options, wantsMap) => {
  const renderer = stylus(source, options)
  if (wantsMap) renderer.set('sourcemap', { inline: false, comment: false })
  return { code: renderer.render(), map: renderer.sourcemap, dependencies: renderer.deps() }
}

const LANGUAGES: Record<PreprocessLang, [packageName: string, render: Render]> = {
  scss: ['sass', renderScss],
  sass: ['sass', renderSass],
  less: ['less', renderLess],
  styl: ['stylus', renderStylus],
  stylus: ['stylus', renderStylus],
}

/**
 * Loads the preprocessor for `preprocessLang`, and throws if its package is missing. Hosts pass any
 * `lang` here, so one such as `postcss` has no preprocessor and is read as CSS.
 */
export function preprocessorFor(options: SFCStyleCompileOptions): ((sheet: Sheet) => Preprocessed) | undefined {
  const { preprocessLang: lang, preprocessOptions, preprocessCustomRequire, filename } = options
  if (!lang || !Object.hasOwn(LANGUAGES, lang)) return undefined
  const [name, render] = LANGUAGES[lang]
  const tool = preprocessCustomRequire?.(name) ?? requireFromProject(name, filename, `<style lang="${lang}">`)
  return sheet => {
    const result = render(tool, sheet.code, { filename, ...preprocessOptions }, sheet.map !== undefined)
    if (!result.map || !sheet.map) return result
    // The other sources are the files that this one imports.
    const self = result.map.sources.find(source => path.basename(source) === path.basename(filename))
    return self === undefined ? result : { ...result, map: chain(result.map, self, sheet.map) }
  }
}
