// Makes a small app from a seed: the templates of two components, and steps that change their state or use them.
// The HTML is valid, since a browser rebuilds any other that it gets from a server.
import { seeded } from '../support/random.mjs'
import { STATE } from './components.mjs'
import { element } from './tree.mjs'

const words = text => text.trim().split(/\s*\n\s*/)

const TEXTS = ['a', 'b c', ' ', ' d ', '\n  ', '\n  e\n', '&lt;i&gt;', '&amp;amp;', '&nbsp;', '"\'`\\', '${f}', '静']
const CONSTANTS = ["'k'", "''", '0', '2', 'null', 'undefined', 'true', 'false', '1 + 1', '`t`', "'<&>'", 'FIXED']
const VALUES = words(`s
  n
  title
  n + 1
  double
  loose
  [s, n].length
  ({ s }).s
  typeof user
  list.length > 1 && list[1].length + list[1]
  form.text
  twice(s)
  user?.name
  user && user.name
  user ? user.name : s
  user !== null ? user.tags.length + user.name : n
  rows.length ? rows[0].label : s
  rows.length > 2 && rows[2].label + rows[2].id
  list.map(s => s + n).join()
  list[n]
  \`\${s}-\${n}\`
  yes ? s : null`)
const CONDITIONS = ['yes', 'no', '!yes', 'n', 'n > 1', 'user', 'list.length', 'form.on', 'yes && n', 'true', 'false']

const FIXED_PROPS = words(`id="i"
  title="a &amp; &quot;b&quot;"
  title=""
  title
  lang="a b"
  class="c"
  class=" c  d "
  class=""
  style="color: red"
  style="top: 1px; top: 2px !important"
  style="--v: a; content: 'a;b'"
  style="display: flex"
  style=""
  hidden
  tabindex="0"
  draggable="false"
  data-a="1"
  aria-hidden="true"
  :title
  :tabindex="n"
  :data-camel-case.camel="s"
  :style="{ color: 'blue', marginTop: 0 }"
  :style="{ top: n + 'px' }"
  :style="[{ left: n + 'px' }, 'right: 1px']"
  :style="\`order: \${n}\`"
  :class="['e', { f: true }]"
  v-bind="rest"
  v-bind="{ lang: s, class: 'g' }"
  :style="{ color: title && 'red', '--w': n }"
  :style="yes ? 'top: 3px' : null"
  :style="{ display: no ? 'grid' : 'inline' }"
  :class="{ [tag]: yes, h: no }"
  :class="yes ? 'j' : ''"
  v-bind="{ ...rest, title }"
  v-bind="user && { id: user.name }"
  contenteditable="false"
  v-cloak
  ref="node"`)

const HANDLERS = words(`note
  note($event)
  n++
  yes = !yes
  log(s); n++
  () => log(n)
  event => log(event?.type)
  form.on = !form.on
  list.reverse()
  loose++
  [yes, no] = [no, yes]
  note?.($event)
  function (event) { log(event?.type) }
  async () => log(s)
  if (yes) log('yes');`)
const EVENTS = ['@click', '@click', '@click.stop', '@click.self', '@click.once', '@click.capture', '@click.prevent']

const LOOPS = [
  { head: 'x in list', key: 'x', values: ['x'] },
  { head: '(x, i) in list', key: 'i', values: ['x', 'i'], conditions: ['i'] },
  { head: 'key in list', key: 'key', values: ['key'] },
  { head: 'k in n', key: 'k', values: ['k', 'k + n'], conditions: ['k === n'] },
  { head: 'size in SIZES', key: 'size', values: ['size', 'size + n'], conditions: ["size === 's'"] },
  { head: '[k, v] in Object.entries(form)', key: 'k', values: ['k', 'v'] },
  { head: 'title in 2', key: 'title', values: ['title'] },
  { head: 'k in 2', key: 'k', values: ['k'], conditions: ['k > 1'] },
  { head: 'row of rows', key: 'row.id', values: ['row.label', 'row.id'], conditions: ['row.on', 'row.id === n'] },
  { head: '{ id, label: text = s } in rows', key: 'id', values: ['id', 'text'], conditions: ['id === n'] },
  { head: '(v, k, i) in form', key: 'k', values: ['v', 'k', 'i'] },
]

