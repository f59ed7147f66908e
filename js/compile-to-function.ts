// Compiles a template straight to a render function, as the full build of Vue does.
import type { Backend } from './compiler-dom/backend'
import { generateCodeFrame } from './compiler-dom/code-frame'
import { compileWith } from './compiler-dom/compile'
import type { CompilerError } from './compiler-dom/errors'
import type { CompilerOptions } from './compiler-dom/types'
import { optionsKey } from './options-key'

export type RenderFunction = (...args: any[]) => any

/** Takes a template, `#id` or an element. It suits Vue's `registerRuntimeCompiler`. */
export type CompileToFunction = (template: string | { innerHTML: string }, options?: CompilerOptions) => RenderFunction

/** A server that renders users' templates must not keep them all. */
const MOST_CACHED = 1000

function markupOf(template: Parameters<CompileToFunction>[0]): string {
  if (typeof template !== 'string') return template?.innerHTML
  if (!/^#[\w-]+$/.test(template) || typeof document === 'undefined') return template
  const element = document.querySelector(template)
  if (!element) throw new Error(`No element of the page matches the template ${template}.`)
  return element.innerHTML
}

/** `getVue` gives the runtime that the render functions are to call. */
export function createCompileToFunction(backend: Backend, getVue: () => object): CompileToFunction {
  const cache = new Map<string, RenderFunction>()
  return (template, options = {}) => {
    const source = markupOf(template)
    const key = optionsKey(options) + source
    const render = cache.get(key) ?? compileAnew(backend, source, options, getVue())
    // Moving it to the end makes the first key the one least recently used.
    cache.delete(key)
    cache.set(key, render)
    if (cache.size > MOST_CACHED) cache.delete(cache.keys().next().value!)
    return render
  }
}

function compileAnew(backend: Backend, source: string, options: CompilerOptions, vue: object): RenderFunction {
  if (options.mode === 'module' || options.inline)
    throw new Error('compileToFunction() cannot run a module or an inline template. Use compile().')
  const withFrame = (error: CompilerError): CompilerError => {
    const { loc } = error
    if (loc)
      error.message += ` (line ${loc.start.line}, column ${loc.start.column})\n${generateCodeFrame(source, loc.start.offset, loc.end.offset)}`
    return error
  }
  const onError = (error: CompilerError): never => {
    throw withFrame(error)
  }
  const isDefined =
    typeof customElements === 'undefined' ? undefined : (tag: string): boolean => !!customElements.get(tag)
  const settled = { hoistStatic: true, onError, ...options, isCustomElement: options.isCustomElement ?? isDefined }
  const { code } = compileWith(backend, source, settled)
  let create: Function
  try {
    create = new Function(options.runtimeGlobalName ?? 'Vue', code)
  } catch (error) {
    // Expressions are only parsed when they are prefixed, which finds the place of the error.
    compileWith(backend, source, { ...settled, prefixIdentifiers: true })
    throw error
  }
  // The mark tells Vue that the function looks its variables up through `with`.
  return Object.assign(create(vue), { _rc: true })
}
