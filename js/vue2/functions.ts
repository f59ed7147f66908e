// Compiling at run time: from a template to the functions that Vue calls.
import { generateCodeFrame } from './code-frame'
import { compile, type Result } from './compile'
import type { Native } from './native'
import { isProduction, toNativeOptions } from './options'
import type { CompiledResultFunctions, CompileToFunctions } from './types'

/** Vue compiles a `template` option for each instance, so results are kept; but not without end. */
const CACHE_SIZE = 1000

const warnOnConsole = (message: string): void => console.error(`[Vue warn]: ${message}`)

function report(template: string, { errors, tips }: Result, warn: (message: string) => void): void {
  for (const error of errors) {
    if (typeof error === 'string') warn(`The template does not compile: ${error}\n\n${template}`)
    else warn(`The template does not compile: ${error.msg}\n\n${generateCodeFrame(template, error.start, error.end)}`)
  }
  for (const tip of tips) console.warn(`[Vue tip]: ${typeof tip === 'string' ? tip : tip.msg}`)
}

function toFunctions(native: Native, result: Result, warn: (message: string) => void): CompiledResultFunctions {
  const toFunction = (body: string): (() => unknown) => {
    try {
      return new Function(body) as () => unknown
    } catch (error) {
      if (error instanceof EvalError) {
        warn("Compiling a template at run time needs 'unsafe-eval' in the Content Security Policy.")
      } else if (result.errors.length === 0) {
        const advice = isProduction(native) ? ' Compile it outside production to see where.' : ''
        warn(`The template does not give valid JavaScript (${error}).${advice}\n\n${body}`)
      }
      return () => {}
    }
  }
  return { render: toFunction(result.render), staticRenderFns: result.staticRenderFns.map(toFunction) }
}

export function createCompileToFunctions(native: Native, ssr: boolean): CompileToFunctions {
  const cache = new Map<string, CompiledResultFunctions>()
  return function (this: unknown, template, given, vm) {
    // As `Vue.compile`, it compiles for that Vue, whichever is in the working folder.
    const vueVersion = typeof this === 'function' ? (this as { version?: string }).version : undefined
    const options = vueVersion ? { vueVersion, ...given } : (given ?? {})
    const { flags, rare, hasCallbacks } = toNativeOptions(native, options, ssr)
    const key = `${flags} ${rare} ${template}`
    let functions = cache.get(key)
    if (!functions) {
      const warn = (message: string): void => (options.warn ?? warnOnConsole)(message, vm)
      const result = compile(native, template, options, ssr)
      report(template, result, warn)
      functions = toFunctions(native, result, warn)
    }
    // Callbacks are not part of the key, so what they produced is not kept.
    if (!hasCallbacks) {
      cache.delete(key)
      cache.set(key, functions)
      if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value!)
    }
    return functions
  }
}