/** What each element may hold. `flow` is anything, `phrasing` is what fits in a line, and a list is of tags. */
const CONTENT = {
  ...Object.fromEntries(
    ['div', 'section', 'details', 'fieldset', 'li', 'td', 'dd', 'form', 'foreignObject'].map(tag => [tag, 'flow']),
  ),
  ...Object.fromEntries(
    ['p', 'h1', 'pre', 'span', 'b', 'i', 'a', 'button', 'dt', 'output', 'ruby'].map(tag => [tag, 'phrasing']),
  ),
  ul: ['li'],
  dl: ['dt', 'dd'],
  table: ['tbody'],
  tbody: ['tr'],
  tr: ['td'],
  svg: ['g', 'circle', 'text', 'foreignObject'],
  g: ['g', 'circle'],
  circle: [],
  text: 'text',
  math: ['mi'],
  mi: 'text',
  br: [],
  hr: [],
  img: [],
  audio: [],
  progress: [],
}
const PHRASING = [
  'output',
  'ruby',
  'span',
  'span',
  'b',
  'b',
  'i',
  'i',
  'a',
  'button',
  'br',
  'img',
  'svg',
  'math',
  'audio',
  'progress',
]
const FLOW = [
  ...PHRASING,
  'details',
  'fieldset',
  'div',
  'div',
  'div',
  'p',
  'p',
  'section',
  'h1',
  'pre',
  'ul',
  'ul',
  'dl',
  'table',
  'form',
  'hr',
]
const FOREIGN = /^(svg|g|circle|text|foreignObject|math|mi)$/
const HTML_ONLY = /^:?(hidden|inert|draggable|spellcheck|contenteditable|data-camel)/
const NOT_NESTED = new Set(['a', 'button', 'form'])

const OWN_PROPS = {
  a: ['href="#"', ':href="\'#\' + s"'],
  audio: [':volume="0.5"', ':volume="Math.min(n / 4 || 0, 1)"', 'muted', ':muted="yes"', ':loop="no"', 'controls'],
  button: ['disabled', ':disabled="no"', ':disabled="0"', ':disabled="\'\'"', ':value="s"', 'type="button"'],
  circle: [':r="n"', 'r="1"', ':stroke-width="n"', ':pathLength="n"', ':xlink:href="s"'],
  details: ['open', ':open="yes"'],
  fieldset: [':disabled="no"', ':name="s"'],
  output: [':for="s"'],
  img: ['alt=""', ':alt="s"', ':width="n"', 'width="50%"'],
  progress: [':value="+n || 0" max="4"', ':value="0.5"'],
  svg: ['viewBox="0 0 1 1"', ':viewBox="`0 0 ${n} 1`"', ':width="n"'],
  td: [':colspan="n + 1"', ':colSpan="2"'],
}

const INPUTS = words(`v-model="s"
  v-model.trim="form.text"
  v-model.number="n"
  v-model.lazy="s"
  v-model="getForm().text"
  v-model="list[0]"
  :value="s"
  :value="'k'"
  value="v"
  type="checkbox"|v-model="yes"
  type="checkbox"|v-model="picks"|value="b"
  type="checkbox"|v-model="picks"|:value="tag"
  type="checkbox"|v-model="s"|true-value="a"|false-value="b"
  type="checkbox"|v-model="n"|:true-value="1"|:false-value="0"
  type="checkbox"|:checked="yes"
  type="checkbox"|checked
  type="checkbox"|:indeterminate="yes"
  type="radio"|v-model="s"|value="a"
  type="number"|v-model="n"
  type="checkbox"|v-model="yes"|v-bind="rest"
  v-bind="{ type: 'radio', value: 'a' }"|v-model="s"
  v-model="form['text']"
  type="radio"|v-model="n"|:value="1"
  :type="'checkbox'"|v-model="form.on"
  :type="no ? 'search' : 'text'"|v-model="s"
  type="range"|:value="n * 200"|:max="600"`)

