// What runs in the browser. These functions are sent as text, so they use only each other.

/** The root component of `modules`, which are functions of `require`. The server uses this too. */
export function link(modules, packages) {
  const loaded = { ...packages }
  const require = name => (loaded[name] ??= modules[name](require))
  return require('./App.vue')
}

/** What the components import as `harness`. */
export function harness(start) {
  const [calls, states] = [[], []]
  return {
    calls,
    states,
    log: (...values) => void calls.push(JSON.stringify(values)),
    register: (name, ref) => (states.push([name, ref]), ref),
    start: name => structuredClone(start[name]),
  }
}

/**
 * What `host` shows, as `html`, and the `properties` that HTML cannot carry. Comments, the order of attributes and of
 * classes, and the spelling of styles make no difference. A control shows its state, and not its default.
 */
export function look(host) {
  const properties = []
  const attribute = (node, { name, value }) => {
    if (name === 'class') value = [...new Set(node.classList)].sort().join(' ')
    if (name === 'style') {
      const declared = key => `${key}:${node.style.getPropertyValue(key)}${node.style.getPropertyPriority(key)}`
      value = [...node.style].map(declared).sort().join(';')
    }
    const isState =
      /^(value|true-value|false-value|checked|selected)$/.test(name) &&
      /^(input|textarea|select|option)$/.test(node.localName)
    if (isState || name === 'muted' || (!value && (name === 'class' || name === 'style'))) return []
    return ` ${name}=${JSON.stringify(/^(hidden|inert|disabled|readonly|loop|multiple)$/.test(name) ? '' : value)}`
  }
  const STATE = { input: ['value', 'checked'], textarea: ['value'], option: ['value'] }
  const print = node => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replaceAll('<', '&lt;')
    if (node.nodeType !== Node.ELEMENT_NODE) return ''
    const tag = node instanceof HTMLElement ? node.localName : `${node.namespaceURI.split('/').pop()}:${node.localName}`
    const attributes = [...node.attributes].flatMap(it => attribute(node, it)).sort()
    const state = (STATE[tag] ?? []).map(key => ` .${key}=${JSON.stringify(node[key])}`)
    if (tag === 'select') state.push(` .value=${[...new Set([...node.selectedOptions].map(it => it.value))].sort()}`)
    for (const key of ['score', 'volume', 'muted', 'indeterminate'])
      if (node[key]) properties.push(`${tag}.${key}=${node[key]}`)
    return `<${tag}${attributes.join('')}${state.join('')}>${tag === 'textarea' ? '' : inside(node)}</${tag}>`
  }
  const inside = node => [...node.childNodes].map(print).join('')
  return { html: inside(host), properties: properties.join() }
}

/** Does one step of a case, as a user or as the app would. */
export async function act(step, host, states, tick) {
  const fire = (node, type) => node.dispatchEvent(new Event(type, { bubbles: true, cancelable: true }))
  if (typeof step !== 'string') {
    for (const [name, ref] of states) if (name in step) ref.value = structuredClone(step[name])
    return tick()
  }
  // Each event may change the page, so the next element is looked up anew.
  for (let index = 0, node; index < 24; index++) {
    if (!(node = host.querySelectorAll(step === 'click' ? '*' : 'input, textarea, select')[index])) break
    if (step === 'click') fire(node, 'click')
    else {
      if (node.localName === 'select') node.selectedIndex = node.length - 1
      else if (/checkbox|radio/.test(node.type)) node.checked = node.type === 'radio' || !node.checked
      else node.value = ` ${index + 2}`
      fire(node, 'input')
      await tick()
      fire(node, 'change')
    }
    await tick()
  }
}

/** Runs one case in one mode. Gives what it showed and called at first and after each step, and Vue's complaints. */
export async function play({ runtime, create, serverHtml, start, steps }, loadModules) {
  const host = document.body.appendChild(document.createElement('div'))
  const { calls, states, ...rest } = harness(start)
  const [frames, complaints] = [[], []]
  const record = () => frames.push({ ...look(host), calls: calls.splice(0).join() })
  console.warn = console.error = message => complaints.push(String(message).split('\n')[0])
  window.onerror = message => complaints.push(message)
  host.innerHTML = serverHtml ?? ''
  try {
    const vue = (window.runtimes[runtime] ??= window.loadRuntime[runtime]())
    const app = create && vue[create](link(loadModules(), { vue, harness: rest }))
    app?.mount(host)
    await vue.nextTick()
    record()
    for (const step of app ? steps : []) {
      await act(step, host, states, vue.nextTick)
      record()
    }
    app?.unmount()
  } catch (error) {
    complaints.push(`threw ${error.message}`)
  }
  host.remove()
  // An error can leave a runtime in the middle of a render, and production reports only its first mismatch.
  if (complaints.some(complaint => /threw|error|mismatch/i.test(complaint))) delete window.runtimes[runtime]
  return { frames, complaints }
}
