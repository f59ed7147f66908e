// Gives Vue 2's runtime-only build the full build's way of finding a template.
import type { CompileToFunctions } from './types'

/** The parts of the `Vue` constructor that `install` uses. */
export interface VueConstructor {
  prototype: any
  compile?: unknown
  util: { warn(message: string, vm?: any): void }
}

/** Whether this browser writes a line break in an attribute as `&#10;`, which then has to be undone. */
function escapesNewlines(tag: string, attribute: string): boolean {
  if (typeof document === 'undefined') return false
  const probe = document.createElement(tag)
  probe.setAttribute(attribute, '\n')
  return probe.outerHTML.includes('&#10;')
}

/** The markup that a `template` option stands for. */
function markupOf(template: string | Element, warn: (message: string) => void): string | void {
  if (typeof template === 'string' && !template.startsWith('#')) return template
  if (typeof template === 'string') {
    return (
      document.querySelector(template)?.innerHTML || warn(`The template ${template} is not in the page, or is empty.`)
    )
  }
  return template.innerHTML
}

export function install(Vue: VueConstructor, compileToFunctions: CompileToFunctions): void {
  if (Vue.compile === compileToFunctions) return
  Vue.compile = compileToFunctions
  const mount = Vue.prototype.$mount
  const browserOptions = {
    shouldDecodeNewlines: escapesNewlines('div', 'title'),
    shouldDecodeNewlinesForHref: escapesNewlines('a', 'href'),
  }

  Vue.prototype.$mount = function (target?: string | Element, hydrating?: boolean): unknown {
    const warn = (message: string): void => Vue.util.warn(message, this)
    let element = typeof target === 'string' ? document.querySelector(target) : target
    if (element === null && typeof target === 'string') {
      warn(`There is no element ${target} to mount on.`)
      element = document.createElement('div')
    }
    if (element && (element === document.body || element === document.documentElement)) {
      warn('Mounting replaces the element, so it cannot be <html> or <body>. Mount on an element inside.')
      return this
    }
    const options = this.$options
    if (!options.render) {
      if (options.template && typeof options.template !== 'string' && !options.template.nodeType) {
        warn('The template option must be markup, an #id or an element.')
        return this
      }
      const markup = options.template ? markupOf(options.template, warn) : element?.outerHTML
      if (markup) {
        const { delimiters, comments } = options
        Object.assign(
          options,
          compileToFunctions.call(Vue, markup, {
            ...browserOptions,
            outputSourceRange: true,
            delimiters,
            comments,
            warn,
          }),
        )
      }
    }
    return mount.call(this, element, hydrating)
  }
}