/** The name that a prop sets, so that an element does not get it twice. */
const nameOf = prop =>
  prop
    .toLowerCase()
    .match(/^[^=]*/)[0]
    .replace(/^:?(?!class|style)([\w-]+).*/, '$1')

class Generator {
  constructor(seed) {
    this.random = seeded(seed)
  }

  chance = odds => this.random() < odds
  pick = items => items[Math.floor(this.random() * items.length)]
  some = (most, make) => Array.from({ length: Math.floor(this.random() * (most + 1)) }, make)

  /** Calls one of `[weight, function]`. */
  choose(...choices) {
    let left = this.random() * choices.reduce((sum, [weight]) => sum + weight, 0)
    return choices.find(([weight]) => (left -= weight) < 0)[1]()
  }

  value(at) {
    return this.pick(at.values.length && this.chance(0.6) ? at.values : this.chance(0.2) ? CONSTANTS : VALUES)
  }

  condition = at => this.pick(at.conditions.length && this.chance(0.5) ? at.conditions : CONDITIONS)

  handler(at) {
    if (at.isKid && this.chance(0.3)) return this.pick(["emit('pick', s)", "$emit('pick', n)", "model = 'm'"])
    return at.values.length && this.chance(0.5) ? `log(${this.pick(at.values)})` : this.pick(HANDLERS)
  }

  prop(at) {
    const value = () => this.value(at)
    const condition = () => this.condition(at)
    return this.choose(
      [10, () => this.pick(FIXED_PROPS)],
      [4, () => `:${this.pick(['title', 'id', 'data-a', 'aria-label', 'data-b.attr', 'score.prop'])}="${value()}"`],
      [1, () => `:${this.pick(['hidden', 'draggable', 'inert', 'aria-busy', 'spellcheck'])}="!!(${condition()})"`],
      [0.5, () => `:[name]="${value()}"`],
      [
        3,
        () => `:class="${this.pick([`{ on: ${condition()} }`, `[tag, { 'a b': ${condition()} }]`, 'tag', 'title'])}"`,
      ],
      [1.5, () => `v-show="${condition()}"`],
      [4, () => `${this.pick(EVENTS)}="${this.handler(at)}"`],
      [0.5, () => this.pick(['v-on="{ click: note }"', '@[yes?`click`:`input`]="note"', ':onClick="note"'])],
      [0.4, () => 'v-once'],
      [0.3, () => `:key="${this.pick(['n', 's', 'n - 1'])}"`],
    )
  }

  props(at, own = [], more = []) {
    const drawn = this.some(3, () => (more.length && this.chance(0.5) ? this.pick(more) : this.prop(at)))
    const all = this.chance(0.5) ? [...own, ...drawn] : [...drawn, ...own]
    const isFree = prop => own.includes(prop) || !own.some(other => nameOf(other) === nameOf(prop))
    return all.filter((prop, index) => isFree(prop) && all.findIndex(other => nameOf(other) === nameOf(prop)) === index)
  }

  text(at) {
    return this.choose(
      [5, () => this.pick(TEXTS)],
      [5, () => `{{ ${this.value(at)} }}`],
      [0.3, () => `{{ ${this.pick(['list', 'form', 'picks'])} }}`],
    )
  }

  /** A directive or a binding that gives an element its content. */
  content(at) {
    const html = this.pick(["'<u>h</u>'", '`<u>${n}</u>`', 'tag'])
    const text = this.value(at)
    return this.pick([`v-html="${html}"`, `:innerHTML="${html}"`, `v-text="${text}"`, `:textContent="${text}"`])
  }

