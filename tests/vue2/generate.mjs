// A seeded generator of Vue 2 templates, and of the damage that typing does to them. `random()` gives a
// number from 0 up to 1. What olivine compiles differently on purpose is left to faults.test.mjs.

export function generators(random) {
  const pick = (...items) => items[Math.floor(random() * items.length)]
  const maybe = (chance, make) => (random() < chance ? make() : '')
  const several = (most, make, glue = '') => Array.from({ length: Math.floor(random() * (most + 1)) }, make).join(glue)

  const space = () => pick('', '', ' ', ' ', '\n', '\n  ', '\t', '  ', '\r\n  ', '\u00a0', ' \u3000')
  const path = () =>
    pick(
      'a',
      'item',
      'a.b',
      'a.b.c',
      'a[0]',
      "a['k.]']",
      'a[b[c]]',
      'a[b].c',
      'a[b][c]',
      '$x',
      '名前',
      'o.総額',
      ' a.b ',
    )
  const operand = () =>
    pick(path, path, () =>
      pick(
        '1',
        'true',
        'null',
        "'s'",
        "'a|b'",
        "'\\u00e9'",
        "'false'",
        "''",
        '`t${a | 1}`',
        '[a, b]',
        '{ k: a, on: b | c }',
        'f(a, 1)',
        '(a | b)',
        '/x|y/.test(a)',
        '!a',
        "'😀\u2028'",
      ),
    )()
  const expression = () =>
    random() < 0.6
      ? operand()
      : pick(
          () => `${operand()} ${pick('+', '||', '&&', '===', '&lt;', '>')} ${operand()}`,
          () => `n / ${operand()}`,
          () => `${operand()} ? ${operand()}\n : ${operand()}`,
        )()
  const filtered = () =>
    expression() + maybe(0.2, () => several(2, () => pick(' | f', '|g', ' | h()', " | k(1, 'x')", '\n  | my-filter')))
  const handler = () =>
    pick(path, path, () =>
      pick(
        'go()',
        'go(1);',
        'a.b[0]($event)',
        'go(f(1))',
        'n++',
        'a(); b()',
        'x => go(x)',
        '(x, y) => { go() }',
        'function (e) { go(e) }',
        'function named() {}',
        'async e => go(e)',
        '',
        'a = !a',
        '$delete(a)',
        "go('void(0)')",
      ),
    )()
  const text = () =>
    several(3, () =>
      pick(
        space,
        space,
        () =>
          pick(
            'word',
            'two words',
            'é😀',
            '&amp;',
            '&nbsp;',
            '&copy &#x41;&#32;',
            '"q" \\ `',
            '1 < 2',
            '{ }',
            '\u2028',
            '>',
          ),
        () => `{{${space()}${filtered()}${space()}}}`,
        () => `[[ ${path()} ]]`,
      )(),
    )

  const modifiers = (...names) => maybe(0.5, () => several(3, () => `.${pick(...names)}`))
  const name = () =>
    pick(
      'id',
      'title',
      'value',
      'foo-bar',
      'fooBar',
      'checked',
      'selected',
      'muted',
      'disabled',
      'draggable',
      'data-x',
      'inner-html',
      'className',
      'xlink:href',
      'href',
      '1',
    )
  const eventModifiers = () =>
    modifiers(
      'stop',
      'prevent',
      'self',
      'ctrl',
      'shift',
      'exact',
      'left',
      'right',
      'middle',
      'enter',
      'delete',
      'space',
      'page-down',
      '13',
      '0',
      '7up',
      'once',
      'capture',
      'passive',
      'native',
    )
  const loop = () =>
    `${pick('item', '(item, i)', '(item, key, i)', '{ a, b }', '([a, b], i)', '({ a = 1 }, i)', 'item, i', ' ( item )')} ${pick('in', 'of', '\nin')} ${expression()}`
  const quoted = value => (value.includes("'") || random() < 0.9 ? `"${value}"` : `'${value}'`)
  const pair = (key, value) => `${key}${pick('=', '=', '=', '=', ' = ')}${quoted(value)}`
  const bound = key => pair(pick(':', ':', 'v-bind:') + key, filtered())
  const either = (key, ...values) => (random() < 0.5 ? bound(key) : pair(key, pick(...values)))

  const common = [
    () => pair(name(), pick('x', '', 'a b', 'false', '&lt;&quot;&amp;&#10;', 'é\u2028', 'a\nb', '\\', "it's")),
    () => pick(name(), `${name()}=bare/1`),
    () => either('class', 'a', ' a\n  b ', ' ', ''),
    () => either('style', 'top:0', 'a: b; c: url(x;y);; 2: z; a: again', 'a:\n b;\n c: d\n e', 'junk', ''),
    () => bound(pick(name(), name(), '[name]', '[a.b]') + modifiers('prop', 'camel')),
    () =>
      pair(
        pick('@', '@', 'v-on:') +
          pick('click', 'click', 'keyup', 'input', 'change', 'my-event', 'update:foo-bar', '2', '[event]') +
          eventModifiers(),
        handler(),
      ),
  ]
  const rare = [
    () => pair(`:${pick(name(), '[synced]')}.sync`, path()),
    () => pair(`v-model${modifiers('lazy', 'trim', 'number')}`, path()),
    () => pair('v-model', path()),
    () => either('type', 'checkbox', 'radio', 'range', 'text', 'button'),
    () => either(pick('value', 'true-value', 'false-value'), 'yes', '1'),
    () => pair(pick('v-bind', 'v-bind.prop', 'v-bind.sync', 'v-on', 'v-show', 'v-html', 'v-text'), expression()),
    () => pick('v-once', 'v-once', 'v-pre', 'v-cloak', 'v-focus', 'inline-template'),
    () =>
      pair(`v-tip${pick('', ':top', ':[side]', ':a:b', ':')}${modifiers('a', 'b', '3', '1')}`, pick(expression(), '')),
    () => either(pick('key', 'key', 'ref', 'name', 'is', 'slot'), 'k', 'div', ''),
    () => pair('v-for', loop()) + maybe(0.6, () => ` :key="${pick('item.id', 'i')}"`),
    () => pair('v-for', loop()),
    () => pair('v-if', expression()),
    () => pair(pick('slot-scope', 'scope'), pick('props', '{ a }')),
  ]
  const vSlot = () =>
    pick('v-slot', 'v-slot:foot', '#head', '#default', '#[name]', 'v-slot:[a.b]', '#1', '#a.b') +
    pick('', '="p"', '="{ a, b }"')
  const attribute = () => pick(...(random() < 0.5 ? common : rare))()

  const NATIVE = [
    'div',
    'div',
    'span',
    'p',
    'b',
    'ul',
    'li',
    'a',
    'pre',
    'select',
    'option',
    'video',
    'svg',
    'foreignObject',
    'math',
    'template',
    'template',
    'slot',
  ]
  const COMPONENTS = ['my-box', 'Box', 'component', 'transition-group', 'x:y', 'my-组件']

  function element(
    depth,
    extra = '',
    tag = pick(...NATIVE, ...COMPONENTS, 'input', 'input', 'input', 'br', 'textarea'),
  ) {
    const isComponent = COMPONENTS.includes(tag)
    const attributes =
      maybe(0.7, () => several(4, () => pick(' ', ' ', '\n  ') + attribute())) +
      maybe(isComponent ? 0.15 : 0, () => ` ${vSlot()}`)
    const start = `<${tag}${extra}${attributes}`
    if (tag === 'input' || tag === 'br') return start + pick('>', ' />')
    if (tag === 'textarea') return `${start}>${text()}<b></textarea>`
    if (depth === 0) return random() < 0.2 ? `${start} />` : `${start}>${text()}</${tag}>`
    const child = () =>
      isComponent && random() < 0.4 ? chain(depth - 1, () => ` ${vSlot()}`, 'template') : node(depth - 1)
    return `${start}>${several(4, child)}</${tag}>`
  }

  function chain(depth, extra = () => '', tag = undefined) {
    if (random() < 0.75) return element(depth, extra(), tag)
    const branch = directive => element(depth, `${extra()} ${directive}`, tag)
    const elseIf = () => space() + branch(pair('v-else-if', expression()))
    return branch(pair('v-if', expression())) + several(2, elseIf) + maybe(0.5, () => space() + branch('v-else'))
  }

  const node = depth =>
    pick(
      text,
      text,
      space,
      () => chain(depth),
      () => chain(depth),
      () => chain(depth),
      () => pick('<!-- note -->', '<!-- -->', '<i><u>still</u></i>', '</p>', '</br>', '<![if x]>'),
    )()

  return {
    template: () =>
      space() + chain(pick(0, 1, 1, 2, 2, 3), undefined, pick('div', 'div', 'my-box', undefined)) + space(),

    options: () => ({
      outputSourceRange: random() < 0.8,
      whitespace: pick(undefined, undefined, 'preserve', 'condense'),
      preserveWhitespace: pick(undefined, undefined, false),
      comments: random() < 0.3,
      delimiters: random() < 0.1 ? ['[[', ']]'] : undefined,
      scopeId: pick(undefined, 'data-v-1'),
      shouldDecodeNewlines: random() < 0.1,
      shouldDecodeNewlinesForHref: random() < 0.1,
      optimize: random() < 0.95,
      bindings: pick(undefined, {
        MyBox: 'setup-const',
        myBox: 'setup-ref',
        Box: 'setup-maybe-ref',
        component: 'props',
      }),
    }),
  }
}
