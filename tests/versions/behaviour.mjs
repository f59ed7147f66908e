// What a component does on a release of Vue 3, whichever compiler made it.
import { JSDOM } from 'jsdom'
import typescript from 'typescript'

const { window } = new JSDOM('<!doctype html><body></body>', { pretendToBeVisual: true })
globalThis.window = window
// Vue looks for these when it loads.
for (const name of ['document', 'Document', 'Element', 'HTMLElement', 'MathMLElement', 'ShadowRoot', 'SVGElement'])
  globalThis[name] = window[name]
globalThis.requestAnimationFrame = window.requestAnimationFrame

function run(code, require) {
  const { outputText } = typescript.transpileModule(code, { compilerOptions: { module: 'commonjs', target: 'esnext' } })
  const exports = {}
  new Function('require', 'exports', outputText)(require, exports)
  return exports
}

function orThrow(result) {
  if (result.errors.length > 0) throw result.errors[0]
  return result
}

/** The component and its CSS, by the steps of Vite's plugin. */
function compile(compiler, { source, options }, { isProd, ssr }, requireVue) {
  const [id, filename] = ['data-v-a', `${isProd}-${ssr}/Case.vue`]
  const { descriptor } = orThrow(compiler.parse(source, { filename }))
  const { template, styles, scriptSetup, cssVars } = descriptor
  const scoped = styles.some(style => style.scoped)
  const typed = { expressionPlugins: ['typescript'] }
  const templateOptions = { id, filename, scoped, isProd, ssr, ssrCssVars: cssVars, compilerOptions: typed }
  const inlineTemplate = isProd && Boolean(scriptSetup)
  const script = compiler.compileScript(descriptor, { ...options, id, isProd, inlineTemplate, templateOptions })
  const require = name => (name.startsWith('vue') ? requireVue(name.replace('vue', './')) : { default: `/${name}` })
  const component = { ...run(script.content, require).default, __scopeId: scoped ? id : undefined }
  if (!inlineTemplate) {
    const compilerOptions = { bindingMetadata: script.bindings, ...typed }
    const { code } = orThrow(
      compiler.compileTemplate({ ...templateOptions, source: template.content, compilerOptions }),
    )
    Object.assign(component, run(code, require))
  }
  const sheets = styles.filter(style => style.scoped).map(style => style.content)
  const css = sheets.map(source => orThrow(compiler.compileStyle({ source, filename, id, scoped })).code)
  return { component, css: css.join('').replace(/\s+/g, ' ') }
}

/** The HTML on the client, at first and after its state and then its prop change; that of the server; and the CSS. */
export async function behaviour(compiler, entry, isProd, requireVue) {
  const { createApp, createSSRApp, h, nextTick, ref, Suspense } = requireVue('./')
  const [size, instance, seen] = [ref(1), ref(), []]
  const appOf = (create, component) => {
    const child = () => h(component, { size: size.value, ref: instance }, () => [h('u', { key: 1 })])
    const app = create({ render: () => h(Suspense, child) })
    app.config.errorHandler = () => seen.push('an error')
    return app
  }
  let client, server
  try {
    ;[client, server] = [false, true].map(ssr => compile(compiler, entry, { isProd, ssr }, requireVue))
  } catch {
    return ['refused']
  }
  seen.push(client.css, await requireVue('./server-renderer').renderToString(appOf(createSSRApp, server.component)))
  const [root, app] = [document.createElement('div'), appOf(createApp, client.component)]
  app.mount(root)
  for (const change of [() => {}, () => instance.value?.step?.(), () => size.value++]) {
    change()
    await nextTick()
    await new Promise(resolve => setTimeout(resolve))
    seen.push(root.innerHTML)
  }
  app.unmount()
  // The names of the variables of `v-bind()` are the compiler's own business.
  return seen.map(text => text.replace(/--[\w-]+:/g, '--variable:'))
}