  plain(at) {
    const tags = at.content === 'flow' ? FLOW : at.content === 'phrasing' ? PHRASING : at.content
    const tag = this.pick(tags.filter(tag => !at.open.includes(tag)))
    const content = CONTENT[tag]
    if (['flow', 'phrasing'].includes(content) && tag !== 'foreignObject' && this.chance(0.08))
      return element(tag, this.props(at, [this.content(at)]))
    const inside = { ...at, content, open: NOT_NESTED.has(tag) ? [...at.open, tag] : at.open }
    const props = this.props(at, [], OWN_PROPS[tag]).filter(prop => !(FOREIGN.test(tag) && HTML_ONLY.test(prop)))
    return element(tag, props, content.length ? this.children(inside) : [])
  }

  option(at) {
    const looped = value => element('option', ['v-for="o in list"', ':key="o"', value], ['{{ o }}'])
    return this.choose(
      [3, () => element('option', [`value="${this.pick(['a', 'b', ''])}"`], ['text'])],
      [2, () => element('option', [], [this.pick(['a', ' b ', '{{ tag }}'])])],
      [2, () => looped(this.pick([':value="o"', '']))],
      [1, () => element('option', [`v-if="${this.condition(at)}"`, ':value="tag"'], ['maybe'])],
      [1, () => element('optgroup', [], [element('option', ['value="b"'], ['b'])])],
      [1, () => element('template', ['v-for="o in list"'], [element('option', [':value="o"'], ['{{ o }}'])])],
    )
  }

  control(at) {
    const listeners = ['@input="log(s, form.text)"', '@change="log(s, yes, picks)"', ':disabled="no"', ':readonly="no"']
    const props = own => this.props(at, own.split('|'), listeners)
    const select = () => {
      const own = this.pick(['v-model="tag"', 'v-model="tag"', 'multiple|v-model="picks"', ':value="tag"'])
      // A control that is given a value which it does not have shows nothing, and HTML cannot say that.
      const known = STATE.tag.map(value => element('option', [`value="${value}"`], [value]))
      return element('select', props(own), [...this.some(2, () => this.option(at)), ...known.toReversed()])
    }
    return this.choose(
      [5, () => element('input', props(this.pick(INPUTS)))],
      [1, () => element('textarea', props(this.pick(['v-model="s"', ':value="s"', 'value="v"'])))],
      [
        1,
        () =>
          element(
            'textarea',
            props(''),
            this.some(2, () => this.text(at)),
          ),
      ],
      [2, select],
    )
  }

  slots(at) {
    const scoped = { ...at, values: [...at.values, 'item'] }
    const named = name =>
      this.choose(
        [3, () => element('template', [name], this.children(at))],
        [3, () => element('template', [`${name}="{ item }"`], this.children(scoped))],
        [
          2,
          () => element('template', [`v-if="${this.condition(at)}"`, `${name}="{ item = s }"`], this.children(scoped)),
        ],
      )
    const looped = { ...at, values: [...at.values, 'each'] }
    return this.choose(
      [4, () => this.children(at)],
      [2, () => [named('#head'), named('#default')]],
      [
        1,
        () => [
          element('template', [`v-if="${this.condition(at)}"`, '#head'], this.children(at)),
          element('template', ['v-else', '#default'], this.children(at)),
        ],
      ],
      [1, () => [named('#head'), ...this.children(at)]],
      [1, () => [named(this.pick(['#default', '#[slot]']))]],
      [0.5, () => [element('template', ['v-for="each in [slot]"', '#[each]'], this.children(looped))]],
    )
  }

