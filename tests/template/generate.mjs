// A seeded generator of Vue 3 templates and options. `random()` gives a number from 0 up to 1.
// What olivine compiles differently on purpose is left to faults.test.mjs.

const BINDINGS = {
  a: 'setup-ref',
  b: 'setup-maybe-ref',
  c: 'setup-let',
  n: 'setup-let',
  go: 'setup-const',
  f: 'setup-reactive-const',
  LIMIT: 'literal-const',
  title: 'props',
  alias: 'props-aliased',
  list: 'data',
  o: 'options',
  Box: 'setup-const',
  MyBox: 'setup-maybe-ref',
  Ui: 'setup-let',
  vTip: 'setup-const',
  __propsAliases: { alias: 'real-name' },
}

export function generators(random) {
  const pick = (...items) => items[Math.floor(random() * items.length)]
  const maybe = (chance, make) => (random() < chance ? make() : '')
  const several = (most, make, glue = '') => Array.from({ length: Math.floor(random() * (most + 1)) }, make).join(glue)

  const space = () => pick('', '', ' ', ' ', '\n', '\n  ', '\t', '  ', '\r\n  ', '\u00a0')
  const place = () =>
    pick('a', 'b', 'c', 'x', 'item', 'item.id', 'a.b.c', 'list[0]', 'o[i].k', '$x', '名前', 'o.総額', 'p.value')
  const constant = () =>
    pick('1', '0', '1.50', 'true', 'false', 'null', "'s'", "''", "'a<b'", '`t`', '[1, 2]', '{ k: 1 }', '1 + 2', "'😀'")
  const operand = () =>
    pick(place, place, constant, () =>
      pick(
        'title',
        'alias',
        'LIMIT',
        'i',
        'undefined',
        'Math.PI',
        'Date',
        '!a',
        'a?.b',
        'f(a, 1)',
        'new Box(b)',
        'typeof c',
        '(a, b)',
        '/x/.test(a)',
        '`t${a}`',
        '[a, ...b]',
        '{ a, k: b, [c]: 1 }',
        'list.map(x => x + a)',
        'list.map(({ id = b }) => id)',
        'function (x) { return x + c }',
        '(a as any).b',
        'a!.b',
        '$slots.x',
      ),
    )()
  const expression = () =>
    random() < 0.7
      ? operand()
      : pick(
          () => `${operand()} ${pick('+', '||', '&amp;&amp;', '===', '&lt;')} ${operand()}`,
          () => `${operand()}\n ? ${operand()}\n : ${operand()}`,
        )()
  const handler = () =>
    pick(place, () =>
      pick(
        'go',
        'go()',
        'go($event, item)',
        'n++',
        '--a',
        'c = b',
        'c += n = 1',
        'a = !a',
        '[a, c] = list',
        '({ b } = o)',
        'go(); n = 1',
        'if (a) { go() };',
        'e => go(e)',
        '(x, y) => { go(x) }',
        'function (e) { go(e) }',
        'async e => await go(e)',
        "$emit('x')",
        'o?.go',
      ),
    )()
  const words = () =>
    pick('word', 'two  words', 'é😀', '&amp;', '&nbsp;', '&copy &#x41;', '"q" \\ ` ${x}', '1 < 2', '{ }', '\u2028', '>')
  const text = () =>
    several(3, () =>
      pick(
        space,
        words,
        () => `{{${pick('', ' ', '\n')}${expression()} }}`,
        () => `[[ ${place()} ]]`,
      )(),
    )

  const modifiers = (...names) => maybe(0.35, () => several(3, () => `.${pick(...names)}`))
  const name = () =>
    pick(
      'id',
      'title',
      'value',
      'foo-bar',
      'fooBar',
      'checked',
      'disabled',
      'hidden',
      'draggable',
      'data-x',
      'aria-label',
      'xlink:href',
      'for',
      'className',
      'onClick',
    )
  const eventModifiers = () =>
    modifiers(
      'stop',
      'prevent',
      'self',
      'ctrl',
      'exact',
      'left',
      'right',
      'middle',
      'enter',
      'page-down',
      'once',
      'capture',
      'passive',
    )
  const loop = () =>
    `${pick('item', '(item, i)', '(item, key, i)', '{ id, x }', '([x, y], i)', '({ x = a }, i)', '(, i)', 'item, i')} ${pick('in', 'of')} ${pick('list', '3', 'LIMIT', expression())}`
  const pair = (key, value) => `${key}="${value}"`
  const bound = key => pair(pick(':', ':', 'v-bind:') + key, expression())
  const either = (key, ...values) => (random() < 0.5 ? bound(key) : pair(key, pick(...values)))

  const fixed = [
    () => pair(name(), pick('x', '', 'a b', 'false', '&lt;&quot;&amp;', 'é`${', 'a\nb', '\\', "it's")),
    () => pick(name(), `${name()}=bare`),
    () => pair('class', pick('a', ' a\n  b ', '')),
    () => pair('style', pick('top:0', 'a: b; c: url(x;y);; a: again', 'fontSize: 1px /* c */; --x: 1', 'junk', '')),
    () => pair(`:${pick(name(), 'class', 'style')}`, constant()),
  ]
  const common = [
    ...fixed,
    () => bound(pick('class', 'style')),
    () => bound(pick(name(), name(), name(), '[x]', '[a.b]') + modifiers('prop', 'camel', 'attr')),
    () =>
      pair(
        pick('@', '@', 'v-on:') +
          pick(
            'click',
            'click',
            'keyup',
            'input',
            'my-event',
            'myEvent',
            'update:modelValue',
            'vue:mounted',
            'vue:before-update',
            '[x]',
          ) +
          eventModifiers(),
        handler(),
      ),
  ]
  const rare = [
    () => pick(':title', ':foo-bar', '.item', ':key', '@click.stop'),
    () => pair(pick('v-bind', 'v-bind', 'v-on', 'v-show'), expression()),
    () => pick('v-pre', 'v-cloak', 'v-focus', 'v-focus'),
    () => pair(`v-tip${pick('', ':top', ':[x]')}${modifiers('a', 'b-c')}`, expression()),
    () => either(pick('key', 'ref', 'ref', 'name'), 'a', 'k'),
    () => pair('v-for', loop()) + maybe(0.6, () => ` ${pick(':key="item.id"', ':key="i"', 'key="k"')}`),
    () => pair('v-for', loop()),
    () => pair('v-memo', '[a, item]'),
  ]
  const model = argument => pair(`v-model${argument}${modifiers('lazy', 'trim', 'my-mod')}`, place())
  const slot = () =>
    pick('v-slot', 'v-slot:foot', '#head', '#default', '#side', '#[x]', '#[a.b]', '#a.b') +
    pick('', '="p"', '="{ item, i = a }"')

  /** Attributes with distinct names. */
  function attributes(makers) {
    const all = Array.from({ length: pick(0, 0, 1, 1, 2, 3, 4) }, () => pick(...makers())())
    return [...new Map(all.map(it => [it.split('=')[0], it])).values()].map(it => pick(' ', ' ', '\n  ') + it).join('')
  }
  const anyAttributes = () => attributes(() => (random() < 0.65 ? common : rare))

  const NATIVE = [
    'div',
    'div',
    'span',
    'p',
    'ul',
    'li',
    'a',
    'pre',
    'table',
    'tr',
    'option',
    'svg',
    'foreignObject',
    'math',
    'template',
    'x-custom',
    'slot',
    'slot',
  ]
  const COMPONENTS = [
    'my-box',
    'Box',
    'Ui.Item',
    'other-box',
    'Example',
    'my-组件',
    'component :is="x"',
    'component is="Box"',
    'tr is="vue:Box"',
  ]
  const BUILT_IN = [
    'Teleport to="#x"',
    'teleport :to="a" :disabled="b"',
    'Suspense',
    'TransitionGroup',
    'transition-group tag="ul"',
    'TransitionGroup :tag="x"',
  ]
  const wrap = (head, rest, content) => `<${head}${rest}>${content}</${head.split(' ')[0]}>`

  function staticElement(depth) {
    const content =
      depth > 0 && random() < 0.4
        ? several(3, () => staticElement(depth - 1))
        : pick('', words(), `{{ ${constant()} }}`)
    return (
      wrap(
        pick('div', 'b', 'span', 'svg', 'td'),
        attributes(() => fixed),
        content,
      ) + pick('', '', ' ', '<br>')
    )
  }

  function control(extra) {
    const type =
      maybe(0.7, () => ` ${either('type', 'checkbox', 'radio', 'text')}`) +
      maybe(0.2, () => ` ${either('true-value', 'y')}`)
    const rest = extra + anyAttributes() + maybe(0.8, () => ` ${model('')}`)
    const option = () =>
      wrap(
        'option',
        pick('', ' value="1"', ' :value="a"', ' v-for="item in list" :value="item"', ' v-if="a" selected'),
        text(),
      )
    const options = () => several(3, () => (random() < 0.2 ? wrap('optgroup', '', option()) : option()))
    return pick(
      () => `<input${type}${rest}>`,
      () => `<input${type}${rest} />`,
      () => wrap('textarea', rest, `${text()}<b>`),
      () => wrap('select', rest, options()),
    )()
  }

  function slotTemplates(depth) {
    const template = directive => wrap('template', ` ${slot()}${directive}`, nodes(depth))
    return several(
      3,
      () =>
        space() +
        pick(
          () => template(''),
          () => template(''),
          () => template(` ${pair('v-for', loop())}`),
          () => branches(template),
          () => node(depth),
        )(),
    )
  }

  function component(depth, extra) {
    const head = pick(...COMPONENTS, ...COMPONENTS, ...BUILT_IN)
    const rest = extra + anyAttributes() + maybe(0.2, () => ` ${model(pick('', ':title', ':foo-bar', ':[x]'))}`)
    if (/^(teleport|transition)/i.test(head) || random() < 0.4) return wrap(head, rest, nodes(depth))
    return random() < 0.3 ? wrap(head, `${rest} ${slot()}`, nodes(depth)) : wrap(head, rest, slotTemplates(depth))
  }

  function element(depth, extra = '') {
    const native = () => wrap(pick(...NATIVE), extra + anyAttributes(), nodes(depth))
    return pick(
      native,
      native,
      native,
      () => component(depth, extra),
      () => component(depth, extra),
      () => control(extra),
      () =>
        pick(
          () => `<div${extra}${anyAttributes()} ${pair(pick('v-html', 'v-text'), expression())} />`,
          () =>
            wrap(
              pick('Transition', 'transition appear', 'KeepAlive', 'BaseTransition'),
              extra,
              depth > 0 ? chain(depth - 1) : '<p v-show="a"/>',
            ),
          // Directly inside a `<template>` that has `v-if` or a key, the official compiler fails on `v-once`.
          () => wrap('div', extra, wrap(pick('p', 'Box', 'slot'), ` v-once${anyAttributes()}`, nodes(depth))),
        )(),
    )()
  }

  function branches(make) {
    const gap = () => pick('', '\n', ' ', ' <!-- or --> ')
    return (
      make(` ${pair('v-if', expression())}`) +
      several(2, () => gap() + make(` ${pair('v-else-if', expression())}`)) +
      maybe(0.5, () => gap() + make(' v-else'))
    )
  }

  const chain = depth => (random() < 0.8 ? element(depth) : branches(directive => element(depth, directive)))
  const node = depth =>
    pick(
      text,
      text,
      space,
      () => chain(depth),
      () => chain(depth),
      () => chain(depth),
      () =>
        pick(
          () => '<!-- note -->',
          () => staticElement(1),
          () => several(9, () => staticElement(2)),
        )(),
    )()
  const nodes = depth => (depth > 0 ? several(3, () => node(depth - 1)) : text())

  return {
    template: () => space() + (random() < 0.8 ? chain(pick(0, 1, 1, 2, 2, 3)) : nodes(2)) + space(),

    /** Options as plain data. `customElements` stands for an `isCustomElement`. */
    options() {
      const mode = pick('module', 'module', 'module', 'function')
      const prefixIdentifiers = mode === 'module' || random() < 0.5
      const bindingMetadata = prefixIdentifiers && random() < 0.5 ? BINDINGS : undefined
      const options = {
        mode,
        prefixIdentifiers,
        bindingMetadata,
        inline: Boolean(bindingMetadata) && mode === 'module' && random() < 0.6,
        hoistStatic: random() < 0.7,
        cacheHandlers: prefixIdentifiers && random() < 0.7,
        scopeId: mode === 'module' ? pick(undefined, 'data-v-1') : undefined,
        slotted: random() < 0.7,
        isTS: prefixIdentifiers && random() < 0.3,
        expressionPlugins: ['typescript'],
        whitespace: pick(undefined, undefined, 'preserve'),
        comments: pick(undefined, undefined, true, false),
        delimiters: random() < 0.05 ? ['[[', ']]'] : undefined,
        filename: pick(undefined, 'src/Example.vue'),
        // One at a time: the official map is wrong with either of the other two.
        ...pick(
          {},
          { sourceMap: true },
          { sourceMap: true },
          { ssrCssVars: '{ "--c": (a) }' },
          { optimizeImports: true },
        ),
        customElements: random() < 0.5,
      }
      return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined))
    },
  }
}
