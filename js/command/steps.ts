// The steps that build tools take for a component, with either compiler.
import { createRequire } from 'node:module'
import type * as Sfc from '../compiler-sfc'
import type * as Vue2 from '../vue2'

export interface Job {
  filename: string
  source: string
  isProd: boolean
  ssr: boolean
  /** For Olivine. The official compilers pass over it. */
  vueVersion: string
  /** For Olivine too. */
  bugForBug?: true | string[]
  /** The script is to keep its `export default`, as Vue 3.2 has no `genDefaultAs`. */
  exportsDefault: boolean
}

/** The code of a part of a component, or the compiler's error for it. */
export type Part = string | Error
export type Parts = Record<string, Part>

const ID = '7ba5bd90'
const ignore = (): void => {}

const toError = (error: unknown): Error => (error instanceof Error ? error : new Error(String(error)))

function attempt(compile: () => { code: string; errors?: unknown[] }): string | Error {
  try {
    const { code, errors = [] } = compile()
    return errors.length > 0 ? toError(errors[0]) : code
  } catch (thrown) {
    return toError(thrown)
  }
}

const needsPreprocessor = ({ lang }: Sfc.SFCBlock): boolean => /^(s[ac]ss|less|styl(us)?)$/.test(lang ?? '')

/** The script, the template and the plain styles, as @vitejs/plugin-vue asks for them. */
export function compileVue3(compiler: typeof Sfc, job: Job): Parts {
  const { filename, source, isProd, ssr, vueVersion, bugForBug } = job
  // Compiling uses up a cached tree. Before Vue 3.4 it does not, and the cache may be hidden or have no `clear`.
  compiler.parseCache?.clear?.()
  const { descriptor, errors } = compiler.parse(source, {
    filename,
    sourceMap: false,
    vueVersion,
    templateParseOptions: { bugForBug },
  })
  if (errors.length > 0) return { file: toError(errors[0]) }
  const { template, script, scriptSetup, styles, slotted, cssVars } = descriptor
  const preprocessLang = template?.lang === 'html' ? undefined : template?.lang
  const templateOptions = {
    id: ID,
    filename,
    isProd,
    ssr,
    vueVersion,
    bugForBug,
    slotted,
    scoped: styles.some(style => style.scoped),
    ssrCssVars: cssVars,
    preprocessLang,
    preprocessOptions: preprocessLang === 'pug' ? { doctype: 'html' } : undefined,
    transformAssetUrls: { includeAbsolute: true },
  }
  const expressionPlugins = /^tsx?$/.test((scriptSetup ?? script)?.lang ?? '') ? ['typescript' as const] : []
  const compilerOptions: Sfc.CompilerOptions = { expressionPlugins, sourceMap: false }
  const inlineTemplate = isProd && !!scriptSetup && !template?.src

  const parts: Parts = {}
  if (scriptSetup || (script && !script.src)) {
    parts.script = attempt(() => {
      const genDefaultAs = job.exportsDefault ? undefined : '_sfc_main'
      // A project on Vue 3.3 that calls `defineModel` has turned it on.
      const options = { id: ID, isProd, inlineTemplate, genDefaultAs, sourceMap: false, defineModel: true }
      const compiled = compiler.compileScript(descriptor, {
        ...options,
        templateOptions: { ...templateOptions, compilerOptions },
      })
      compilerOptions.bindingMetadata = compiled.bindings
      return { code: compiled.content }
    })
  }
  if (template && !template.src && !inlineTemplate) {
    const { content, ast } = template
    parts.template = attempt(() =>
      compiler.compileTemplate({ ...templateOptions, source: content, ast, compilerOptions }),
    )
  }
  return ssr ? parts : { ...parts, ...compileStyles(compiler, descriptor, job, false) }
}

/** The styles that are CSS, or else those that need a preprocessor. */
export function compileStyles(
  compiler: typeof Sfc,
  { filename, styles }: Sfc.SFCDescriptor,
  { isProd, vueVersion, bugForBug }: Job,
  arePreprocessed: boolean,
): Parts {
  const parts: Parts = {}
  styles.forEach((style, index) => {
    if (style.src || needsPreprocessor(style) !== arePreprocessed) return
    const options = {
      source: style.content,
      filename,
      id: `data-v-${ID}`,
      scoped: style.scoped,
      isProd,
      vueVersion,
      bugForBug,
    }
    const preprocessing = arePreprocessed && {
      preprocessLang: style.lang as Sfc.SFCStyleCompileOptions['preprocessLang'],
      preprocessCustomRequire: createRequire(filename),
      preprocessOptions: { logger: { warn: ignore, debug: ignore } },
    }
    parts[`style ${index + 1}`] = attempt(() => compiler.compileStyle({ ...options, ...preprocessing }))
  })
  return parts
}

/** The blocks and the render functions, as vue-loader 15 asks for them. */
export function compileVue2(compiler: typeof Vue2, { source, ssr, vueVersion, bugForBug }: Job): Parts {
  const { template, script, styles } = compiler.parseComponent(source, { pad: 'line' })
  const parts: Parts = { blocks: [template, script, ...styles].map(block => block?.content ?? '').join('\n') }
  if (template && !template.src && (template.lang ?? 'html') === 'html') {
    parts.template = attempt(() => {
      const { render, staticRenderFns, errors } = (ssr ? compiler.ssrCompile : compiler.compile)(template.content, {
        vueVersion,
        bugForBug,
      })
      return { code: [render, ...staticRenderFns].join('\n'), errors }
    })
  }
  return parts
}