  component(at) {
    // Whatever a component puts around its slots, a line fits in it.
    const inside = { ...at, content: 'phrasing', open: [...NOT_NESTED] }
    const label = `:label="String(${this.value(at)})"`
    const use = (tag, more, own) => element(tag, this.props(at, own, more), this.slots(inside))
    const models = ['v-model="s"', 'v-model.trim="form.text"', 'v-model:other="n"', 'v-model="getForm().text"']
    const forKid = [
      label,
      'flag',
      ':flag="no"',
      '@pick="note"',
      'v-on="{ pick: note }"',
      '@update:model-value="note"',
      'v-bind="{ flag: yes }"',
      '@pick.once="log($event)"',
      'v-model="s"',
    ]
    return this.choose(
      [3, () => use('Box', [label])],
      [1, () => element('Pair', [this.pick(['', 'class="p"', ':title="s"', '@click="note"'])], this.slots(inside))],
      [
        1,
        () =>
          element(
            this.pick(['Box', 'Rows']),
            ['v-slot="{ item }"'],
            this.children({ ...inside, values: [...at.values, 'item'] }),
          ),
      ],
      [0.3, () => element('component', this.props(at, ['is="b"']), this.children(inside))],
      [1, () => use('Rows', [':items="list"'])],
      [1, () => element('Field', this.props(at, [this.pick(models)]))],
      [at.isKid || at.content !== 'flow' || at.open.length ? 0 : 8, () => use('Kid', forKid)],
      [1, () => element('component', this.props(at, [':is="tag"']), this.children(inside))],
      [0.5, () => element('component', this.props(at, [':is="tag"', this.content(at)]))],
      [0.5, () => use('component', [], [':is="yes ? Box : Rows"'])],
    )
  }

  builtin(at) {
    const single = () => (this.chance(0.6) ? this.branches(at, () => this.plain(at)) : [this.plain(at)])
    const group = () => {
      const row = element('b', ['v-for="x in list"', ':key="x"'], ['{{ x }}'])
      const extra = element('i', [`v-if="${this.condition(at)}"`, 'key="extra"'])
      const wrapped = element('template', ['v-for="x in list"', ':key="x"'], [element('b', [], ['{{ x }}'])])
      const contents = [[row], [row, extra], ['<!-- note -->', wrapped], [element('template', ['v-if="yes"'], [row])]]
      const more = ['tag="span"', ':tag="tag"', 'name="fade"', 'class="group"']
      return element('TransitionGroup', [':css="false"', this.chance(0.8) && this.pick(more)], this.pick(contents))
    }
    const kept = () => this.branches(at, () => element(this.pick(['Box', 'Rows']), this.props(at)))
    return this.choose(
      [3, () => element('Transition', [':css="false"'], single())],
      [0.7, () => element('Transition', [':css="false"'], kept())],
      [1.5, group],
      [1, () => element('KeepAlive', [], kept())],
      [0.5, () => element('Teleport', ['to="body"', 'disabled'], this.children(at))],
    )
  }

  outlet(at) {
    const name = this.pick(['', '', 'name="head"', ':name="slot"'])
    const item = this.pick(['item="o"', `:item="${this.value(at)}"`, 'v-bind="{ item: n }"'])
    return element('slot', [name, item], this.chance(0.5) ? this.children(at) : [])
  }

  /** Enough static elements for the client to write them as HTML. */
  staticRun(at) {
    const fixed = FIXED_PROPS.filter(prop => !/^(:|v-|ref)/.test(prop))
    const bound = () => `:${this.pick(['title', 'lang', 'data-a', 'aria-label'])}="${this.pick(CONSTANTS)}"`
    const text = () => (this.chance(0.7) ? this.pick(TEXTS) : `{{ ${this.pick(CONSTANTS)} }}`)
    const tags = at.content === 'flow' ? ['b', 'p', 'pre', 'textarea'] : ['b', 'i']
    const one = () => element(this.pick(tags), [this.chance(0.7) ? this.pick(fixed) : bound()], this.some(2, text))
    return element(at.content === 'flow' ? 'div' : 'span', [], Array.from({ length: 6 }, one))
  }

  element(at) {
    if (Array.isArray(at.content)) return this.plain(at)
    return this.choose(
      [10, () => this.plain(at)],
      [2.5, () => this.control(at)],
      [4, () => this.component(at)],
      [at.isKid ? 2 : 0, () => this.outlet(at)],
      [0.3, () => this.staticRun(at)],
      [0.1, () => element('span', ['v-pre', ':a="b"'], ['{{ s }}'])],
    )
  }

  /** Puts a structural directive on an element, or on a `<template>` around some nodes. */
  carrying(props, at, make) {
    const node = make?.() ?? (this.chance(0.3) ? element('template', [], this.children(at)) : this.element(at))
    // Vue wants the key of a `<template v-for>` on the template.
    if (node.tag === 'template' && props[0].startsWith('v-for'))
      for (const child of node.children)
        if (child.props) child.props = child.props.filter(prop => !/^:key="(n|s|n - 1)"/.test(prop))
    if (node.props.includes('v-pre')) return element('template', props, [node])
    // A key that is not the loop's would be the same for every row.
    const own = node.props.filter(prop => !(props[0].startsWith('v-for') && nameOf(prop) === 'key'))
    return element(node.tag, [...props, ...own], node.children)
  }

  branches(at, make) {
    const heads = [`v-if="${this.condition(at)}"`, ...this.some(1, () => `v-else-if="${this.condition(at)}"`)]
    if (this.chance(0.5)) heads.push('v-else')
    const gap = () => (this.chance(0.3) ? [this.pick([' ', '\n', '<!-- or -->'])] : [])
    return heads.flatMap((head, index) => [...(index ? gap() : []), this.carrying([head], at, make)])
  }

  loop(at) {
    const { head, key, values, conditions = [] } = this.pick(LOOPS)
    const inside = { ...at, values: [...at.values, ...values], conditions: [...at.conditions, ...conditions] }
    const keyed = this.chance(0.7) && (key === 'key' ? ':key' : `:key="${key}"`)
    return this.carrying([`v-for="${head}"`, keyed], inside)
  }

  children(outer) {
    const at = { ...outer, depth: outer.depth + 1 }
    const holdsText = !Array.isArray(at.content)
    if (at.depth > 3 || at.content === 'text') return holdsText ? [this.text(at)] : []
    const one = () =>
      this.choose(
        [holdsText ? 3 * at.depth : 0, () => this.text(at)],
        [5, () => this.element(at)],
        [1.5, () => this.branches(at)],
        [1.5, () => this.loop(at)],
        [holdsText ? 0.5 : 0, () => this.builtin(at)],
        [0.3, () => '<!-- note -->'],
      )
    return [one(), ...this.some(at.depth > 2 ? 1 : 2, one)].flat()
  }

  /** A root that attributes can fall through to, or several. */
  template(isKid) {
    const own = isKid ? { values: ['label', 'model'], conditions: ['isFlagged'] } : { values: [], conditions: [] }
    const at = { content: 'flow', open: [], depth: isKid ? 1 : 0, isKid, ...own }
    return this.choose(
      [isKid ? 2 : 6, () => [element('div', this.props(at), this.children(at))]],
      [2, () => [this.element(at)]],
      [1, () => this.branches(at, () => this.plain(at))],
      [0.5, () => [this.builtin(at)]],
      [isKid ? 0.5 : 2, () => this.children(at)],
    )
  }

  /** A step is `'click'`, `'input'`, or new values for some of the state that the templates read. */
  step(source) {
    const read = Object.keys(STATE).filter(name => new RegExp(`\\b${name}\\b`).test(source))
    const change = name => [name, this.pick(STATE[name])]
    return this.choose(
      [4, () => Object.fromEntries(read.filter(() => this.chance(0.6)).map(change))],
      [source.includes('lick') ? 1.5 : 0, () => 'click'],
      [/input|select|textarea|Field/.test(source) ? 1.5 : 0, () => 'input'],
    )
  }
}

export function generate(seed) {
  const generator = new Generator(seed)
  const App = generator.template(false)
  const templates = { App, Kid: JSON.stringify(App).includes('"Kid"') ? generator.template(true) : ['kid'] }
  const source = JSON.stringify(templates)
  const start = generator.chance(0.5) ? generator.step(source) : {}
  return {
    templates,
    isScoped: generator.chance(0.15),
    start: typeof start === 'string' ? {} : start,
    steps: Array.from({ length: 4 }, () => generator.step(source)),
  }
}
